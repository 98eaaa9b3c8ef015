package api

import (
	"weak"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"tractor/engine/explain"
	"tractor/internal/table"
)

const cachedAnswers = 4096

// answerCache keeps the latest wording of each game, since every phone at a table asks for the same one.
type answerCache = lru.Cache[answerKey, cachedAnswer]

type answerKey struct {
	gameID   string
	language explain.Language
}

// cachedAnswer holds only for the very version that it was made from.
type cachedAnswer struct {
	// game is weak, so that only the service's cache decides which games stay in memory.
	game weak.Pointer[table.Game]
	body []byte
}

func newAnswerCache() *answerCache {
	// New fails only for a size below one.
	cache, _ := lru.New[answerKey, cachedAnswer](cachedAnswers)
	return cache
}

func (s *server) respondGame(c echo.Context, status int, g *table.Game) error {
	key := answerKey{g.ID, language(c)}
	answer, _ := s.answers.Get(key)
	if answer.game.Value() != g {
		body, err := table.Encode(g.View(key.language))
		if err != nil {
			return err
		}
		answer = cachedAnswer{weak.Make(g), body}
		s.answers.Add(key, answer)
	}
	setVersion(c, g.State.Version())
	return send(c, status, echo.MIMEApplicationJSON, answer.body)
}
