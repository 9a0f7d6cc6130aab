package plugin

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/goalhost/goalhost/sdk"
)

var update = flag.Bool("update", false, "write the protocol's schema, reference and golden responses anew")

const protocolDir = "../../docs/protocol"

// house is the module that the golden files talk to.
var house = sdk.Module{
	sdk.Gate("small-change", "few files change", func(_ context.Context, req *sdk.Request, c smallChange) (sdk.Result, error) {
		over := len(req.Facts.Changes) - c.MaxFiles
		return sdk.Fail("%d files changed, and the limit is %d", len(req.Facts.Changes), c.MaxFiles).
			WithDetail(req.Facts.Changes[c.MaxFiles].Path).WithMeasure(float64(over)).WithFix("Split the change."), nil
	}),
	sdk.Check("node", "Node is installed", func(_ context.Context, req *sdk.Request, _ struct{}) (sdk.Result, error) {
		return sdk.Pass("Node is %s", strings.TrimSpace(req.Run.Output)), nil
	}).With(sdk.Traits{NeedsRun: true}),
	sdk.Policy("changelog", "the work is in the changelog", func(_ context.Context, req *sdk.Request, _ struct{}) (v sdk.Verdict, _ error) {
		if !slices.Contains(req.Input.Changes, "CHANGELOG.md") {
			v.KeepGoing = []string{"Add a changelog entry."}
		}
		return v, nil
	}),
}

type smallChange struct {
	MaxFiles int `json:"max_files"`
}

func TestProtocolSchemas(t *testing.T) {
	golden(t, filepath.Join(protocolDir, "request.schema.json"), indented(t, schemaOf[sdk.Request](t)))
	golden(t, filepath.Join(protocolDir, "response.schema.json"), indented(t, schemaOf[sdk.Response](t)))
}

func TestProtocolGoldenFiles(t *testing.T) {
	for _, name := range []string{"describe", "gate", "preflight", "policy", "error"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(protocolDir, name+".request.json")
			request, err := os.ReadFile(path)
			must(t, err)
			var req sdk.Request
			dec := json.NewDecoder(bytes.NewReader(request))
			dec.DisallowUnknownFields()
			must(t, dec.Decode(&req))
			request, response := indented(t, req), indented(t, house.Answer(t.Context(), &req))
			golden(t, path, request)
			golden(t, filepath.Join(protocolDir, name+".response.json"), response)
			validate(t, schemaOf[sdk.Request](t), request)
			validate(t, schemaOf[sdk.Response](t), response)
			if _, err := readReply(req.Op, response); (err != nil) != (name == "error") {
				t.Errorf("the host reads the response with error %v", err)
			}
		})
	}
}

func TestSDKImportsOnlyTheStandardLibrary(t *testing.T) {
	cmd := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", ".", "./sdktest", "./projectfs", "./serve")
	cmd.Dir, cmd.Env = "../../sdk", append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := cmd.CombinedOutput(); err != nil || len(output) > 0 {
		t.Errorf("go list: %v\n%s", err, output)
	}
}

func schemaOf[T any](t *testing.T) *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[sdk.Op]():          {Enum: []any{sdk.OpDescribe, sdk.OpGate, sdk.OpPreflight, sdk.OpPolicy}},
		reflect.TypeFor[sdk.Status]():      {Enum: []any{sdk.StatusPass, sdk.StatusFail, sdk.StatusWarn, sdk.StatusBlocked}},
	}})
	must(t, err)
	schema.Schema = "https://json-schema.org/draft/2020-12/schema"
	schema.Title = "goalhost plugin " + strings.ToLower(reflect.TypeFor[T]().Name())
	return schema
}

func validate(t *testing.T, schema *jsonschema.Schema, document []byte) {
	t.Helper()
	resolved, err := schema.Resolve(nil)
	must(t, err)
	var value any
	must(t, json.Unmarshal(document, &value))
	must(t, resolved.Validate(value))
}

func indented(t *testing.T, v any) []byte {
	data, err := json.MarshalIndent(v, "", "  ")
	must(t, err)
	return append(data, '\n')
}

func golden(t *testing.T, path string, want []byte) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(path, want, 0o644))
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
		t.Errorf("%s is out of date; run `go test ./host/plugin -run Protocol -update` and review the change", path)
	}
}
