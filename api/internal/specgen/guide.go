package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"sigs.k8s.io/yaml"
)

//go:embed tags.yaml
var tags []byte

// answers has the server's own answers, by operation. `go test ./api -run ExampleAnswers -examples` writes it.
//
//go:embed answers.json
var answers []byte

// addGuide adds what helps a reader, and no annotation holds: the tags' descriptions and the example answers.
func addGuide(doc *openapi3.T) error {
	if err := yaml.Unmarshal(tags, &doc.Tags); err != nil {
		return fmt.Errorf("tags.yaml: %w", err)
	}
	var examples map[string]any
	if err := json.Unmarshal(answers, &examples); err != nil {
		return fmt.Errorf("answers.json: %w", err)
	}
	for _, item := range doc.Paths.Map() {
		for _, operation := range item.Operations() {
			for status, response := range operation.Responses.Map() {
				name := operation.OperationID + " " + status
				if example, ok := examples[name]; ok {
					response.Value.Content[mediaJSON].Example = example
					delete(examples, name)
				}
			}
		}
	}
	if len(examples) > 0 {
		return fmt.Errorf("answers.json: the spec has no %s", strings.Join(slices.Sorted(maps.Keys(examples)), ", "))
	}
	return nil
}
