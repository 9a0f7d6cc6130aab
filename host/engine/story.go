package engine

import (
	"slices"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
	"github.com/goalhost/goalhost/host/views/report"
)

// Story gathers the report of a run.
func (e *Engine) Story(l *store.Ledger) (report.Report, error) {
	signs := e.Status(l).Signs
	events, err := l.Events()
	if err != nil {
		return report.Report{}, err
	}
	inputs, err := l.Inputs()
	if err != nil {
		return report.Report{}, err
	}
	g := e.masked(l.Goal)
	for at := range events {
		if events[at].Contract != nil {
			events[at].Contract = &g.Contract
		}
	}
	return report.New(g, views.NewStatus(g, signs, e.Now()), events, inputs[g.Iteration()].Input.Changes), nil
}

// masked returns a goal to show. The contract keeps the objective and the
// commands as typed, and a person may have typed a key into them.
func (e *Engine) masked(g goal.Goal) *goal.Goal {
	g.Objective, g.Gates, g.Items = e.Mask(g.Objective), slices.Clone(g.Gates), slices.Clone(g.Items)
	for at := range g.Gates {
		g.Gates[at].Run = e.Mask(g.Gates[at].Run)
	}
	for at := range g.Items {
		g.Items[at].Title, g.Items[at].Verify = e.Mask(g.Items[at].Title), e.Mask(g.Items[at].Verify)
	}
	return &g
}

// KeepReport writes a page beside the goal's brief, and returns its path.
func (e *Engine) KeepReport(g *goal.Goal, page string) (string, error) {
	return filesOf(g, g.Project).WriteReport(page)
}
