package bundle

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
)

// Preset is a bundle applied to one project: a layer of config.
type Preset struct {
	// Values has the keys of a config file. Its plugins' paths are relative to Dir.
	Values   strict.Table
	Dir      string
	Rego     []goal.RegoFile
	Guidance string
}

// Preset fills in b's parameters: from set, else from the project's files, else by default.
func (b *Bundle) Preset(project fs.FS, set map[string]string) (Preset, error) {
	v := values{b.Manifest, project, set}
	dirs, err := v.packages()
	if err != nil {
		return Preset{}, err
	}
	if len(dirs) > 0 {
		return b.presetForEach(dirs, project, set)
	}
	return b.preset(v)
}

func (b *Bundle) preset(v values) (Preset, error) {
	p := Preset{Values: strict.Table{}, Dir: b.dir}
	var err error
	for _, name := range slices.Sorted(maps.Keys(v.set)) {
		if _, err := v.get(name); err != nil {
			return p, err
		}
	}
	for _, l := range b.lists() {
		if p.Values[l.key], err = v.entries(l); err != nil {
			return p, err
		}
	}
	for key, written := range b.settings() {
		if p.Values[key], err = v.fillTree(written); err != nil {
			return p, err
		}
	}
	if p.Values["plugins"], err = b.pluginsFor(Platform(runtime.GOOS + "/" + runtime.GOARCH)); err != nil {
		return p, err
	}
	for _, file := range b.Policies {
		p.Rego = append(p.Rego, goal.RegoFile{Name: path.Join(string(b.Name), file.Name), Source: file.Source})
	}
	p.Guidance, err = v.fill(strings.TrimSpace(b.Guidance), asText)
	return p, err
}

// entries returns the tables of the entries whose `when` holds.
func (v values) entries(l list) ([]any, error) {
	var chosen []int
	inUse := map[string]bool{}
	for i, e := range l.entries {
		if inUse[e.ID()] {
			continue
		}
		holds, err := v.holds(e.When)
		if err != nil {
			return nil, err
		}
		if holds {
			chosen, inUse[e.ID()] = append(chosen, i), true
		}
	}
	var tables []any
	for _, i := range chosen {
		table, err := v.entry(l.entries[i], v.doc.Values[l.key].([]any)[i], inUse)
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func (v values) entry(e Entry, written any, inUse map[string]bool) (strict.Table, error) {
	filled, err := v.fillTree(written)
	if err != nil {
		return nil, err
	}
	table := filled.(strict.Table)
	delete(table, "when")
	table["needs"] = slices.DeleteFunc(slices.Clone(e.Needs), func(need string) bool { return !inUse[need] })
	table["run"], err = v.fill(e.Run, asShell)
	return table, err
}

func (m Manifest) pluginsFor(platform Platform) (strict.Table, error) {
	plugins := strict.Table{}
	for name, p := range m.Plugins {
		if len(p.Exec) > 0 && p.Exec[platform] == "" {
			return nil, fmt.Errorf("the plugin %q has no build for %s; ask the bundle's author to add one", name, platform)
		}
		plugins[string(name)] = strict.Table{"wasm": string(p.WASM), "exec": string(p.Exec[platform]), "env": layer.Strings(p.Env)}
	}
	return plugins, nil
}

// SampleData returns the [data] table for the bundle's own policy tests, which have no project.
func (m Manifest) SampleData() (map[string]any, error) {
	filled, err := values{Manifest: m}.fillTree(m.Data)
	data, _ := filled.(strict.Table)
	return data, err
}
