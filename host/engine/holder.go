package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/setup"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

// Holder names the agent whose hooks hold a goal, or are expected to.
func (e *Engine) Holder(g *goal.Goal) string {
	if name := cmp.Or(g.Owner.Agent, g.Agent); slices.Contains(agent.Names(), name) {
		return name
	}
	return e.Setup().Found()[0]
}

// Rehook does for a goal that goes on what arming did for its agent's settings:
// since then the hooks may have gone, the budget grown, or the agent changed.
// The advice is what still keeps that agent from holding the goal.
func (e *Engine) Rehook(g *goal.Goal) (edits []setup.Edit, advice []string, err error) {
	if !g.State.Running() || g.Owner.Driven {
		return nil, nil, nil
	}
	machine, name, left := e.Setup(), e.Holder(g), g.Limits.MaxIterations-g.Iteration()
	if e.Checkout.Repo != g.Repo {
		machine.Project, machine.Dir = g.Project, g.Project
	}
	if edits, err = machine.Prepare(name, left, false); err == nil {
		err = machine.Apply(edits)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the goal goes on, but nothing may hold the agent to it: %w", err)
	}
	advice = machine.Advice(name)
	if most := agent.MostIterations(name); most > 0 && left > most {
		advice = append(advice, fmt.Sprintf("%s ends each prompt after %d turns, and %d are left; `goalhost run` has no such cap.", agent.Title(name), most, left))
	}
	return edits, advice, nil
}

// HeldBy lists the running goals, of any project, that depend on an agent's hooks.
func (e *Engine) HeldBy(name string) ([]string, error) {
	ledgers, err := e.listed(store.Unfinished())
	var ids []string
	for _, l := range ledgers {
		if g := &l.Goal; g.State.Running() && !g.Owner.Driven && e.Holder(g) == name {
			ids = append(ids, l.ID)
		}
	}
	return ids, err
}
