package engine

import (
	"context"
	"errors"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

// Trial is what a stop would find now.
type Trial struct {
	Results []goal.Result
	// Passes says that every required gate and every item passed.
	Passes bool
	// Question is what the policies would be asked.
	Question store.KeptInput
}

// Check runs the gates as a stop would, but counts, records and decides nothing.
func (e *Engine) Check(ctx context.Context, l *store.Ledger) (trial Trial, err error) {
	g := l.Goal
	switch {
	case g.State == goal.Draft:
		return trial, notStarted(g.ID)
	case g.Objective == "":
		return trial, errContractLost
	}
	// Two runs of the same gates in one checkout would spoil each other. A sandbox may not be able to lock.
	if unlock, err := l.LockEvaluation(ctx); err == nil {
		defer unlock()
	}
	g.Last.Results = nil // Nothing is taken on memory.
	r, err := e.newRound(ctx, g, l.Dir, g.Iteration()+1)
	if err != nil {
		return trial, err
	}
	defer r.close()
	if dir, err := filesOf(&g, r.root).Logs("check"); err == nil {
		r.runner.LogDir = dir
	}
	r.prove(ctx)
	if ctx.Err() != nil {
		return trial, errors.New("the check was interrupted; run it again")
	}
	event, _ := e.policyEvent(&g, agent.Event{Session: agent.Session{Agent: g.Owner.Agent}, Transcript: g.Owner.Transcript})
	trial.Results, trial.Passes = r.evaluation().Results, r.allPass()
	trial.Question, err = r.question(ctx, event, e.Now())
	return trial, err
}

func (r *round) allPass() bool {
	for _, gate := range r.goal.Gates {
		if !gate.Optional && r.results[gate.Name].Status != goal.Pass {
			return false
		}
	}
	return len(r.goal.ItemsThatAre(goal.ItemPassed)) == len(r.goal.Items)
}
