package main

import (
	"path"

	"github.com/getkin/kin-openapi/openapi3"
)

// allowNull rewrites each nullable schema within this one so that a strict validator accepts null.
// In OpenAPI 3.0, nullable widens only the type beside it: an enum or a referenced schema still refuses null.
func allowNull(ref *openapi3.SchemaRef, named openapi3.Schemas) {
	if ref == nil || ref.Ref != "" {
		return
	}
	schema := ref.Value
	for _, property := range schema.Properties {
		allowNull(property, named)
	}
	allowNull(schema.Items, named)
	allowNull(schema.AdditionalProperties.Schema, named)

	switch {
	case !schema.Nullable:
	case len(schema.AllOf) == 1:
		target := schema.AllOf[0]
		onlyNull := &openapi3.Schema{Type: named[path.Base(target.Ref)].Value.Type, Nullable: true, Enum: []any{nil}}
		schema.AnyOf, schema.AllOf, schema.Nullable = openapi3.SchemaRefs{target, onlyNull.NewRef()}, nil, false
	case len(schema.Enum) > 0:
		schema.Enum = append(schema.Enum, nil)
	}
}
