package policy

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/goalhost/goalhost/policies"
)

// inputSchemas holds the published schema of `input`, for the type checker.
func inputSchemas() (*ast.SchemaSet, error) {
	var schema any
	if err := json.Unmarshal([]byte(policies.InputSchema), &schema); err != nil {
		return nil, err
	}
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, schema)
	return schemas, nil
}

// shape is the same schema, or a part of it, for the checks that the type checker does not make.
type shape struct {
	Type        string            `json:"type"`
	Enum        []string          `json:"enum"`
	Properties  map[string]*shape `json:"properties"`
	Items       *shape            `json:"items"`
	Ref         string            `json:"$ref"`
	Definitions map[string]*shape `json:"definitions"`
}

func inputShape() (*shape, error) {
	root := &shape{}
	if err := json.Unmarshal([]byte(policies.InputSchema), root); err != nil {
		return nil, err
	}
	root.resolve(root.Definitions)
	return root, nil
}

func (s *shape) resolve(definitions map[string]*shape) {
	if name, ok := strings.CutPrefix(s.Ref, "#/definitions/"); ok {
		*s = *definitions[name]
	}
	for _, field := range s.Properties {
		field.resolve(definitions)
	}
	if s.Items != nil {
		s.Items.resolve(definitions)
	}
}

func (s *shape) allows(value string) bool { return s.Enum == nil || slices.Contains(s.Enum, value) }
