package service

import (
	"context"

	"tractor/internal/store"
	"tractor/models"
)

const (
	// gamesOfANight is the most games that a night lists.
	gamesOfANight = 200
	// rowsOfAPage ends a page of nights early. A hundred nights of six friends stay within it.
	rowsOfAPage = 3000
)

// Session is one night.
type Session struct {
	models.Session
	// Games is the latest of its GameCount games, oldest first.
	Games     []Brief
	GameCount int
	Standings
}

// Session returns one of the caller's nights.
func (s *Service) Session(ctx context.Context, caller Caller, id string) (Session, error) {
	return readHistory(ctx, s, caller, func(h *history) (Session, error) {
		record, err := h.Session(h.groupID, id)
		if record, err = found(record, err, id); err != nil {
			return Session{}, err
		}
		return h.night(*record)
	})
}

func (h *history) night(record models.Session) (night Session, err error) {
	night.Session = record
	night.Standings, err = h.addUp(Scope{SessionID: record.ID}, func(g *pastGame) {
		night.GameCount++
		if night.Games = append(night.Games, g.brief()); len(night.Games) > gamesOfANight {
			night.Games = night.Games[1:]
		}
	})
	return night, err
}

// Page asks for a page of history.
type Page struct {
	// Scope gives the dates.
	Scope    Scope
	MemberID string
	// Before is the id of the last session of the page before, or empty.
	Before string
	Size   int
}

// Sessions returns a page of nights, newest first, and whether there are older ones. Large nights make a shorter page.
func (s *Service) Sessions(ctx context.Context, caller Caller, page Page) (sessions []Session, more bool, err error) {
	sessions, err = readHistory(ctx, s, caller, func(h *history) (nights []Session, err error) {
		records, err := h.page(page)
		for rows := 0; err == nil && len(nights) < min(len(records), page.Size) && rows < rowsOfAPage; {
			var night Session
			night, err = h.night(records[len(nights)])
			nights = append(nights, night)
			rows += len(night.Games) + len(night.Players) + len(night.Teams) + len(night.Pairs)
		}
		more = len(nights) < len(records)
		return nights, err
	})
	return sessions, more, err
}

// page reads one session more than is asked for, to tell whether there are more.
func (h *history) page(page Page) (sessions []models.Session, err error) {
	wanted := store.Page{From: page.Scope.From, Until: page.Scope.Until, MemberID: page.MemberID, Size: page.Size + 1}
	if page.MemberID != "" {
		if _, err := memberByID(h.roster, "member", page.MemberID); err != nil {
			return nil, err
		}
	}
	if page.Before != "" {
		if wanted.Before, err = h.Session(h.groupID, page.Before); err != nil {
			return nil, err
		} else if wanted.Before == nil {
			return nil, notFound("before", page.Before)
		}
	}
	return h.Sessions(h.groupID, wanted)
}
