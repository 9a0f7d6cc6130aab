package engine

import (
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
	"github.com/goalhost/goalhost/host/views/report"
)

// Story gathers the report of a run.
func (e *Engine) Story(l *store.Ledger) (report.Report, error) {
	signs := e.Status(l).Signs
	events, err := e.Events(l)
	if err != nil {
		return report.Report{}, err
	}
	inputs, err := l.Inputs()
	if err != nil {
		return report.Report{}, err
	}
	g := e.Masked(l.Goal)
	return report.New(g, views.NewStatus(g, signs, e.Now()), events, inputs[g.Iteration()].Input.Changes), nil
}

// KeepReport writes a page beside the goal's brief, and returns its path.
func (e *Engine) KeepReport(g *goal.Goal, page string) (string, error) {
	return filesOf(g, g.Project).WriteReport(page)
}
