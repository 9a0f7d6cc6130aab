package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

// stop answers the end of an agent's turn.
func (h *hook) stop(ctx context.Context) (agent.Reply, error) {
	end := transcript.TurnEnd{CutShort: h.event.Aborted, Failed: h.event.Failed, Cause: h.event.Cause, Message: h.event.Message}
	if h.event.HidesEnding && h.ledger != nil {
		end = transcript.LastTurn(h.event.Agent, h.event.Transcript)
	}
	switch {
	case end.CutShort:
		return agent.Reply{}, nil
	case end.Failed:
		return agent.Reply{}, h.interrupt(end.Cause, end.Message)
	}
	h.say(h.takeDrafts(ctx)...)
	if h.ledger == nil {
		if err := h.claimLate(); err != nil || h.ledger == nil {
			return agent.Reply{}, err
		}
	}
	if g := &h.ledger.Goal; !g.State.Running() && g.State != goal.Interrupted && !g.Untold && h.ledger.Damage == "" {
		return agent.Reply{}, nil
	}

	done, first := h.once(ctx, "")
	if !first {
		return agent.Reply{}, nil
	}
	defer done()
	unlock, err := h.ledger.LockEvaluation(ctx)
	if err != nil {
		return agent.Reply{}, err
	}
	defer unlock()
	if h.ledger.Grown() && h.ledger.Damage == "" {
		if err := h.ledger.Refresh(); err != nil {
			return agent.Reply{}, err
		}
	}
	return h.answerStop(ctx)
}

func (h *hook) answerStop(ctx context.Context) (agent.Reply, error) {
	l := h.ledger
	t := &turn{Engine: h.Engine, ledger: l, event: h.event, owner: h.owner(&l.Goal)}
	t.stop = goal.Stop{Attended: h.event.Attended}
	for _, prompt := range h.event.Scheduled {
		t.stop.Scheduled = append(t.stop.Scheduled, store.Key(prompt))
	}
	if l.Damage != "" {
		h.say("goalhost: " + l.Damage + ".")
	}
	if err := h.takeUp("the session stopped again"); err != nil {
		return agent.Reply{}, err
	}
	var instruction string
	var err error
	if t.stillHolds(&l.Goal) {
		instruction, err = t.evaluate(ctx)
		if err = t.conclude(ctx, err); err != nil {
			return agent.Reply{}, err
		}
	}

	switch g := &l.Goal; {
	case instruction != "":
	case g.State == goal.Waiting && g.OwnedBy(h.Caller.ID):
		h.say(fmt.Sprintf("goalhost: goal %s is waiting. %s", g.ID, g.Reason))
	case g.State.Running():
		h.say(fmt.Sprintf("goalhost: goal %s was taken up elsewhere, and no longer holds this session.", g.ID))
	case g.Untold || t.committed:
		h.say(views.Ending(g, h.Now()))
		_, err = h.recordIf(l, func(g *goal.Goal) bool { return g.Untold }, goal.Event{Kind: goal.Told, Stop: &t.stop})
	}
	return agent.Reply{Instruction: instruction}, err
}

// conclude turns an evaluation's failure into the goal's ending, and fails only if that cannot be recorded.
func (t *turn) conclude(ctx context.Context, failure error) error {
	if failure == nil {
		return nil
	}
	if errors.Is(failure, errSteered) {
		return t.ledger.Refresh()
	}
	ending := goal.Event{Kind: goal.Steered, State: goal.Errored, Reason: failure.Error()}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		ending.Reason = fmt.Sprintf("the gates were still running after %s, when the agent stops waiting; shorten their time-outs", views.Span(answerWithin))
	case ctx.Err() != nil:
		ending.State, ending.Reason = goal.Interrupted, "goalhost was told to end while the gates ran, by Esc, Ctrl-C or the agent's own time-out"
	default:
		t.logFailure(t.event.Hook, failure)
	}
	if _, err := t.recordIf(t.ledger, t.stillHolds, ending); err != nil {
		return fmt.Errorf("%w; the ledger cannot record that either", failure)
	}
	return nil
}
