package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/knadh/koanf/v2"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
)

const maxEntries = 1000

// catalog merges one of the lists [[gates]], [[preflight]] and [[policies]] by name.
type catalog struct {
	key     string
	entries []*entry
}

// entry is one name of a catalog, as the layers so far have it.
type entry struct {
	layer.Gate
	values *koanf.Koanf
	origin string
	// projectsOwn says that only the project's files define it, so that --verify stands in for it.
	projectsOwn bool
	// preset is the preset that defined it, if one did, and presetGate how.
	preset     string
	presetGate layer.Gate
	// doc and path are where it was last written.
	doc  strict.Doc
	path strict.Path
}

func (e *entry) enabled() bool { return e.Enabled == nil || *e.Enabled }

func (e *entry) errorf(key, format string, args ...any) error {
	return e.doc.Errorf(e.path.Add(key), format, args...)
}

func (c *catalog) find(name string) *entry {
	i := slices.IndexFunc(c.entries, func(e *entry) bool { return strings.EqualFold(e.ID(), name) })
	if i < 0 {
		return nil
	}
	return c.entries[i]
}

func (c *catalog) names() []string {
	var names []string
	for _, e := range c.entries {
		names = append(names, e.ID())
	}
	return names
}

// add merges a layer's entries. One with `run` or `type` replaces its
// namesake whole, so that it inherits nothing that weakens it; any other adjusts it.
func (c *catalog) add(s source, gates []layer.Gate) error {
	if len(gates) > maxEntries {
		return fmt.Errorf("%s has over %d [[%s]]; remove some", s.Name, maxEntries, c.key)
	}
	for i, g := range gates {
		path := strict.Path{c.key, i}
		if slices.ContainsFunc(gates[:i], func(other layer.Gate) bool { return strings.EqualFold(other.ID(), g.ID()) }) {
			return s.Errorf(path, "two [[%s]] are named %q; rename one", c.key, g.ID())
		}
		e, err := c.place(s, path, g)
		if err != nil {
			return err
		}
		e.doc, e.path = s.Doc, path
		if err := overlay(e.values, s.Values[c.key].([]any)[i].(strict.Table)); err != nil {
			return err
		}
		e.Gate = layer.Gate{}
		if err := (strict.Doc{Name: s.Name, Values: e.values.Raw()}).Decode(&e.Gate); err != nil {
			return err
		}
		if err := guardJudge(s, e, g); err != nil {
			return err
		}
	}
	return nil
}

// place returns the entry that g is to be laid over.
func (c *catalog) place(s source, path strict.Path, g layer.Gate) (*entry, error) {
	e := c.find(g.ID())
	if !g.Defines() {
		if e == nil {
			next := "give it `run` or `type`"
			if near := strict.Near(g.ID(), c.names()); near != "" {
				next += fmt.Sprintf(", or did you mean %q?", near)
			}
			return nil, s.Errorf(path, "%q has nothing to run, and no lower layer defines it; %s", g.ID(), next)
		}
		e.origin += " + " + s.Name
		return e, nil
	}
	if e == nil {
		e = &entry{projectsOwn: true}
		c.entries = append(c.entries, e)
	}
	e.projectsOwn = e.projectsOwn && s.author == byProject
	if s.author == byPreset {
		if e.preset != "" && !reflect.DeepEqual(e.presetGate, g) {
			return nil, fmt.Errorf("%s and %s both define the [[%s]] entry %q, differently; use only one of them", e.preset, s.Name, c.key, g.ID())
		}
		e.preset, e.presetGate = s.Name, g
	}
	e.values, e.origin = newTree(), s.Name
	return e, nil
}

// gate converts e, leaving out the needs that are not kept.
func (e *entry) gate(kept func(name string) bool) (goal.Gate, error) {
	g := goal.Gate{
		Name: e.ID(), Type: cmp.Or(e.Type, goal.DefaultGateType), Run: e.Run, Cwd: string(e.Cwd),
		Inputs: layer.Strings(e.Inputs), Timeout: goal.Duration(e.Timeout),
		Optional: e.Required != nil && !*e.Required, MustStartRed: e.MustStartRed, Origin: e.origin,
	}
	for _, need := range e.Needs {
		if kept(need) {
			g.Needs = append(g.Needs, need)
		}
	}
	if len(e.Env) > 0 {
		g.Env = map[string]string{}
		for name, value := range e.Env {
			g.Env[string(name)] = string(value)
		}
	}
	if len(e.With) > 0 {
		var err error
		if g.With, err = json.Marshal(e.With); err != nil {
			return g, e.errorf("with", "the `with` of %q cannot be sent to a plugin: %w; give a finite number", g.Name, err)
		}
	}
	return g, nil
}
