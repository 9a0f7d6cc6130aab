package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

// Drive takes an unfinished goal up for this process, with any new budget, as
// [Engine.Resume] does. The owner keeps its session if the agent is the same.
func (e *Engine) Drive(l *store.Ledger, agentName string, budget goal.Limits) error {
	e.noticeLoss(l)
	return e.takeOver(l, budget, func(g *goal.Goal) (goal.Owner, error) {
		switch {
		case g.State == goal.Draft:
			return g.Owner, fmt.Errorf("goal %s is a draft; start it with `goalhost resume`", g.ID)
		case g.State.Running() && g.Owner.Process != "" && !abandoned(g):
			return g.Owner, fmt.Errorf("goal %s is held by process %d; pause it first", g.ID, g.Owner.PID)
		case g.Owner.Agent == agentName:
			return driver(agentName, g.Owner.Session), nil
		}
		return driver(agentName, ""), nil
	})
}

// EndTurn evaluates a turn of the agent that this process drives, just as the
// stop hook would. The instruction is "" unless the goal goes on. If ctx ends
// during the gates the goal is interrupted.
func (e *Engine) EndTurn(ctx context.Context, l *store.Ledger, ev agent.Event) (instruction string, err error) {
	host := e.As(goal.Host)
	unlock, err := l.LockEvaluation(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	if err := cmp.Or(l.Refresh(), host.takeInbox(l, func(string) {})); err != nil {
		return "", err
	}
	ev.Hook = agent.Stop
	t := &turn{Engine: host, ledger: l, event: ev, owner: driver(l.Goal.Owner.Agent, cmp.Or(ev.ID, l.Goal.Owner.Session))}
	t.owner.Transcript, t.stop.Attended = ev.Transcript, ev.Attended
	if !t.stillHolds(&l.Goal) {
		return "", nil
	}
	instruction, err = t.evaluate(ctx)
	return instruction, t.conclude(ctx, err)
}

// Interrupt ends the run of a goal that this process drives, and leaves it resumable in the given session, if any.
func (e *Engine) Interrupt(l *store.Ledger, session, reason string) error {
	t := &turn{owner: driver(l.Goal.Owner.Agent, cmp.Or(session, l.Goal.Owner.Session))}
	_, err := e.recordIf(l, t.stillHolds, goal.Event{Kind: goal.Steered, By: goal.Host, State: goal.Interrupted, Owner: &t.owner, Reason: reason})
	return err
}
