// Package problem maps refusals to HTTP, in one table that the spec lists too.
package problem

import (
	"net/http"

	"tractor/engine/refusal"
	"tractor/internal/service"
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
	Internal         refusal.Code = "internal_error"
)

// Kind is one code, its status and its meaning.
type Kind struct {
	Code    refusal.Code
	Status  int
	Meaning string
}

// Kinds is every code that the API answers with.
var Kinds = []Kind{
	{MalformedJSON, http.StatusBadRequest, "The body is not one JSON object."},
	{service.Unauthorized, http.StatusUnauthorized, "The key is missing, unknown or revoked."},
	{service.Forbidden, http.StatusForbidden, "The key's role is too low."},
	{SecretRequired, http.StatusForbidden, "This server opens a new group only for its secret, in Tractor-Secret."},
	{refusal.NotFound, http.StatusNotFound, "No such thing exists in the key's group."},
	{MethodNotAllowed, http.StatusMethodNotAllowed, "The route does not take this method."},
	{Timeout, http.StatusRequestTimeout, "The body did not arrive whole and in time."},
	{refusal.WrongRound, http.StatusConflict, "The round is not the next one."},
	{refusal.GameFinished, http.StatusConflict, "The game is over."},
	{refusal.EndReached, http.StatusConflict, "An agreed end holds, so the game cannot be reopened."},
	{refusal.CannotUndo, http.StatusConflict, "That is not the last thing entered."},
	{refusal.OutOfTurn, http.StatusConflict, "It is another player's turn."},
	{refusal.Conflict, http.StatusConflict, "The request is at odds with the state in some other way."},
	{refusal.LimitReached, http.StatusConflict, "A game or a group is full."},
	{service.StaleVersion, http.StatusPreconditionFailed, "If-Match is not the current version."},
	{TooLarge, http.StatusRequestEntityTooLarge, "The body is over the limit."},
	{WrongMediaType, http.StatusUnsupportedMediaType, "The Content-Type is not one that the route takes."},
	{UnknownField, http.StatusUnprocessableEntity, "The request has a field that does not exist."},
	{WrongType, http.StatusUnprocessableEntity, "A field has the wrong JSON type."},
	{refusal.MissingField, http.StatusUnprocessableEntity, "A required field is absent or null."},
	{refusal.InvalidValue, http.StatusUnprocessableEntity, "A value is out of range or does not fit the rest."},
	{refusal.UnknownPlayer, http.StatusUnprocessableEntity, "Nobody at the table has that name or id."},
	{refusal.UnreadableCard, http.StatusUnprocessableEntity, "A card cannot be read."},
	{refusal.Impossible, http.StatusUnprocessableEntity, "These cards cannot arise, as with a third copy."},
	{service.KeyReused, http.StatusUnprocessableEntity, "The Idempotency-Key was sent before with another request."},
	{service.VersionRequired, http.StatusPreconditionRequired, "This write needs If-Match."},
	{RateLimited, http.StatusTooManyRequests, "The client is too fast; see Retry-After."},
	{service.TooManyStreams, http.StatusTooManyRequests, "The group or the server has too many live streams."},
	{Internal, http.StatusInternalServerError, "The server failed."},
	{service.Unavailable, http.StatusServiceUnavailable, "The database cannot be used just now. Retry with the same Idempotency-Key."},
	{service.DiskFull, http.StatusInsufficientStorage, "The server's disk is full. Retry once there is room."},
}

// Status is the HTTP status of a code.
func Status(code refusal.Code) int {
	for _, kind := range Kinds {
		if kind.Code == code {
			return kind.Status
		}
	}
	return http.StatusInternalServerError
}
