package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/knadh/koanf/providers/confmap"
	"github.com/knadh/koanf/v2"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
)

// delimiter is one that no key holds, so that the keys of `env`, `with` and `data` keep their dots.
const delimiter = "\x00"

func newTree() *koanf.Koanf { return koanf.New(delimiter) }

func overlay(tree *koanf.Koanf, values strict.Table) error {
	return tree.Load(confmap.Provider(values, ""), nil)
}

// mergeSettings merges the plain settings. A later value wins,
// but the lists that guard or reserve something add up.
func mergeSettings(sources []source) (layer.File, *koanf.Koanf, error) {
	tree := newTree()
	for _, s := range sources {
		if err := overlay(tree, s.settings()); err != nil {
			return layer.File{}, nil, err
		}
	}
	var merged layer.File
	if err := (strict.Doc{Name: "config", Values: tree.Raw()}).Decode(&merged); err != nil {
		return merged, nil, err
	}
	merged.Protect = union(sources, func(f layer.File) []layer.Glob { return f.Protect })
	merged.Allow = union(sources, func(f layer.File) []layer.Glob { return f.Allow })
	merged.Resources.Ports = union(sources, func(f layer.File) []layer.Port { return f.Resources.Ports })
	merged.Resources.Processes = union(sources, func(f layer.File) []string { return f.Resources.Processes })
	merged.Resources.Simulators = union(sources, func(f layer.File) []string { return f.Resources.Simulators })
	return merged, tree, nil
}

func (s source) settings() strict.Table {
	values := strict.Table{}
	maps.Copy(values, s.Values)
	for _, apart := range []string{"gates", "preflight", "policies", "plugins", "presets", "set"} {
		delete(values, apart)
	}
	return values
}

func union[T comparable](sources []source, list func(layer.File) []T) []T {
	var all []T
	for _, s := range sources {
		for _, element := range list(s.file) {
			if !slices.Contains(all, element) {
				all = append(all, element)
			}
		}
	}
	return all
}

// mergePlugins replaces a plugin whole, so that no layer can add grants to another's trusted one.
func mergePlugins(sources []source, home string) (map[string]goal.Plugin, error) {
	plugins := map[string]goal.Plugin{}
	fromPreset := map[layer.Name]string{}
	for _, s := range sources {
		for name, written := range s.file.Plugins {
			if s.author == byPreset {
				if other, taken := fromPreset[name]; taken {
					return nil, fmt.Errorf("%s and %s both have a plugin named %q; use only one of them", other, s.Name, name)
				}
				fromPreset[name] = s.Name
			}
			p := goal.Plugin{
				Runtime: goal.WASM, Source: written.WASM, Env: layer.Strings(written.Env),
				Trusted: s.author == byUser || s.author == byPreset, Origin: s.Name,
			}
			if written.Exec != "" {
				p.Runtime, p.Source = goal.Process, written.Exec
			}
			if underHome, ok := strings.CutPrefix(p.Source, "~/"); ok {
				p.Source = filepath.Join(home, underHome)
			} else if !filepath.IsAbs(p.Source) {
				p.Source = filepath.Join(s.dir, p.Source)
			}
			plugins[string(name)] = p
		}
	}
	return plugins, nil
}
