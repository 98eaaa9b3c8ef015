package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/table"
)

// @Summary	Read or search the rulebook
// @Tags		rules
// @Param		q		query		string				false	"Words that a rule must mention, in either language, or its id"
// @Param		preset	query		string				false	"The house rules to fill in, for four players"	Enums(classic, modern, tournament)
// @Success	200		{object}	explain.Rulebook	"The rules"
// @ID			getRulebook
// @Router		/api/v1/rulebook [get]
func getRulebook(c echo.Context) error {
	book, err := table.Rulebook(c.QueryParam("preset"), c.QueryParam("q"), language(c))
	return respondOK(c, book, err)
}

// @Summary		Read or search the rulebook, with any house rules filled in
// @Description	Takes `rules` and `players` as the referee does, so that a rule is shown as a ruling applied it. Stores nothing.
// @Tags			rules
// @Param			body	body		table.RulebookRequest	true	"The search and the table"
// @Success		200		{object}	explain.Rulebook		"The rules"
// @x-example		{"q": "lead.throw", "players": 5, "rules": {"preset": "modern", "decks": 3}}
// @ID				searchRulebook
// @Router			/api/v1/rulebook [post]
func searchRulebook(c echo.Context) error { return rule(c, (*table.RulebookRequest).Answer) }

// @Summary	Read or search the rulebook, with a game's house rules filled in
// @Tags		rules
// @Param		q	query		string				false	"Words that a rule must mention, in either language, or its id"
// @Success	200	{object}	explain.Rulebook	"The rules"
// @x-role		"viewer"
// @ID			getGameRulebook
// @Router		/api/v1/games/{game}/rulebook [get]
func (s *server) getGameRulebook(c echo.Context) error {
	g, err := s.game(c)
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, g.Rulebook(c.QueryParam("q"), language(c)))
}
