package policy

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/policies"
	"github.com/goalhost/goalhost/sdk"
)

func TestBuiltinPolicy(t *testing.T) {
	files, tests, err := layer.Rego(os.DirFS("../../policies/builtin"), "builtin")
	if err != nil {
		t.Fatal(err)
	}
	results, err := runTests(t.Context(), slices.Concat(files, tests), nil)
	if err != nil || len(results) == 0 {
		t.Fatalf("ran %d tests: %v", len(results), err)
	}
	if err := Failures(results); err != nil {
		t.Error(err)
	}
}

func TestSkippedStagesChangeNothing(t *testing.T) {
	for _, sources := range [][]string{{policies.Wait}, {policies.Decision}, {policies.Decision, policies.Explanation}} {
		var files []goal.RegoFile
		for _, source := range sources {
			files = append(files, goal.RegoFile{Name: "built-in", Source: source})
		}
		thorough, err := compile(newCompiler().WithStrict(true), files, nil)
		if err != nil {
			t.Fatal(err)
		}
		quick, err := compileBuiltin(sources...)
		if err != nil {
			t.Fatal(err)
		}
		for key, module := range thorough.compiler.Modules {
			lines := strings.NewReplacer("; ", "\n").Replace
			if diff := udiff.Unified("thorough", "quick", lines(module.String()), lines(quick.compiler.Modules[key].String())); diff != "" {
				t.Errorf("write each body in the order in which it is evaluated:\n%s", diff)
			}
		}
	}
}

// schemaNode is as much of JSON Schema as the input's schema uses.
type schemaNode struct {
	Type        string
	Ref         string `json:"$ref"`
	Items       *schemaNode
	Required    []string
	Properties  map[string]*schemaNode
	Definitions map[string]*schemaNode
}

func TestSchemaMatchesTheInput(t *testing.T) {
	var root schemaNode
	if err := json.Unmarshal([]byte(policies.InputSchema), &root); err != nil {
		t.Fatal(err)
	}
	names := map[reflect.Kind]string{
		reflect.Struct: "object", reflect.Slice: "array", reflect.String: "string",
		reflect.Int: "integer", reflect.Float64: "number", reflect.Bool: "boolean",
	}
	var compare func(string, reflect.Type, *schemaNode)
	compare = func(path string, typ reflect.Type, node *schemaNode) {
		if node != nil && node.Ref != "" {
			node = root.Definitions[strings.TrimPrefix(node.Ref, "#/definitions/")]
		}
		if typ.Kind() == reflect.Pointer {
			typ = typ.Elem()
		}
		switch {
		case node == nil || node.Type != names[typ.Kind()]:
			t.Errorf("the schema does not have %s as %s", path, names[typ.Kind()])
		case typ.Kind() == reflect.Slice:
			compare(path+"[]", typ.Elem(), node.Items)
		case typ.Kind() == reflect.Struct:
			if typ.NumField() != len(node.Properties) {
				t.Errorf("%s has %d fields, and %d in the schema", path, typ.NumField(), len(node.Properties))
			}
			for field := range typ.Fields() {
				name, _, optional := strings.Cut(field.Tag.Get("json"), ",")
				if optional == slices.Contains(node.Required, name) {
					t.Errorf("the schema is wrong about whether %s.%s is required", path, name)
				}
				compare(path+"."+name, field.Type, node.Properties[name])
			}
		}
	}
	compare("input", reflect.TypeFor[sdk.PolicyInput](), &root)
}
