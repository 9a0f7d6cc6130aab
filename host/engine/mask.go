package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/host/store"
)

// Mask hides the keys and tokens of the environment, and those typed into the goals that the engine has opened.
func (e *Engine) Mask(s string) string { return e.keys.Mask(s) }

// typedKeys returns the environment's secrets that stand in a goal's own text.
func (e *Engine) typedKeys(g *goal.Goal) []string {
	typed := slices.Concat([]string{g.Objective}, g.PresetParams)
	for _, gate := range slices.Concat(g.Gates, g.Checks) {
		typed = append(typed, gate.Run)
	}
	for _, item := range g.Items {
		typed = append(typed, item.Title, item.Verify)
	}
	text := strings.Join(typed, "\n")
	return slices.DeleteFunc(secret.Values(e.Env), func(key string) bool { return !strings.Contains(text, key) })
}

// openGoal opens a goal, and learns its keys.
func (e *Engine) openGoal(id string) (*store.Ledger, error) {
	l, err := e.Store.Open(id)
	if err == nil {
		e.keys.Learn(l.Goal.Keys)
	}
	return l, err
}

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
	c.Objective, c.PresetParams, c.Keys = e.Mask(c.Objective), e.maskAll(c.PresetParams), nil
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
