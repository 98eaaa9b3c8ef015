package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/engine/explain"
	"tractor/internal/service"
	"tractor/internal/table/ask"
)

func (s *server) refereeRoutes() []route {
	return []route{
		{http.MethodPost, "/referee/lead", anyone, askLead},
		{http.MethodPost, "/referee/follow", anyone, askFollow},
		{http.MethodPost, "/referee/trick", anyone, askTrick},
		{http.MethodPost, "/referee/bids", anyone, askBids},
		{http.MethodPost, "/referee/score", anyone, askScore},
		{http.MethodPost, "/referee/order", anyone, askOrder},
		{http.MethodPost, "/referee/partner", anyone, askPartner},
		{http.MethodPost, "/rulebook", anyone, searchRulebook},

		{http.MethodPost, "/games/:game/referee/lead", service.Viewer, s.askLeadInGame},
		{http.MethodPost, "/games/:game/referee/follow", service.Viewer, s.askFollowInGame},
		{http.MethodPost, "/games/:game/referee/trick", service.Viewer, s.askTrickInGame},
		{http.MethodPost, "/games/:game/referee/bids", service.Viewer, s.askBidsInGame},
		{http.MethodPost, "/games/:game/referee/score", service.Viewer, s.askScoreInGame},
		{http.MethodPost, "/games/:game/referee/order", service.Viewer, s.askOrderInGame},
		{http.MethodPost, "/games/:game/referee/partner", service.Viewer, s.askPartnerInGame},
	}
}

// rule answers one kind of question for the referee.
func rule[Question, Answer any](c echo.Context, answer func(*Question, explain.Language) (*Answer, error)) error {
	question := new(Question)
	if err := decode(c, question); err != nil {
		return err
	}
	ruling, err := answer(question, language(c))
	return respondOK(c, ruling, err)
}

// @Summary	May this be led?
// @Tags		referee
// @Param		body	body		ask.LeadQuestion	true	"The question"
// @Success	200		{object}	ask.LeadAnswer	"The ruling"
// @x-example	{"trump": "S", "level": "2", "cards": "AH AH KH", "others": ["3D 4S 4S", "5H", "KH"]}
// @ID			askLead
// @Router		/api/v1/referee/lead [post]
func askLead(c echo.Context) error { return rule(c, (*ask.LeadQuestion).Answer) }

// @Summary	Is this follow legal?
// @Tags		referee
// @Param		body	body		ask.FollowQuestion	true	"The question"
// @Success	200		{object}	ask.FollowAnswer	"The ruling"
// @x-example	{"trump": "S", "level": "2", "lead": "9H 9H", "hand": "4H 5H 7H 7H", "play": "4H 5H"}
// @ID			askFollow
// @Router		/api/v1/referee/follow [post]
func askFollow(c echo.Context) error { return rule(c, (*ask.FollowQuestion).Answer) }

// @Summary	Who takes this trick?
// @Tags		referee
// @Param		body	body		ask.TrickQuestion	true	"The question"
// @Success	200		{object}	ask.TrickAnswer	"The ruling"
// @x-example	{"trump": "S", "level": "2", "plays": ["KH KH", "3S 4S", "AH AH"]}
// @ID			askTrick
// @Router		/api/v1/referee/trick [post]
func askTrick(c echo.Context) error { return rule(c, (*ask.TrickQuestion).Answer) }

// @Summary	Which bid stands?
// @Tags		referee
// @Param		body	body		ask.BidsQuestion	true	"The question"
// @Success	200		{object}	ask.BidsAnswer	"The ruling"
// @x-example	{"levels": ["2"], "bids": [{"by": "Mei", "cards": "2S"}, {"by": "Jun", "cards": "2H 2H"}]}
// @ID			askBids
// @Router		/api/v1/referee/bids [post]
func askBids(c echo.Context) error { return rule(c, (*ask.BidsQuestion).Answer) }

// @Summary	What does this round come to?
// @Tags		referee
// @Param		body	body		ask.ScoreQuestion	true	"The question"
// @Success	200		{object}	ask.ScoreAnswer	"The ruling"
// @x-example	{"defense_points": 65, "last_trick": {"won_by": "defense", "stack_points": 5, "lead": "pair"}}
// @ID			askScore
// @Router		/api/v1/referee/score [post]
func askScore(c echo.Context) error { return rule(c, (*ask.ScoreQuestion).Answer) }

// @Summary	How do the cards rank?
// @Tags		referee
// @Param		body	body		ask.OrderQuestion	true	"The question"
// @Success	200		{object}	ask.OrderAnswer	"The ruling"
// @x-example	{"trump": "H", "level": "7"}
// @ID			askOrder
// @Router		/api/v1/referee/order [post]
func askOrder(c echo.Context) error { return rule(c, (*ask.OrderQuestion).Answer) }

// @Summary	Who is the partner?
// @Tags		referee
// @Param		body	body		ask.PartnerQuestion	true	"The question"
// @Success	200		{object}	ask.PartnerAnswer	"The ruling"
// @x-example	{"initiator": "Mei", "card": "AH", "which": "other", "plays": [{"by": "Mei", "cards": "AH"}, {"by": "Ana", "cards": "AH"}]}
// @ID			askPartner
// @Router		/api/v1/referee/partner [post]
func askPartner(c echo.Context) error { return rule(c, (*ask.PartnerQuestion).Answer) }
