package engine

import (
	"maps"
	"slices"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/host/store"
)

// Mask hides the values of the environment's keys and tokens.
func (e *Engine) Mask(s string) string { return e.secrets().Mask(s) }

func (e *Engine) maskAll(texts []string) []string {
	var masked []string
	for _, s := range texts {
		masked = append(masked, e.Mask(s))
	}
	return masked
}

// Masked returns a goal to show. The contract keeps the objective and the
// commands as typed, and a person may have typed a key into them.
func (e *Engine) Masked(g goal.Goal) *goal.Goal {
	g.Contract, g.Items = *e.maskContract(g.Contract), e.maskItems(g.Items)
	return &g
}

// Events returns a ledger's events to show: on an error, those before it.
func (e *Engine) Events(l *store.Ledger) ([]goal.Event, error) {
	events, err := l.Events()
	for at := range events {
		event := &events[at]
		event.Items = e.maskItems(event.Items)
		if event.Contract != nil {
			event.Contract = e.maskContract(*event.Contract)
		}
		if event.Goal != nil {
			event.Goal = e.Masked(*event.Goal)
		}
	}
	return events, err
}

func (e *Engine) maskContract(c goal.Contract) *goal.Contract {
	c.Objective, c.PresetParams = e.Mask(c.Objective), e.maskAll(c.PresetParams)
	c.Gates, c.Checks = e.MaskGates(c.Gates), e.MaskGates(c.Checks)
	return &c
}

// MaskGates returns gates to show, without the keys in their commands and variables.
func (e *Engine) MaskGates(gates []goal.Gate) []goal.Gate {
	gates = slices.Clone(gates)
	for at := range gates {
		g := &gates[at]
		g.Run, g.Env = e.Mask(g.Run), maps.Clone(g.Env)
		for name, value := range g.Env {
			g.Env[name] = e.Mask(value)
			if secret.In(name, value) {
				g.Env[name] = secret.Placeholder
			}
		}
	}
	return gates
}

func (e *Engine) maskItems(items []goal.Item) []goal.Item {
	items = slices.Clone(items)
	for at := range items {
		items[at].Title, items[at].Verify = e.Mask(items[at].Title), e.Mask(items[at].Verify)
	}
	return items
}
