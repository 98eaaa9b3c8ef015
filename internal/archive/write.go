package archive

import (
	"io"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Export is a Group whose games are fetched as they are written, so that it is never in memory whole.
type Export struct {
	// Head is all but the games.
	Head  *Group
	Games iter.Seq2[Game, error]
}

// Write writes the archive as JSON.
func (e *Export) Write(to io.Writer, options ...json.Options) error {
	games := json.MarshalToFunc(func(out *jsontext.Encoder, _ []Game) error {
		if err := out.WriteToken(jsontext.BeginArray); err != nil {
			return err
		}
		for g, err := range e.Games {
			if err == nil {
				err = json.MarshalEncode(out, &g)
			}
			if err != nil {
				return err
			}
		}
		return out.WriteToken(jsontext.EndArray)
	})
	if err := json.MarshalWrite(to, e.Head, append(options, json.Deterministic(true), json.WithMarshalers(games))...); err != nil {
		return err
	}
	_, err := io.WriteString(to, "\n")
	return err
}
