package main_test

import (
	"path"
	"strconv"

	"tractor/engine/game"
	"tractor/internal/reconcile"
	"tractor/internal/table"
)

// movesOf works out what each move in a queue did on its phone, by id. It uses nothing of the code that reconciles.
func movesOf(snapshot reconcile.Snapshot, queue []reconcile.QueuedRequest) map[string]played {
	g := must(table.Replay(table.Filing{}, snapshot.Events, snapshot.Names, make([]string, game.MaxPlayers)))
	stored, moves := snapshot.Progress, map[string]played{}
	for _, r := range queue {
		n, _ := strconv.Atoi(path.Base(r.Path))
		route := routeOf(request{method: r.Method, path: r.Path})
		if isNote(r) {
			stored = must(g.Progress(stored, 0).With(noteOf(route, n, r.Body))).Progress
			continue
		}
		next, event, err := g.Apply(moveOf(route, n, r.Body), g.Progress(stored, 0).Progress, r.At)
		moves[r.ID], g = played{event, g.Names}, must(next, err)
	}
	return moves
}

func moveOf(route string, n int, body []byte) table.Move {
	switch route {
	case "POST /rounds":
		return new(strictly[table.RoundRequest](body)).Record()
	case "PUT /rounds/{n}":
		return strictly[table.RoundRequest](body).Correct(n)
	case "POST /insertions":
		return new(strictly[table.InsertionRequest](body)).Insert()
	case "POST /removals":
		return new(strictly[table.RemovalRequest](body)).Remove()
	case "POST /changes":
		return new(strictly[table.ChangeRequest](body)).Change()
	case "POST /undo", "DELETE /rounds/{n}":
		return table.Undo()
	case "POST /redo":
		return table.Redo()
	case "POST /reopen":
		return table.Reopen()
	}
	return table.Finish()
}

func noteOf(route string, n int, body []byte) table.Note {
	switch route {
	case "PATCH /progress":
		return new(strictly[table.ProgressRequest](body)).Note
	case "POST /tracking":
		return new(strictly[table.TrackRequest](body)).Note
	case "POST /tracking/plays":
		return new(strictly[table.PlayRequest](body)).Note
	case "PUT /tracking/plays/{n}":
		return new(strictly[table.PlayCorrectionRequest](body)).On(n)
	case "DELETE /tracking/plays/{n}":
		return table.TakeBackPlay(n)
	}
	return table.StopTracking
}
