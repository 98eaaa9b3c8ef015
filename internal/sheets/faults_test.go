package sheets

import (
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

func faultsOf(t *testing.T, file string, options SheetOptions) []*Doubt {
	t.Helper()
	sheet, err := OpenSheet([]byte(strings.ReplaceAll(file, " / ", "\n")), options)
	if err != nil {
		t.Fatal(err)
	}
	for range sheet.Games() {
	}
	return sheet.Faults()
}

func TestEveryFaultIsListedAndNoneThatFollowsFromOne(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		players, file string
		rows          []int
	}{
		{fourSeats, "dealer,points / Bo,20 / Jun,63 / Lev,20 / Mei,lots", []int{3, 4, 5}},
		{fourSeats, "dealer,points,level,partner / Bo,x,2 / Mei,20,2,Ana / ,100,4,Jun / Ana,7,5", []int{2, 5}},
		{fiveSeats, "dealer,points,partner / Bo,x,Mei / ,20,Mei / Kit,20, / Ana,20,Lev", []int{2, 4, 5}},
		{fourSeats, "game,date,dealer,points / 1,soon,Bo,20 / 1,,,21 / 2,2026-05-01,Bo,20,5 / 3,,,20", []int{2, 3, 4, 5}},
		{fourSeats, "date,dealer,points / 2026-05-01,Bo,21 / 2026-05-08,,20 / 2026-05-15,Mei,22", []int{2, 4}},
		{fourSeats, "round,dealer,points / 1,Bo,21 / 3,Mei,20", []int{2, 3}},
		// One answer settles each of these.
		{fourSeats, "dealer,points,kitty / Bo,20,5 / Lev,20, / ,20,10 / Lev,20,", []int{2, 3}},
		{"", "game,dealer,points / 1,Bo,20 / 2,Bo,20", []int{2}},
	} {
		var rows []int
		for _, fault := range faultsOf(t, c.file, sheetOptions(c.players)) {
			rows = append(rows, fault.Row())
		}
		if !slices.Equal(rows, c.rows) {
			t.Errorf("%s: got the rows %v, want %v", c.file, rows, c.rows)
		}
	}
	if faults := faultsOf(t, "dealer,points"+strings.Repeat(" / Bo,21", 500), sheetOptions(fourSeats)); len(faults) != maxFaults {
		t.Errorf("%d faults were listed", len(faults))
	}
}

func TestTheEncodingIsBlamedForWhatMakesNoSense(t *testing.T) {
	t.Parallel()
	seated := func(name string) string {
		return encoded(charmap.Windows1250, "seats,dealer,points / "+name+";B;C;D,B,20")
	}
	chinese := encoded(simplifiedchinese.GBK, "庄家,得分 / Bo,20")
	for name, c := range map[string]struct {
		file        string
		options     asked
		games, said string
	}{
		"a sign for a letter":     {seated("Paweł"), asked{}, "refused", "Row 2 makes no sense in the encoding windows-1252"},
		"another letter":          {seated("Dvořák"), asked{}, "11-20 2:4", `windows-1252, which gives the name "Dvoøák"`},
		"named":                   {seated("Paweł"), asked{Encoding: "windows-1250"}, "11-20 2:4", ""},
		"on the roster":           {seated("Jürgen"), asked{OnRoster: func(name string) bool { return name == "Jürgen" }}, "11-20 2:4", ""},
		"a header":                {chinese, asked{}, "refused", "Row 1 makes no sense in the encoding windows-1252"},
		"wrongly named":           {chinese, asked{Encoding: "latin2"}, "refused", "Row 1 makes no sense in the encoding iso-8859-2"},
		"the importer's":          {chinese, asked{Locale: "zh"}, "11-20 2:4", ""},
		"a stranger":              {encoded(simplifiedchinese.GBK, "dealer,points / 阿俊,20"), asked{}, "refused", "makes no sense in the encoding"},
		"borne out by the header": {encoded(simplifiedchinese.GBK, "座次,庄家,得分 / 小梅;阿俊;C;D,阿俊,20"), asked{Locale: "zh"}, "11-20 2:4", ""},
	} {
		if games, said := outline(t, c.file, c.options); games != c.games || !strings.Contains(said, c.said) || c.said == "" && said != "" {
			t.Errorf("%s: got %s, %q; want %s, %q", name, games, said, c.games, c.said)
		}
	}
}

func TestDatesWithoutAYearFollowEachOther(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		dates, given, want string
		warned             bool
	}{
		{"12/25 1/1", "2024-12-25", "2024-12-25 2025-01-01", false},
		{"12/25 1/1", "2025-01-01", "2024-12-25 2025-01-01", false},
		{"12/25 1/1", "", "2025-12-25 2026-01-01", true},
		{"12/25 1/1", "2026-12-25", "2025-12-25 2026-01-01", true},
		{"1/1 12/25", "2025-01-01", "2025-01-01 2024-12-25", true},
		{"3/15 11/20 3/15", "2024-03-15", "2024-03-15 2024-11-20 2025-03-15", false},
		{"2021-12-25 1/1", "2024-06-01", "2021-12-25 2022-01-01", false},
		{"12/25 2022-01-01", "", "2021-12-25 2022-01-01", false},
		{"12/26", "2026-12-01", "2025-12-26", true},
	} {
		file, options := "game,round,date,dealer,points", sheetOptions(fourSeats)
		for i, date := range strings.Fields(c.dates) {
			file += "\n" + string(rune('a'+i)) + ",1," + date + ",Bo,20"
		}
		if c.given != "" {
			options.PlayedAt, _ = time.ParseInLocation(time.DateTime, c.given+" 12:00:00", sheetZone)
		}
		games, warnings, err := readSheet([]byte(file), options)
		var days []string
		for _, imported := range games {
			days = append(days, replayed(t, imported).StartedAt().In(sheetZone).Format(time.DateOnly))
		}
		if strings.Join(days, " ") != c.want || (warnings != nil) != c.warned {
			t.Errorf("%v: got %v, %q, %v", c, days, warnings, err)
		}
	}
}
