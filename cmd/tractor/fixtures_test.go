package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// testdata/format-1 is a database and its export as the first release wrote them, with every kind of event in
// their logs. Every later release must open both, whole. They are never rewritten: a new format gets a new folder.
const (
	format1Export = "testdata/format-1/group.json"
	format1File   = "testdata/format-1/tractor.sqlite"
	// The viewer's key of the made-up group in that file.
	format1Key = "X3LMSKIEQFGFCUOU4M3EVULTTD"
)

// holds reports whether got has all that want has. A later release may add fields.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		members, _ := got.(map[string]any)
		for name, member := range want {
			if name != "version" && !holds(members[name], member) {
				return false
			}
		}
		return members != nil
	case []any:
		items, _ := got.([]any)
		return slices.EqualFunc(items, want, holds)
	}
	return got == want
}

func TestTheFirstFormatStillOpens(t *testing.T) {
	t.Setenv("TRACTOR_URL", "https://cards.example")
	opened := writeFile(t, "opened.db", string(must(os.ReadFile(format1File))))
	imported := writeFile(t, "imported.db", "")
	link := succeeds(t, "import", format1Export, "--db", imported)

	for file, key := range map[string]string{opened: format1Key, imported: regexp.MustCompile(`join/(\w+)`).FindStringSubmatch(link)[1]} {
		var got, want any
		if json.Unmarshal([]byte(succeeds(t, "export", "--db", file)), &got) != nil || json.Unmarshal(must(os.ReadFile(format1Export)), &want) != nil || !holds(got, want) {
			t.Errorf("%s has lost something: %v", file, got)
		}
		p := serve(t, nil, "--db", file)
		standings := p.call(t, 200, "GET", "/groups/"+p.call(t, 200, "GET", "/key", key, "").GroupID+"/standings", key, "")
		if got := fmt.Sprint(standings.Players); got != "[{小雨 9 7} {Mei 7 5} {Jun 7 2} {Bo 7 2} {Kit 9 2}]" {
			t.Errorf("%s has the standings %s", file, got)
		}
	}
}

// caller calls a server with one key. With a body, it corrects.
type caller func(path string, body ...string) map[string]any

func callerOf(t *testing.T, file, key string) caller {
	p := serve(t, nil, "--db", file)
	return func(path string, body ...string) (answer map[string]any) {
		request := must(http.NewRequest([]string{http.MethodGet, http.MethodPut}[len(body)], p.url+"/api/v1"+path, strings.NewReader(strings.Join(body, ""))))
		request.Header.Set("Authorization", "Bearer "+key)
		request.Header.Set("If-Match", "*")
		response := must(http.DefaultClient.Do(request))
		defer response.Body.Close()
		if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

// opensToItsAnswers serves a folder's database, and checks it against the answers that were given when it was written.
func opensToItsAnswers(t *testing.T, folder string, count int) caller {
	t.Helper()
	var released struct {
		Key     string
		Answers map[string]any
	}
	if err := json.Unmarshal(must(os.ReadFile(folder+"/answers.json")), &released); err != nil || len(released.Answers) != count {
		t.Fatalf("%d answers: %v", len(released.Answers), err)
	}
	get := callerOf(t, writeFile(t, "opened.db", string(must(os.ReadFile(folder+"/tractor.sqlite")))), released.Key)
	for path, want := range released.Answers {
		if got := get(path); !holds(got, want) {
			t.Errorf("%s is %v, and was %v", path, got, want)
		}
	}
	return get
}

// testdata/format-1-seats is a database of the first release with substitutes, tables that change size, an
// undone join and a continued game. answers.json is the levels that that release gave for it.
func TestChangesOfSeatsOpenToTheSameLevels(t *testing.T) {
	t.Parallel()
	get := opensToItsAnswers(t, "testdata/format-1-seats", 6)
	roster := fmt.Sprint(get(fmt.Sprint("/groups/", get("/key")["group_id"]))["roster"])
	if strings.Contains(roster, "Kti") || !strings.Contains(roster, "Yun") {
		t.Errorf("the roster is %s", roster)
	}
}

// testdata/format-2 has what the first format could not hold: teammates on their own levels, swapped names,
// a game that was started on a phone, and the name of someone whose joining was undone.
func TestTheSecondFormatStillOpens(t *testing.T) {
	t.Parallel()
	opensToItsAnswers(t, "testdata/format-2", 4)
}

// testdata/format-3 has teams, a named night, and a knockout with a walkover, a withdrawal and a dispute.
func TestTheThirdFormatStillOpens(t *testing.T) {
	t.Parallel()
	opensToItsAnswers(t, "testdata/format-3", 3)
	succeeds(t, "import", "testdata/format-3/group.json", "--db", writeFile(t, "imported.db", ""))
}

// testdata/format-4 has two imports, one of them with no day, and keys that minted others.
func TestTheFourthFormatStillOpens(t *testing.T) {
	t.Parallel()
	opensToItsAnswers(t, "testdata/format-4", 3)
}

func dig(value any, path ...any) any {
	for _, step := range path {
		if name, isName := step.(string); isName {
			value = value.(map[string]any)[name]
		} else {
			value = value.([]any)[step.(int)]
		}
	}
	return value
}

// testdata/format-4-tournaments has four pools, with a ring and a withdrawal, whose knockout has begun and has a walkover
// over a played match. It also has a knockout with a replayed semi-final, and a walkover in a final that has not begun.
func TestTournamentsOpenWithTheirPairingsAndDecisions(t *testing.T) {
	t.Setenv("TRACTOR_URL", "https://cards.example")
	const folder = "testdata/format-4-tournaments"
	imported := writeFile(t, "imported.db", "")
	link := succeeds(t, "import", folder+"/group.json", "--db", imported)
	for _, call := range []caller{opensToItsAnswers(t, folder, 2), callerOf(t, imported, regexp.MustCompile(`join/(\w+)`).FindStringSubmatch(link)[1])} {
		group := fmt.Sprint("/groups/", call("/key")["group_id"])
		verdicts := map[any]int{}
		for _, g := range call(group + "/games?limit=100")["games"].([]any) {
			verdicts[dig(call(fmt.Sprint("/games/", dig(g, "id"))), "match", "verdict")]++
		}
		if verdicts["walkover"] != 2 || verdicts["replaced"] != 1 {
			t.Errorf("the games have the verdicts %v", verdicts)
		}

		knockout := fmt.Sprint(group, "/tournaments/", dig(call(group+"/tournaments"), "tournaments", 0, "id"))
		board := call(knockout)
		call(fmt.Sprint("/games/", dig(board, "stages", 1, "matches", 0, "game_id"), "/rounds/1"), `{"defense_points": 120}`)
		if after := call(knockout); board["status"] != "finished" || dig(after, "stages", 2, "matches", 0, "winner") != nil {
			t.Errorf("the walkover in the final has passed to other teams: %v", after)
		}
	}
}
