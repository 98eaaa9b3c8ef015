package api

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/internal/table"
)

// saveMove decodes a write on a game into body, which may be nil, and then saves the move that reads it.
func (s *server) saveMove(c echo.Context, status int, body any, move func() table.Move) error {
	request, err := decodeWrite(c, body)
	if err != nil {
		return err
	}
	g, err := s.service.SaveMove(c.Request().Context(), request, c.Param("game"), move())
	if err != nil {
		return err
	}
	return s.respondGame(c, status, g)
}

// previewMove sends no ETag, since the version that it shows does not exist.
func (s *server) previewMove(c echo.Context, body any, move func() table.Move) error {
	g, err := s.tryMove(c, body, move)
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, g.View(language(c)))
}

func (s *server) tryMove(c echo.Context, body any, move func() table.Move) (*table.Game, error) {
	if err := decode(c, body); err != nil {
		return nil, err
	}
	g, err := s.service.PreviewMove(c.Request().Context(), conditions(c), c.Param("game"), move())
	if err != nil || g.Match == 0 {
		return g, err
	}
	t, err := s.tournament(c, g.TournamentID)
	return g.InTournament(func(score *game.MatchScore) *table.TournamentEffectView {
		return t.Effect(g.Match, score, language(c))
	}), err
}

func (s *server) game(c echo.Context) (*table.Game, error) {
	return s.service.Game(c.Request().Context(), caller(c), c.Param("game"))
}

// readGame answers with a view of the path's game.
func readGame[View any](s *server, c echo.Context, view func(*table.Game, explain.Language) View) error {
	g, err := s.game(c)
	if err != nil {
		return err
	}
	setVersion(c, g.State.Version())
	return respond(c, http.StatusOK, view(g, language(c)))
}

// readNumbered answers with a view of the round or entry that the path names.
func readNumbered[View any](s *server, c echo.Context, view func(*table.Game, int, explain.Language) (View, error)) error {
	number, err := pathNumber(c)
	if err != nil {
		return err
	}
	g, err := s.game(c)
	if err != nil {
		return err
	}
	found, err := view(g, number, language(c))
	if err == nil {
		setVersion(c, g.State.Version())
	}
	return respondOK(c, found, err)
}

func pathNumber(c echo.Context) (int, error) {
	number, err := strconv.Atoi(c.Param("n"))
	if err != nil {
		return 0, echo.ErrNotFound
	}
	return number, nil
}
