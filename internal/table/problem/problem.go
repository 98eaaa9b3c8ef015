// Package problem turns refusals into answers, by one table that the spec lists too.
// It does not import net/http, which would double the size of the phone's engine.
package problem

import (
	"tractor/engine/explain"
	"tractor/engine/refusal"
)

// The codes that only HTTP gives rise to.
const (
	MalformedJSON    refusal.Code = "malformed_json"
	UnknownField     refusal.Code = "unknown_field"
	WrongType        refusal.Code = "wrong_type"
	MethodNotAllowed refusal.Code = "method_not_allowed"
	Timeout          refusal.Code = "request_timeout"
	TooLarge         refusal.Code = "too_large"
	WrongMediaType   refusal.Code = "unsupported_media_type"
	RateLimited      refusal.Code = "rate_limited"
	SecretRequired   refusal.Code = "secret_required"
	ForeignOrigin    refusal.Code = "origin_not_allowed"
	Internal         refusal.Code = "internal_error"
)

// The codes that the service refuses with, beside the engine's.
const (
	Unauthorized    refusal.Code = "unauthorized"
	Forbidden       refusal.Code = "forbidden"
	MatchClosed     refusal.Code = "match_closed"
	StaleVersion    refusal.Code = "stale_version"
	VersionRequired refusal.Code = "version_required"
	KeyReused       refusal.Code = "idempotency_key_reused"
	TooManyStreams  refusal.Code = "too_many_streams"
	Unavailable     refusal.Code = "storage_unavailable"
	DiskFull        refusal.Code = "disk_full"
)

// Kind is one code, its status and its meaning.
type Kind struct {
	Code    refusal.Code
	Status  int
	Meaning string
}

// Kinds is every code that the API answers with.
var Kinds = []Kind{
	{MalformedJSON, 400, "The body is not one JSON object."},
	{Unauthorized, 401, "The key is missing, unknown or revoked."},
	{Forbidden, 403, "The key's role is too low."},
	{MatchClosed, 403, "The match is no longer its table's to score. Late entries can be handed to the organiser."},
	{SecretRequired, 403, "This server opens a new group only for its secret, in Tractor-Secret."},
	{ForeignOrigin, 403, "A page of another origin may open a group only if the server allows that origin."},
	{refusal.NotFound, 404, "No such thing exists in the key's group."},
	{MethodNotAllowed, 405, "The route does not take this method."},
	{Timeout, 408, "The body did not arrive whole and in time."},
	{refusal.WrongRound, 409, "The round is not the next one."},
	{refusal.GameFinished, 409, "The game is over."},
	{refusal.EndReached, 409, "An agreed end holds, so the game cannot be reopened."},
	{refusal.CannotUndo, 409, "That is not the last thing entered."},
	{refusal.OutOfTurn, 409, "It is another player's turn."},
	{refusal.Conflict, 409, "The request is at odds with the state in some other way."},
	{refusal.LimitReached, 409, "A game or a group is full."},
	{StaleVersion, 412, "If-Match is not the current version."},
	{TooLarge, 413, "The body is over the limit."},
	{WrongMediaType, 415, "The Content-Type is not one that the route takes."},
	{UnknownField, 422, "The request has a field or a query parameter that does not exist."},
	{WrongType, 422, "A field has the wrong JSON type."},
	{refusal.MissingField, 422, "A required field is absent or null."},
	{refusal.InvalidValue, 422, "A value is out of range or does not fit the rest."},
	{refusal.UnknownPlayer, 422, "Nobody at the table has that name or id."},
	{refusal.UnreadableCard, 422, "A card cannot be read."},
	{refusal.Impossible, 422, "These cards cannot arise, as with more copies of one than there are decks."},
	{KeyReused, 422, "The Idempotency-Key was sent before with another request."},
	{VersionRequired, 428, "This write needs If-Match."},
	{RateLimited, 429, "The client is too fast; see Retry-After."},
	{TooManyStreams, 429, "The group or the server has too many live streams."},
	{Internal, 500, "The server failed."},
	{Unavailable, 503, "The database cannot be used just now. Retry with the same Idempotency-Key."},
	{DiskFull, 507, "The server's disk is full. Retry once there is room."},
}

// Status is the HTTP status of a code.
func Status(code refusal.Code) int {
	for _, kind := range Kinds {
		if kind.Code == code {
			return kind.Status
		}
	}
	return 500
}

// Details is a refusal, in the form of RFC 9457.
type Details struct {
	// The status in words.
	Title string `json:"title" example:"Unprocessable Entity"`
	// The HTTP status.
	Status int `json:"status" example:"422"`
	// The stable kind of the problem.
	Code string `json:"code" example:"invalid_value"`
	// The field, header or parameter at fault, where there is one.
	Field string `json:"field,omitempty" example:"defense_points"`
	// The field, the value and what would be right, in the language asked for.
	Detail string `json:"detail" example:"defense_points: 42 is not a multiple of 5. Did you mean 40 or 45?"`
}

// Of words a refusal.
func Of(refused *refusal.Error, l explain.Language) Details {
	status := Status(refused.Code)
	return Details{Title: titles[status], Status: status, Code: string(refused.Code), Field: refused.Field, Detail: l.Refusal(refused)}
}

var titles = map[int]string{
	400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed", 408: "Request Timeout",
	409: "Conflict", 412: "Precondition Failed", 413: "Request Entity Too Large", 415: "Unsupported Media Type",
	422: "Unprocessable Entity", 428: "Precondition Required", 429: "Too Many Requests", 500: "Internal Server Error",
	503: "Service Unavailable", 507: "Insufficient Storage",
}
