package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

const (
	maxParams  = 100
	maxEntries = 1000
)

// check finds the mistakes that no single key shows, so that they reach the author and not the user.
func (m Manifest) check() error {
	for _, key := range []string{"name", "version", "description"} {
		if value, _ := m.doc.Values[key].(string); value == "" {
			return fmt.Errorf("%s has no %s; add %s = \"...\"", ManifestFile, key, key)
		}
	}
	if len(m.Params) > maxParams || len(m.Gates)+len(m.Preflight)+len(m.PolicyModules) > maxEntries {
		return fmt.Errorf("%s has over %d parameters or %d entries; split the bundle", ManifestFile, maxParams, maxEntries)
	}
	for _, l := range m.lists() {
		for i, e := range l.entries {
			if err := cmp.Or(l.checkEntry(i), m.checkWhen(e.When), m.checkCommand(e.Run)); err != nil {
				return m.doc.Errorf(strict.Path{l.key, i}, "%q: %w", e.ID(), err)
			}
		}
	}
	return cmp.Or(m.checkParams(), m.checkAsks())
}

func (l list) checkEntry(i int) error {
	e := l.entries[i]
	if !e.Defines() || e.Enabled != nil || strings.EqualFold(e.ID(), layer.IntegrityGate) {
		return errors.New("a bundle cannot adjust, replace or switch off what is not its own; give the entry a name of its own and `run` or `type`, and no `enabled`")
	}
	if slices.ContainsFunc(l.entries[:i], func(earlier Entry) bool { return earlier.ID() == e.ID() && len(earlier.When) == 0 }) {
		return errors.New("an earlier entry has this name and no `when`; rename one")
	}
	for _, need := range e.Needs {
		if !slices.ContainsFunc(l.entries, func(other Entry) bool { return other.ID() == need }) {
			return fmt.Errorf("it needs %q, which is not among the bundle's [[%s]]; add that, or mend the name", need, l.key)
		}
	}
	return nil
}

func (m Manifest) checkWhen(when Conditions) error {
	for _, condition := range when {
		name, value, compares := strings.Cut(condition, "=")
		param, known := m.Params[Name(name)]
		if !known {
			return fmt.Errorf("`when` names no parameter %s; %s", strict.Show(name), strict.Suggest(name, m.ParamNames()))
		}
		if err := param.check(value); compares && err != nil {
			return err
		}
	}
	return nil
}

func (m Manifest) checkParams() error {
	allText := fmt.Sprint(m.doc.Values)
	for _, name := range m.ParamNames() {
		path := strict.Path{"params", name}
		if !m.uses(name, allText) {
			return m.doc.Errorf(path, "nothing uses the parameter %q; write {{%s}} where it belongs, or remove it", name, name)
		}
		for _, clue := range m.Params[Name(name)].Detect {
			for _, inner := range m.placeholders(clue.File) {
				if len(m.Params[Name(inner)].Detect) > 0 {
					return m.doc.Errorf(path, "detecting %q uses {{%s}}, which is itself detected; use a plain parameter", name, inner)
				}
			}
		}
	}
	return nil
}

func (m Manifest) uses(param, allText string) bool {
	tests := func(condition string) bool { return strings.Split(condition, "=")[0] == param }
	return strings.Contains(allText, placeholder(param)) ||
		slices.ContainsFunc(slices.Concat(m.Gates, m.Preflight, m.PolicyModules), func(e Entry) bool { return slices.ContainsFunc(e.When, tests) })
}

// ParamNames returns the names of the parameters, sorted.
func (m Manifest) ParamNames() []string { return layer.Strings(slices.Sorted(maps.Keys(m.Params))) }
