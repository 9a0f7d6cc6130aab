package layer_test

import (
	"encoding/json"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

func TestTheSchemaAgreesWithTheDecoder(t *testing.T) {
	var schema jsonschema.Schema
	recode(t, layer.Schema(), &schema)
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for source, valid := range map[string]bool{
		"presets = ['go']\nset.go.dir = 'a'\nlimits = { max_iterations = 30, deadline = '1h30m' }": true,
		"gates = [{ name = 'a', run = 'x', required = false, env.A = 1, with.any = [1] }]":         true,
		"plugins.a.wasm = 'a.wasm'\nresources.ports = [80]\njudge.model = 'm'\ndata.x.y = 1":       true,
		"limit.deadline = '1h'":               false,
		"limits.deadline = 60":                false,
		"limits.deadline = '60'":              false,
		"limits.max_iterations = 0":           false,
		"on_blocked_item = 'skip'":            false,
		"gates = [{ name = 'a', cmd = 'x' }]": false,
	} {
		doc, err := strict.Parse("config.toml", source)
		if err != nil {
			t.Fatal(err)
		}
		var asJSON any
		recode(t, doc.Values, &asJSON)
		if bySchema, byDecoder := resolved.Validate(asJSON), doc.Decode(new(layer.File)); (bySchema == nil) != valid || (byDecoder == nil) != valid {
			t.Errorf("%s\nthe schema says %v, and the decoder %v", source, bySchema, byDecoder)
		}
	}
}

func recode(t *testing.T, from, to any) {
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, to)
	}
	if err != nil {
		t.Fatal(err)
	}
}
