package offline

import (
	"cmp"
	"net/url"
	"time"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/standings"
	"tractor/internal/table"
	"tractor/internal/table/ask"
)

// question is a request that changes nothing, with the game that it is about.
type question struct {
	state
	body     []byte
	number   int
	query    url.Values
	language explain.Language
	now      time.Time
}

type reader func(question) (any, error)

var keylessReads = map[string]reader{
	"POST /referee/lead":    asked((*ask.LeadQuestion).Answer),
	"POST /referee/follow":  asked((*ask.FollowQuestion).Answer),
	"POST /referee/trick":   asked((*ask.TrickQuestion).Answer),
	"POST /referee/bids":    asked((*ask.BidsQuestion).Answer),
	"POST /referee/score":   asked((*ask.ScoreQuestion).Answer),
	"POST /referee/order":   asked((*ask.OrderQuestion).Answer),
	"POST /referee/partner": asked((*ask.PartnerQuestion).Answer),
	"GET /house-rules":      func(q question) (any, error) { return new(table.HouseRulesRequest).Answer(q.language) },
	"POST /house-rules":     asked((*table.HouseRulesRequest).Answer),
	"POST /rulebook":        asked((*table.RulebookRequest).Answer),
	"GET /rulebook": func(q question) (any, error) {
		return table.Rulebook(q.query.Get("preset"), q.query.Get("q"), q.language)
	},
}

var gameReads = map[string]reader{
	"GET ":                 func(q question) (any, error) { return q.game.View(q.language), nil },
	"GET /rounds":          func(q question) (any, error) { return q.game.Rounds(q.language), nil },
	"GET /rounds/N":        func(q question) (any, error) { return q.game.Round(q.number, q.language) },
	"GET /rounds/N/replay": func(q question) (any, error) { return q.game.Replay(q.number, q.language) },
	"GET /history":         func(q question) (any, error) { return q.game.History(q.language), nil },
	"GET /history/N":       func(q question) (any, error) { return q.game.Entry(q.number, q.language) },
	"GET /rulebook":        func(q question) (any, error) { return q.game.Rulebook(q.query.Get("q"), q.language), nil },
	"GET /standings":       func(q question) (any, error) { return gameStandings(q.game, q.language), nil },
	"GET /progress":        func(q question) (any, error) { return q.progress().View(q.language), nil },
	"GET /tracking":        func(q question) (any, error) { return q.progress().Tracking(q.language) },

	"POST /rounds/preview":     previewed((*table.RoundRequest).RecordOrCorrect),
	"POST /changes/preview":    previewed((*table.ChangeRequest).Change),
	"POST /insertions/preview": previewed((*table.InsertionRequest).Insert),
	"POST /removals/preview":   previewed((*table.RemovalRequest).Remove),
	"POST /rounds/N/preview": with(func(r *table.RoundRequest, q question) (any, error) {
		g, err := q.try(r.Correct(q.number))
		return g.Corrected(q.number, q.language), err
	}),
	"POST /progress/preview": with(func(r *table.ProgressRequest, q question) (any, error) { return r.Try(q.progress(), q.language) }),
	"POST /tracking/preview": with(func(r *table.ProgressRequest, q question) (any, error) { return r.Preview(q.progress(), q.language) }),
	"POST /tracking/plays/N/preview": with(func(r *table.PlayCorrectionRequest, q question) (any, error) {
		return r.Preview(q.progress(), q.number, q.language)
	}),

	"POST /referee/lead":    askedInGame((*ask.GameLeadQuestion).Answer),
	"POST /referee/follow":  askedInGame((*ask.GameFollowQuestion).Answer),
	"POST /referee/trick":   askedInGame((*ask.GameTrickQuestion).Answer),
	"POST /referee/bids":    askedInGame((*ask.GameBidsQuestion).Answer),
	"POST /referee/score":   askedInGame((*ask.GameScoreQuestion).Answer),
	"POST /referee/order":   askedInGame((*ask.GameOrderQuestion).Answer),
	"POST /referee/partner": askedInGame((*ask.GamePartnerQuestion).Answer),
}

// try returns the same game with a refusal.
func (q question) try(move table.Move) (*table.Game, error) {
	return q.movable().Preview(move, q.noted(move), q.now)
}

// with decodes the question's body for an answer.
func with[Request any](answer func(*Request, question) (any, error)) reader {
	return func(q question) (any, error) {
		request, err := decoded[Request](q.body)
		if err != nil {
			return nil, err
		}
		return answer(request, q)
	}
}

func asked[Request, Answer any](answer func(*Request, explain.Language) (*Answer, error)) reader {
	return with(func(r *Request, q question) (any, error) { return answer(r, q.language) })
}

func askedInGame[Request, Answer any](answer func(*Request, ask.Game, explain.Language) (*Answer, error)) reader {
	return with(func(r *Request, q question) (any, error) { return answer(r, q.progress().Asked(), q.language) })
}

func previewed[Request any](move func(*Request) table.Move) reader {
	return with(func(r *Request, q question) (any, error) {
		g, err := q.try(move(r))
		return g.View(q.language), err
	})
}

// gameStandings knows a player who is not on the roster yet by their id in the game.
func gameStandings(g *table.Game, l explain.Language) table.StandingsView {
	played, people := standings.Played{ID: g.ID, Summary: standings.Summarize(g.State), People: members(g)}, table.People{}
	for i, name := range g.Names {
		played.People[i] = cmp.Or(played.People[i], game.Player(i+1).String())
		people[played.People[i]] = name
	}
	return table.Standings(standings.Add([]standings.Played{played}), people, g.Teams, l)
}
