package offline

import (
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/internal/table"
)

// QueuedRequest is a write on a game that a phone has yet to send.
type QueuedRequest struct {
	// Any text that tells it from the others.
	ID string `json:"id" example:"a1"`
	// Its HTTP method.
	Method string `json:"method" example:"POST"`
	// Its path under the game.
	Path string `json:"path" example:"/rounds"`
	// Its body, if it has one.
	Body jsontext.Value `json:"body,omitempty,omitzero" swaggertype:"object"`
	// When it was made.
	At time.Time `json:"at" format:"date-time"`
	// The game as its author saw it.
	Seen SeenView `json:"seen"`
}

func newRequest(method, path string, body any, at time.Time) (request QueuedRequest, err error) {
	request = QueuedRequest{Method: method, Path: path, At: at}
	if body != nil {
		request.Body, err = table.Encode(body)
	}
	return request, err
}

func roundPath(number int) string { return "/rounds/" + strconv.Itoa(number) }

// SeenView is how a game stood when a request was made.
type SeenView struct {
	// The game's version, which is a move's If-Match.
	Version int `json:"version" example:"4"`
	// The number of the round in progress.
	Round int `json:"round" example:"4"`
	// The version of that round, which is the If-Match of a write on its tracking.
	ProgressVersion int `json:"progress_version,omitempty" example:"7"`
	// How many of its plays had been tracked.
	Plays int `json:"plays,omitempty" example:"0"`
}

func (s state) seen() SeenView {
	p := s.progress()
	seen := SeenView{Version: s.game.State.Version(), Round: p.Number, ProgressVersion: p.Version}
	if p.Tracked != nil {
		seen.Plays = len(p.Tracked.Deal.Plays)
	}
	return seen
}

// routeOf is a request as the routes are listed, such as "PUT /rounds/N", with the number that stood for N.
func routeOf(method, path string) (route string, number int) {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		if n, err := strconv.Atoi(part); err == nil {
			parts[i], number = "N", n
		}
	}
	return method + " " + strings.Join(parts, "/"), number
}

// write is a request, read. One of its two parts is set.
type write struct {
	move *table.Move
	note table.Note
}

// writes reads each kind of request that can be queued, given its body and the number in its path.
var writes = map[string]func(body []byte, n int) (write, error){
	"POST /rounds":     moveFrom(func(r *table.RoundRequest, _ int) table.Move { return r.Record() }),
	"PUT /rounds/N":    moveFrom((*table.RoundRequest).Correct),
	"DELETE /rounds/N": moveFrom(func(_ *struct{}, n int) table.Move { return table.UndoRound(n) }),
	"POST /changes":    moveFrom(func(r *table.ChangeRequest, _ int) table.Move { return r.Change() }),
	"POST /insertions": moveFrom(func(r *table.InsertionRequest, _ int) table.Move { return r.Insert() }),
	"POST /removals":   moveFrom(func(r *table.RemovalRequest, _ int) table.Move { return r.Remove() }),
	"POST /undo":       moveFrom(func(*struct{}, int) table.Move { return table.Undo() }),
	"POST /redo":       moveFrom(func(*struct{}, int) table.Move { return table.Redo() }),
	"POST /finish":     moveFrom(func(*struct{}, int) table.Move { return table.Finish() }),
	"POST /reopen":     moveFrom(func(*struct{}, int) table.Move { return table.Reopen() }),

	"PATCH /progress":                noteFrom(func(r *table.ProgressRequest, _ int) table.Note { return r.Note }),
	"POST /tracking":                 noteFrom(func(r *table.TrackRequest, _ int) table.Note { return r.Note }),
	"DELETE /tracking":               noteFrom(func(*struct{}, int) table.Note { return table.StopTracking }),
	"POST /tracking/plays":           noteFrom(func(r *table.PlayRequest, _ int) table.Note { return r.Note }),
	"PUT /tracking/plays/N":          noteFrom((*table.PlayCorrectionRequest).On),
	"DELETE /tracking/plays/N":       noteFrom(func(_ *struct{}, n int) table.Note { return table.TakeBackPlay(n) }),
	"DELETE /tracking/plays/N/split": noteFrom(func(_ *struct{}, n int) table.Note { return table.UndoSplit(n) }),
	"PUT /tracking/plays/N/decision": noteFrom((*table.DecisionRequest).On),
}

func moveFrom[Request any](move func(*Request, int) table.Move) func([]byte, int) (write, error) {
	return func(body []byte, n int) (write, error) {
		request, err := decoded[Request](body)
		return write{move: new(move(request, n))}, err
	}
}

func noteFrom[Request any](note func(*Request, int) table.Note) func([]byte, int) (write, error) {
	return func(body []byte, n int) (write, error) {
		request, err := decoded[Request](body)
		return write{note: note(request, n)}, err
	}
}

// decoded reads a body. Only a route that takes none may leave it out.
func decoded[Request any](body []byte) (*Request, error) {
	request := new(Request)
	if _, none := any(request).(*struct{}); none && (len(body) == 0 || string(body) == "null") {
		return request, nil
	}
	return request, table.Decode(body, request)
}

func errNoRoute(path string) error {
	return refusal.New(refusal.NotFound, "", "route.none", refusal.Args{"value": path})
}

func (r *QueuedRequest) route() string {
	route, _ := routeOf(r.Method, r.Path)
	return route
}

// isNote reports whether the request is about the round in progress, and leaves the log alone.
func (r *QueuedRequest) isNote() bool { return r.Path == "/progress" || r.isTracking() }

func (r *QueuedRequest) isTracking() bool { return strings.HasPrefix(r.Path, "/tracking") }

func (r *QueuedRequest) isAgain() bool { return r.Method == "POST" && r.Path == "/again" }

// apply returns the state after a request, or the same state with its refusal. The event is zero unless the log grew.
func (s state) apply(r *QueuedRequest) (state, game.Event, error) {
	if r.isAgain() {
		return s.leave(r)
	}
	route, n := routeOf(r.Method, r.Path)
	read, known := writes[route]
	if !known {
		return s, game.Event{}, errNoRoute(r.Path)
	}
	w, err := read(r.Body, n)
	if err != nil {
		return s, game.Event{}, err
	}
	if w.move != nil {
		var event game.Event
		s.game, event, err = s.move(*w.move, r.At.UTC())
		return s, event, err
	}
	p, err := s.progress().With(w.note)
	if err == nil {
		s.stored, s.progressVersion = p.Progress, p.Version
	}
	return s, game.Event{}, err
}

// leave is what starting the next game does to this one.
func (s state) leave(r *QueuedRequest) (state, game.Event, error) {
	request, first, _, err := s.next(r.Body, r.At.UTC())
	if err != nil {
		return s, game.Event{}, err
	}
	stopped, event, err := s.game.Apply(table.Finish(), game.Progress{}, r.At.UTC())
	if err != nil {
		return s, event, err
	}
	s.game, s.sequel = new(*stopped), request.ID
	if first.Start.CarriesOn() {
		s.game.ContinuedIn = request.ID
	}
	return s, event, nil
}

// next decides on the first event of the game that a POST /again begins.
func (s state) next(body []byte, now time.Time) (request *table.AgainRequest, first game.Event, names game.Names, err error) {
	if request, err = decoded[table.AgainRequest](body); err != nil {
		return nil, first, nil, err
	}
	if s.sequel != "" {
		return nil, first, nil, refusal.New(refusal.Conflict, "", "game.has_sequel", refusal.Args{"id": s.sequel})
	}
	first, names, err = request.Begin(s.game, now)
	return request, first, names, err
}
