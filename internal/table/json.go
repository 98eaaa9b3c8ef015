package table

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tractor/engine/refusal"
	"tractor/internal/table/problem"
)

// A problem may quote a broken header, so bad UTF-8 is replaced instead of failing the answer.
var leniently = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

// Encode writes an answer.
func Encode(view any) ([]byte, error) {
	body, err := json.Marshal(view, leniently)
	return append(body, '\n'), err
}

var strictly = json.RejectUnknownMembers(true)

// Decode reads a request strictly. It fails only with a refusal.
func Decode(body []byte, into any) error {
	// Windows tools begin a UTF-8 file with a byte order mark.
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if jsontext.Value(body).Kind() != '{' {
		return refusal.New(problem.MalformedJSON, "", "body.not_object", nil)
	}
	err := json.Unmarshal(body, into, strictly)
	if err == nil {
		return nil
	}
	// Broken syntax further on outranks a bad field before it.
	if err := json.Unmarshal(body, new(jsontext.Value)); err != nil {
		return malformed(err)
	}
	if bad, ok := errors.AsType[*json.SemanticError](err); ok {
		return badField(body, bad)
	}
	return malformed(err)
}

func malformed(err error) error {
	args := refusal.Args{"offset": 0, "cause": err.Error()}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		args["offset"], args["cause"] = int(syntax.ByteOffset), syntax.Err.Error()
		if errors.Is(err, jsontext.ErrDuplicateName) {
			args["cause"] = syntax.Err.Error() + " " + syntax.JSONPointer.LastToken()
		}
	}
	return refusal.New(problem.MalformedJSON, "", "body.syntax", args)
}
