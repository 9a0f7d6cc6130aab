package setup

import (
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

// layer is one settings file. It is empty if the file is absent or dropped.
type layer struct {
	*settings.Document
	path  string
	scope Scope
}

type layers []layer

// lookup returns the winning value of a key, and the layer that it is in.
func (all layers) lookup(key ...string) (gjson.Result, layer) {
	for _, l := range all {
		if value := l.Get(key...); value.Exists() {
			return value, l
		}
	}
	return gjson.Result{}, layer{}
}

// at returns the layers of one scope.
func (all layers) at(scope Scope) layers {
	return slices.DeleteFunc(slices.Clone(all), func(l layer) bool { return l.scope != scope })
}

// read is for files whose faults are not goalhost's to report.
func (v *survey) read(path string, syntax settings.Syntax) (*settings.Document, error) {
	content, err := v.pending.Read(path)
	if err != nil || !content.Exists {
		return &settings.Document{}, err
	}
	doc, err := settings.Parse(content.Text, syntax)
	if err != nil {
		return &settings.Document{}, err
	}
	return doc, nil
}

// load reads one of the agent's settings files, and records it if the agent would drop it.
func (v *survey) load(path string, scope Scope) layer {
	doc, err := v.read(path, v.client.syntax)
	if err == nil && v.client.validate != nil {
		err = v.client.validate(doc)
	}
	if err != nil {
		v.drop(path, err)
		doc = &settings.Document{}
	}
	return layer{doc, path, scope}
}

func (v *survey) drop(path string, err error) {
	dropped := sdk.DroppedFile{Source: path, Problem: err.Error()}
	if syntax, ok := errors.AsType[*settings.SyntaxError](err); ok {
		dropped.Line, dropped.Problem = syntax.Line, syntax.Problem
	}
	v.facts.DroppedFiles = append(v.facts.DroppedFiles, dropped)
}

// addLayer loads a file below those so far. In the home folder, a project's file is the user's.
func (v *survey) addLayer(path string, scope Scope) {
	if scope == ProjectScope && path == v.hooksFile(v.client, UserScope) {
		return
	}
	if !slices.ContainsFunc(v.layers, func(l layer) bool { return l.path == path }) {
		v.layers = append(v.layers, v.load(path, scope))
	}
}
