package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/sheets"
	"tractor/internal/store"
	"tractor/internal/table"
)

const (
	// namedKnown is how many known games get a warning of their own. The last warning counts the rest.
	namedKnown = 20
	// So many rounds do not come out the same by chance: enoughAnywhere on any day, enoughNearby on the same day or in games of one length.
	enoughAnywhere, enoughNearby = 5, 3
)

// knownGames is the group's games that a file might repeat.
type knownGames struct {
	byPeople map[string][]*knownGame
	doubts   []*sheets.Doubt
}

type knownGame struct {
	id        string
	night     *Night
	startedAt time.Time
	// rounds is read only once the file has a game of the same people.
	rounds        []roundMark
	read, matched bool
	// rules is those of its first round, at a table of so many seats.
	rules    *rules.Rules
	rulesKey string
	seats    int
}

// roundMark is what any score sheet shows of a round.
type roundMark struct {
	initiator string
	score     int
}

func marksOf(g *table.Game) (marks []roundMark) {
	for _, entry := range g.State.History() {
		if entry.Round != nil {
			marks = append(marks, roundMark{g.Members[entry.Round.Initiator-1], entry.Score.Total})
		}
	}
	return marks
}

func peopleKey(members []string) string {
	return strings.Join(slices.Sorted(slices.Values(members)), " ")
}

func (k *knownGames) add(g *store.Played, night *Night) {
	key := peopleKey(g.Members)
	k.byPeople[key] = append(k.byPeople[key], &knownGame{id: g.ID, night: night, startedAt: g.CreatedAt})
}

// candidates is the group's games of some people, with their rounds.
func (in *sheetImport) candidates(ctx context.Context, members []string) ([]*knownGame, error) {
	games := in.known.byPeople[peopleKey(members)]
	for _, known := range games {
		if known.read {
			break
		}
		g, err := in.foldInTurn(ctx, in.groupID, known.id)
		if err != nil {
			return nil, err
		}
		if known.read = true; g != nil {
			known.note(g)
		}
	}
	return games, nil
}

func (k *knownGame) note(g *table.Game) {
	if k.rounds = marksOf(g); len(k.rounds) > 0 {
		first := g.State.Round(1).Before
		k.rules, k.rulesKey, k.seats = first.Rules, sheets.RulesKey(first.Rules), len(first.Seats)
	}
}

// likeness is 0 for another game, and higher for a surer match. One round in five may differ, since either copy may have been corrected.
func (k *knownGame) likeness(rounds []roundMark, sameStart, sameDay bool) (likeness int) {
	shared, sameLength := min(len(k.rounds), len(rounds)), len(k.rounds) == len(rounds)
	if k.matched || shared == 0 {
		return 0
	}
	for i, spare := 0, shared/enoughAnywhere; i < shared; i++ {
		if k.rounds[i] != rounds[i] {
			if spare--; spare < 0 {
				return 0
			}
		}
	}
	for _, sign := range []bool{shared >= enoughAnywhere, shared >= enoughNearby, sameStart, sameDay, sameLength} {
		if sign {
			likeness++
		}
	}
	if likeness < 2 {
		return 0
	}
	return likeness
}

// differences is the numbers of the rounds that both games have, and that are not the same.
func (k *knownGame) differences(rounds []roundMark) (numbers []int) {
	for i := range min(len(k.rounds), len(rounds)) {
		if k.rounds[i] != rounds[i] {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// mayBeCorrected reports whether a game that is too short to be recognised with a mistake in it differs by only one.
func (k *knownGame) mayBeCorrected(rounds []roundMark) bool {
	return !k.matched && len(rounds) > 1 && len(rounds) < enoughAnywhere && len(rounds) == len(k.rounds) && len(k.differences(rounds)) == 1
}

// recognise warns of the game in the group that a file's game is most like, and returns it unless the file has more rounds.
func (in *sheetImport) recognise(g *table.Game, found *FoundGame, candidates []*knownGame) (best *knownGame) {
	rounds, began, most := marksOf(g), g.State.StartedAt(), 0
	var alike *knownGame
	for _, known := range candidates {
		sameDay := found.Undated || known.night.undated || began.Sub(known.startedAt).Abs() < 24*time.Hour
		if likeness := known.likeness(rounds, began.Equal(known.startedAt), sameDay); likeness > most {
			best, most = known, likeness
		}
		if sameDay && known.mayBeCorrected(rounds) {
			alike = known
		}
	}
	if best == nil && alike == nil {
		return nil
	}
	like := cmp.Or(best, alike)
	differing := append(like.differences(rounds), 0)[0]
	args := refusal.Args{"row": found.FirstRow, "names": []string(g.Names), "day": like.night.Day, "round": differing}
	if best == nil {
		in.known.warn(sheets.TopicCheck, refusal.Invalid("", "doubt.known_alike", args))
		return nil
	}
	best.matched = true
	if len(rounds) > len(best.rounds) {
		in.known.warn(sheets.TopicCheck, refusal.Invalid("", "doubt.known_start", args))
		return nil
	}
	// Leaving out the very same game is no guess.
	if in.SkipKnown && differing == 0 && len(rounds) == len(best.rounds) && found.Day == in.nights.day(best.startedAt) {
		return best
	}
	said := refusal.Invalid("", "doubt.known", args)
	if in.SkipKnown {
		said = refusal.Invalid("", "doubt.known_left_out", args)
	}
	if differing > 0 {
		said = refusal.Invalid("", "doubt.known_differs", refusal.Args{"said": said, "round": differing})
	}
	in.known.warn(sheets.TopicKnown, said)
	return best
}

func (k *knownGames) warn(topic sheets.Topic, said error) {
	if len(k.doubts) >= namedKnown {
		for _, doubt := range slices.Backward(k.doubts) {
			if doubt.Topic == topic {
				doubt.More++
				return
			}
		}
	}
	k.doubts = append(k.doubts, sheets.About(topic, 0, said))
}
