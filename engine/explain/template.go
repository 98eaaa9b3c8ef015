package explain

import (
	"fmt"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n/template"
)

// blanks is a message cut at its {.name} blanks: text, name, text, and so on.
// Messages need nothing more, and text/template would be a large part of the cost of a ruling.
type blanks []string

type blanksParser struct{}

func (blanksParser) Cacheable() bool { return true }

func (blanksParser) Parse(source, _, _ string) (template.ParsedTemplate, error) {
	pieces := strings.Split(source, "{.")
	parts := blanks{pieces[0]}
	for _, piece := range pieces[1:] {
		name, text, _ := strings.Cut(piece, "}")
		parts = append(parts, name, text)
	}
	return parts, nil
}

// filling is the values for a message's blanks. Only those that it mentions get worded.
type filling struct {
	l      Language
	values args
}

func (b blanks) Execute(data any) (string, error) {
	with, _ := data.(filling)
	var text strings.Builder
	text.Grow(128)
	for i, part := range b {
		if i%2 == 1 {
			value, given := with.values[part]
			if !given {
				return "", fmt.Errorf("no value for %s", part)
			}
			part = with.l.argument(part, value)
		}
		text.WriteString(part)
	}
	return text.String(), nil
}
