package config

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	koanfmaps "github.com/knadh/koanf/maps"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

// presets gathers the presets that the layers name, and their parameters.
type presets struct {
	library bundle.Library
	inUse   []*bundle.Bundle
	// set holds the parameters by preset.
	set map[bundle.Name]map[string]string
}

// use opens the presets that sources name, and returns those not yet in use.
func (p *presets) use(sources []source) ([]*bundle.Bundle, error) {
	before := len(p.inUse)
	for _, s := range sources {
		for _, name := range s.file.Presets {
			if slices.Contains(p.names(), name) {
				continue
			}
			b, err := p.open(name)
			if err != nil {
				return nil, s.Errorf(strict.Path{"presets"}, "%w", err)
			}
			p.inUse, p.set[b.Name] = append(p.inUse, b), map[string]string{}
		}
	}
	return p.inUse[before:], nil
}

func (p *presets) open(name string) (*bundle.Bundle, error) {
	listing, err := p.library.Find(name)
	if err != nil {
		return nil, err
	}
	return p.library.Load(listing)
}

func (p *presets) names() []string {
	var names []string
	for _, b := range p.inUse {
		names = append(names, string(b.Name))
	}
	return names
}

// assign takes a layer's [set] table. KEY goes to each preset that has it, and PRESET.KEY, which wins, to one.
func (p *presets) assign(s source) error {
	values, _ := koanfmaps.Flatten(s.file.Set, nil, ".")
	keys := slices.Sorted(maps.Keys(values))
	slices.SortStableFunc(keys, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
	for _, key := range keys {
		if err := p.assignOne(key, values[key], s.author == byCaller); err != nil {
			path := strict.Path{"set"}
			for step := range strings.SplitSeq(key, ".") {
				path = path.Add(step)
			}
			return s.Errorf(path, "%w", err)
		}
	}
	return nil
}

func (p *presets) assignOne(key string, written any, typed bool) error {
	if table, isTable := written.(strict.Table); isTable && len(table) == 0 {
		return nil
	}
	var value layer.Text
	if err := value.UnmarshalValue(written); err != nil {
		return err
	}
	targets, param := p.inUse, key
	if preset, rest, qualified := strings.Cut(key, "."); qualified {
		// A file may hold values for a preset that only some goals use.
		if !slices.Contains(p.names(), preset) && !typed {
			_, err := p.library.Find(preset)
			return err
		}
		targets, param = slices.DeleteFunc(slices.Clone(targets), func(b *bundle.Bundle) bool { return string(b.Name) != preset }), rest
	}
	var known []string
	for _, b := range targets {
		known = append(known, b.ParamNames()...)
		if slices.Contains(b.ParamNames(), param) {
			p.set[b.Name][param] = string(value)
		}
	}
	switch {
	case len(targets) == 0:
		return fmt.Errorf("no preset in use has the parameter %s; add --preset NAME, or in a file write it under [set.NAME]", strict.Show(key))
	case !slices.Contains(known, param):
		return fmt.Errorf("no preset in use has the parameter %s; %s", strict.Show(key), strict.Suggest(param, slices.Compact(slices.Sorted(slices.Values(known)))))
	}
	return nil
}

func (p *presets) sources(bundles []*bundle.Bundle) ([]source, error) {
	var sources []source
	for _, b := range bundles {
		name := "preset " + string(b.Name)
		preset, err := b.Preset(os.DirFS(p.library.Root), p.set[b.Name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		s, err := newSource(strict.Doc{Name: name, Values: preset.Values}, byPreset, preset.Dir)
		if err != nil {
			return nil, err
		}
		s.rego, s.guidance = preset.Rego, preset.Guidance
		sources = append(sources, s)
	}
	return sources, nil
}

// withPresets puts the presets in their places: those that the files and
// variables name above the user's file, and those of the flags below the flags.
func withPresets(library bundle.Library, base, project, typed []source) ([]source, []string, error) {
	p := presets{library: library, set: map[bundle.Name]map[string]string{}}
	ofConfig, err := p.use(slices.Concat(base, project))
	if err != nil {
		return nil, nil, err
	}
	ofFlags, err := p.use(typed)
	if err != nil {
		return nil, nil, err
	}
	for _, s := range slices.Concat(base, project, typed) {
		if err := p.assign(s); err != nil {
			return nil, nil, err
		}
	}
	lower, err := p.sources(ofConfig)
	if err != nil {
		return nil, nil, err
	}
	upper, err := p.sources(ofFlags)
	return slices.Concat(base, lower, project, upper, typed), p.names(), err
}
