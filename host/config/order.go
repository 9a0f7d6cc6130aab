package config

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
)

// resolve returns the entries that keep accepts, each after those that it needs.
func (c *catalog) resolve(keep func(*entry) bool) ([]goal.Gate, error) {
	var ordered []*entry
	for _, e := range c.entries {
		var err error
		if ordered, err = c.appendAfterNeeds(ordered, e, nil); err != nil {
			return nil, err
		}
	}
	var gates []goal.Gate
	for _, e := range ordered {
		if !keep(e) {
			continue
		}
		g, err := e.gate(func(need string) bool { return keep(c.find(need)) })
		if err != nil {
			return nil, err
		}
		gates = append(gates, g)
	}
	requireNeeds(gates)
	return gates, nil
}

// requireNeeds makes what a required gate needs required too: the goal cannot be met without it.
func requireNeeds(ordered []goal.Gate) {
	var needed []string
	for at, g := range slices.Backward(ordered) {
		if ordered[at].Optional = g.Optional && !slices.Contains(needed, g.Name); !ordered[at].Optional {
			needed = append(needed, g.Needs...)
		}
	}
}

// appendAfterNeeds visits depth first; waiting holds the names that led to e.
func (c *catalog) appendAfterNeeds(ordered []*entry, e *entry, waiting []string) ([]*entry, error) {
	if slices.Contains(ordered, e) {
		return ordered, nil
	}
	if i := slices.Index(waiting, e.ID()); i >= 0 {
		return nil, e.errorf("needs", "`needs` goes in a circle: %s needs %s; remove one of them", strings.Join(waiting[i:], " needs "), e.ID())
	}
	for _, name := range e.Needs {
		need := c.find(name)
		if need == nil || need.ID() != name {
			return nil, e.errorf("needs", "%q needs %q, which is not among the [[%s]]; %s", e.ID(), name, c.key, strict.Suggest(name, c.names()))
		}
		var err error
		if ordered, err = c.appendAfterNeeds(ordered, need, append(waiting, e.ID())); err != nil {
			return nil, err
		}
	}
	return append(ordered, e), nil
}
