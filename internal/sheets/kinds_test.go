package sheets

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
		"unknown column":      {"Dealer,Pts,Extra / Jun,60,15", asked{}, "11-20 2:3", `"Extra" holds numbers`},
		"notes":               {"Dealer,Pts,Notes / Jun,60,close", asked{}, "11-20 2:3", ""},
		"score in a note":     {"Dealer,Pts,Notes / Jun,60,took the kitty", asked{}, "11-20 2:3", `"Notes" was ignored`},
		"running total":       {"Dealer,Pts / Mei,40 / ,160 / ,245", asked{}, "refused", "245 is out of range"},
		"rising points":       {"Dealer,Pts / Mei,20 / ,50 / ,60 / ,75", asked{}, "11-20 7:2", ""},
		"gap at the end":      {"Dealer,Pts / Mei,20 / Total,20 / Ana,50", asked{}, "11-20 5:2", "gap above row 4"},
		"double spaced":       {"Dealer,Pts / Mei,20 / , / ,50 / , / ,40", asked{}, "11-20 6:2", ""},
		"day in words":        {"十月二日 / 庄,分 / Mei,20", asked{}, "11-20 4:2", "The date in row 1"},
		"title with a number": {"Room 12 / 庄,分 / Mei,20", asked{}, "11-20 4:2", "Row 1 was not read"},
		"error value":         {"Game,Dealer,Pts / 1,Mei,20 / ,,#REF! / ,,50", asked{}, "refused", `Row 3, column "Pts": "#REF!" is what`},
		"error as a game":     {"Game,Dealer,Pts / 1,Mei,20 / #N/A,, / ,,50", asked{}, "refused", `Row 3, column "Game"`},
		"error as a name":     {"Dealer,Pts / Mei,20 / #BEZUG!, / ,50", asked{}, "refused", `Row 3, column "Dealer"`},
		"error in a total":    {"Dealer,Pts / Mei,20 / Total,#REF!", asked{}, "11-20 4:2", ""},
		"words for points":    {"Dealer,Pts / Mei,20 / ,they won it easily", asked{}, "refused", `Row 3, column "Pts"`},
		"words like a total":  {"Dealer,Pts / Mei,20 / Total wipeout,", asked{}, "11-20 4:2", "Row 3 was not read"},
		"words for a round":   {"Dealer,Pts / Mei,20 / Ana won again easily", asked{}, "11-20 4:2", "Row 3 was not read"},
		"words, Chinese":      {"庄,分 / Mei,20 / ,闲家上台赢了", asked{}, "refused", "Row 3"},
		"words as a number":   {"Round,Dealer,Pts / 1,Mei,20 / defense won,,", asked{}, "11-20 4:2", "Row 3 was not read"},
		"words as a label":    {"Game,Dealer,Pts / 1,Mei,20 / defense won,,", asked{}, "11-20 4:2", "Row 3 was not read"},
		"words in the notes":  {"Dealer,Pts,Notes / Mei,20, / ,,defense won", asked{}, "11-20 4:2", "Row 3 was not read"},
		"words in a title":    {"Dealer,Pts / Mei,20 / Game 2 lost by Bo", asked{}, "11-20 4:2", "Row 3 was not read"},
		"a ruled line":        {"Dealer,Pts / -,- / Mei,20 / ```", asked{}, "11-20 4:2", ""},
		"a label above":       {"Game,Round,Dealer,Pts / Early,,, / ,1,Mei,20 / ,2,,", asked{}, "11-20 4:2", ""},
		"a lost zero":         {"日期,庄,分 / 10.3,Mei,20 / 10.18,,50", asked{EachNight: carryOn}, "10-03 4:2, 10-18 5:2", "drops the last zero"},
		"rules given":         {"Dealer,Pts / Mei,100", asked{Rules: "decks=3"}, "11-20 3:2", ""},
		"rules unknown":       {"Dealer,Pts / Mei,100", asked{Rules: "lucky"}, "refused", `rules: "lucky" is not a rule`},
		"kitty":               {kitty, asked{}, "refused", "last trick's lead"},
		"kitty, Chinese":      {"庄家,得分,扣底分 / Jun,60,15", asked{}, "refused", "last trick's lead"},
		"single lead":         {kitty, asked{Lead: "single"}, "11-20 2:2", ""},
		"pair lead":           {kitty, asked{Lead: "pair"}, "11-20 3:2", ""},
		"offense":             {"Dealer,Declarer's points / Jun,170", asked{}, "11-20 2:4", ""},
		"attackers":           {"Dealer,Attackers score / Jun,170", asked{}, "refused", "Whose points"},
		"by number":           {"Dealer,Attackers score / Jun,170", asked{Columns: []string{"2=defense_points"}}, "11-20 4:2", ""},
		"by header":           {"Who,Got / Jun,170", asked{Columns: []string{"who=initiator", "Got=offense_points"}}, "11-20 2:4", ""},
		"no such column":      {kitty, asked{Columns: []string{"9=ignore"}}, "refused", `no column "9"`},
		"team levels":         {"Dealer,Pts,Us,Them / Jun,60,7,9", asked{}, "11-20 2:3", `"Them" holds numbers`},
		"only levels":         {"Us,Them / 4,2 / 4,J", asked{}, "refused", "Us: 4; Them: J"},
		"game as round":       {"Game,Dealer,Pts / 1,Mei,20 / 2,Ana,50", asked{}, "11-20 4:2, 11-20 3:2", "2 games of one round"},
		"told round":          {"Game,Dealer,Pts / 1,Mei,20 / 2,Ana,50", asked{Columns: []string{"Game=round"}}, "11-20 5:2", ""},
		"two nights":          {nights, asked{}, "10-02 4:2, 10-09 5:2", "carrying on"},
		"nights continue":     {nights, asked{EachNight: carryOn}, "10-02 4:2, 10-09 5:2", ""},
		"nights restart":      {nights, asked{EachNight: restart}, "10-02 4:2, 10-09 3:2", ""},
		"titles":              {"Dealer,Pts / Game 1 / Mei,20 / Game 2 / Bo,50", asked{}, "11-20 4:2, 11-20 2:3", ""},
		"titles, Chinese":     {"第1盘 / 庄,分 / Mei,20 / 第2盘 / 庄,分 / Bo,50", asked{}, "11-20 4:2, 11-20 2:3", ""},
		"no first dealer":     {"Dealer,Pts / Mei,20 / Game 2 / ,50", asked{}, "refused", "Game 2 names no first initiator"},
		"team as dealer":      {"Dealer,Pts / Bo+Jun,20 / Bo+Jun,50", asked{}, "11-20 2:5", "Bo was taken"},
		"shutout":             {"庄,捡分 / Bo,大光", asked{}, "11-20 2:5", ""},
		"which date":          {"Date,Dealer,Pts / 3/4/2026,Bo,50", asked{}, "refused", "2026-04-03 or 2026-03-04"},
		"day first":           {"Date,Dealer,Pts / 3/4/2026,Bo,50", asked{DateOrder: "dmy"}, "04-03 2:3", ""},
		"month first":         {"Date,Dealer,Pts / 3/4/2026,Bo,50", asked{DateOrder: "mdy"}, "03-04 2:3", ""},
	} {
		if games, said := outline(t, c.file, c.options); games != c.games || !strings.Contains(said, c.said) || c.said == "" && said != "" {
			t.Errorf("%s: got %s, %q; want %s, %q", name, games, said, c.games, c.said)
		}
	}
}

