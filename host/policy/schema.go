package policy

import (
	"encoding/json"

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
