package transfer

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"tractor/engine/explain"
	"tractor/engine/refusal"
)

type asked = SheetOptions

// outline gives each game as its day and its two teams' levels, and then the warnings or the refusal. A slash with spaces ends a row.
func outline(t *testing.T, file string, o asked) (games, said string) {
	t.Helper()
	o.Players, o.Zone, o.Now, o.PlayedAt = strings.Fields(fourSeats), sheetZone, sheetNow, time.Date(2026, 11, 20, 12, 0, 0, 0, sheetZone)
	imported, warnings, err := readSheet([]byte(strings.ReplaceAll(file, " / ", "\n")), o)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return "refused", explain.English.Refusal(refused)
	}
	var all []string
	for _, one := range imported {
		g := replayed(t, one)
		all = append(all, fmt.Sprint(g.StartedAt().In(sheetZone).Format("01-02 "), g.Table().Level(1), ":", g.Table().Level(2)))
	}
	return strings.Join(all, ", "), strings.Join(warnings, " ")
}

// The expected levels are model-labelled, from the score bands. An empty said means no warning at all.
func TestSheetsAsPeopleKeepThem(t *testing.T) {
	t.Parallel()
	const kitty, nights = "Dealer,Pts,Kitty points / Jun,60,15", "Date,Dealer,Pts / 2026-10-02,Mei,20 / 2026-10-09,Ana,50"
	for name, c := range map[string]struct {
		file        string
		options     asked
		games, said string
	}{
		"unknown column":  {"Dealer,Pts,Extra / Jun,60,15", asked{}, "11-20 2:3", `"Extra" holds numbers`},
		"notes":           {"Dealer,Pts,Notes / Jun,60,close", asked{}, "11-20 2:3", ""},
		"score in a note": {"Dealer,Pts,Notes / Jun,60,took the kitty", asked{}, "11-20 2:3", `"Notes" was ignored`},
		"running total":   {"Dealer,Pts / Mei,40 / ,160 / ,245", asked{}, "refused", "245 is out of range"},
		"rising points":   {"Dealer,Pts / Mei,20 / ,50 / ,60 / ,75", asked{}, "11-20 7:2", ""},
		"gap at the end":  {"Dealer,Pts / Mei,20 / Total,20 / Ana,50", asked{}, "11-20 5:2", "gap above row 4"},
		"double spaced":   {"Dealer,Pts / Mei,20 / , / ,50 / , / ,40", asked{}, "11-20 6:2", ""},
		"day in words":    {"十月二日 / 庄,分 / Mei,20", asked{}, "11-20 4:2", "Row 1 was not read"},
		"kitty":           {kitty, asked{}, "refused", "last trick's lead"},
		"kitty, Chinese":  {"庄家,得分,扣底分 / Jun,60,15", asked{}, "refused", "last trick's lead"},
		"single lead":     {kitty, asked{Lead: "single"}, "11-20 2:2", ""},
		"pair lead":       {kitty, asked{Lead: "pair"}, "11-20 3:2", ""},
		"offense":         {"Dealer,Declarer's points / Jun,170", asked{}, "11-20 2:4", ""},
		"attackers":       {"Dealer,Attackers score / Jun,170", asked{}, "refused", "Whose points"},
		"by number":       {"Dealer,Attackers score / Jun,170", asked{Columns: []string{"2=defense_points"}}, "11-20 4:2", ""},
		"by header":       {"Who,Got / Jun,170", asked{Columns: []string{"who=initiator", "Got=offense_points"}}, "11-20 2:4", ""},
		"no such column":  {kitty, asked{Columns: []string{"9=ignore"}}, "refused", `no column "9"`},
		"team levels":     {"Dealer,Pts,Us,Them / Jun,60,7,9", asked{}, "11-20 2:3", `"Them" holds numbers`},
		"only levels":     {"Us,Them / 4,2 / 4,J", asked{}, "refused", "Us: 4; Them: J"},
		"game as round":   {"Game,Dealer,Pts / 1,Mei,20 / 2,Ana,50", asked{}, "11-20 4:2, 11-20 3:2", "2 games of one round"},
		"told round":      {"Game,Dealer,Pts / 1,Mei,20 / 2,Ana,50", asked{Columns: []string{"Game=round"}}, "11-20 5:2", ""},
		"two nights":      {nights, asked{}, "10-02 4:2, 10-09 5:2", "carrying on"},
		"nights continue": {nights, asked{EachNight: carryOn}, "10-02 4:2, 10-09 5:2", ""},
		"nights restart":  {nights, asked{EachNight: restart}, "10-02 4:2, 10-09 3:2", ""},
		"titles":          {"Dealer,Pts / Game 1 / Mei,20 / Game 2 / Bo,50", asked{}, "11-20 4:2, 11-20 2:3", ""},
		"titles, Chinese": {"第1盘 / 庄,分 / Mei,20 / 第2盘 / 庄,分 / Bo,50", asked{}, "11-20 4:2, 11-20 2:3", ""},
		"no first dealer": {"Dealer,Pts / Mei,20 / Game 2 / ,50", asked{}, "refused", "Game 2 names no first initiator"},
		"team as dealer":  {"Dealer,Pts / Bo+Jun,20 / Bo+Jun,50", asked{}, "11-20 2:5", "Bo was taken"},
		"shutout":         {"庄,捡分 / Bo,大光", asked{}, "11-20 2:5", ""},
		"which date":      {"Date,Dealer,Pts / 3/4/2026,Bo,50", asked{}, "refused", "2026-04-03 or 2026-03-04"},
		"day first":       {"Date,Dealer,Pts / 3/4/2026,Bo,50", asked{DateOrder: "dmy"}, "04-03 2:3", ""},
		"month first":     {"Date,Dealer,Pts / 3/4/2026,Bo,50", asked{DateOrder: "mdy"}, "03-04 2:3", ""},
	} {
		if games, said := outline(t, c.file, c.options); games != c.games || !strings.Contains(said, c.said) || c.said == "" && said != "" {
			t.Errorf("%s: got %s, %q; want %s, %q", name, games, said, c.games, c.said)
		}
	}
}

func TestDatesAndTimesAsShown(t *testing.T) {
	t.Parallel()
	for cells, want := range map[[2]string]string{
		{"12/18,", ","}:                    "2026-12-18 12:00",
		{"31-Jan,", ",21时30分"}:             "2026-01-31 21:30",
		{"1月31日,", ",9:30 下午"}:             "2026-01-31 21:30",
		{"31/01/26,", ","}:                 "2026-01-31 12:00",
		{"2026-01-31,23:10", ",晚上12:30"}:   "2026-02-01 00:30",
		{"2026-01-31,12:50", ",1:15"}:      "2026-01-31 13:15",
		{"2026-01-31,11:50 PM", ",12:10"}:  "2026-02-01 00:10",
		{"2026-01-31,23:50", "2/1/26,0:5"}: "",
	} {
		games, _, err := readSheet(fmt.Appendf(nil, "initiator,points,date,time\nMei,40,%s\n,40,%s", cells[0], cells[1]), sheetOptions(fourSeats))
		got := ""
		if err == nil {
			got = replayed(t, games[0]).Round(2).Round.EndedAt.In(sheetZone).Format("2006-01-02 15:04")
		}
		if got != want {
			t.Errorf("%v: got %q, %v; want %q", cells, got, err, want)
		}
	}
}