func TestDatesAndTimesAsShown(t *testing.T) {
	t.Parallel()
	for cells, want := range map[[2]string]string{
		{"12/18,", ","}:                               "2026-12-18 12:00",
		{"31-Jan,", ",21时30分"}:                        "2026-01-31 21:30",
		{"1月31日,", ",9:30 下午"}:                        "2026-01-31 21:30",
		{"31/01/26,", ","}:                            "2026-01-31 12:00",
		{"2026-01-31,23:10", ",晚上12:30"}:              "2026-02-01 00:30",
		{"2026-01-31,12:50", ",1:15"}:                 "2026-01-31 13:15",
		{"2026-01-31,11:50 PM", ",12:10"}:             "2026-02-01 00:10",
		{"2026-01-31,", ",半夜5点"}:                      "2026-02-01 05:00",
		{"2026-01-31,", ",半夜11点"}:                     "2026-01-31 23:00",
		{"2026-01-31,", ",凌晨12:10"}:                   "2026-01-31 00:10",
		{"2026-01-31,", ",中午1点"}:                      "2026-01-31 13:00",
		{"2026-01-31,", ",晚8点"}:                       "2026-01-31 20:00",
		{"2026-01-31,", ",晚上5点整"}:                     "2026-01-31 17:00",
		{"十二月十八日 周五,", ",晚上八点二十五"}:                    "2026-12-18 20:25",
		{"2026年1月31日晚,", ",夜里十点半"}:                    "2026-01-31 22:30",
		{"2026-01-31,23:00", ",24:00"}:                "2026-02-01 00:00",
		{"2026-01-31,23:00", ",midnight"}:             "2026-02-01 00:00",
		{"2026-01-31,", ",21.30"}:                     "2026-01-31 21:30",
		{"2026-01-31,", ",21h30"}:                     "2026-01-31 21:30",
		{"5 Sept 2026,", ","}:                         "2026-09-05 12:00",
		{"the 5th of September 2026,", ","}:           "2026-09-05 12:00",
		{"05SEP2026,", ",Sept. 5 2026 at 9pm"}:        "2026-09-05 21:00",
		{"2026-01-31,", ",2026-01-31 08:00:00-05:00"}: "2026-01-31 21:00",
		{"2026-01-31,", ",2026-01-31T08:00-05:00"}:    "2026-01-31 21:00",
		{"2026-01-31,", ",8:00 GMT-5"}:                "2026-01-31 21:00",
		{"2026-01-31,", ",8:00-9:00"}:                 "",
		{"2026-01-31,", ",08:00 - 09:00"}:             "",
		{"2026-01-31,", ",2026-01-31 08:00-09:00"}:    "",
		{"2026-01-31,", ",8:00-9"}:                    "",
		{"2026-01-31,", ",1/31 10-11pm"}:              "",
		{"2026-01-31,", ",8点到9点"}:                     "",
		{"2026-01-31,", ",25:00"}:                     "",
		{"2026-12-26,", ","}:                          "",
		{"2026-01-31,23:50", "2/1/26,0:5"}:            "",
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
