package engine

import (
	"context"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

const followPoll = 200 * time.Millisecond

// Follow shows a goal's status again and again, until the goal ends or ctx
// does. Unlike a hook, it notices the deadline at once.
func (e *Engine) Follow(ctx context.Context, l *store.Ledger, show func(views.Status)) error {
	tick := time.NewTicker(followPoll)
	defer tick.Stop()
	for {
		if l.Grown() {
			if err := l.Refresh(); err != nil {
				return err
			}
		}
		if err := e.expire(l); err != nil {
			return err
		}
		show(e.Status(l))
		if l.Goal.State.Ended() {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
		}
	}
}

// expire ends a goal whose deadline has passed, unless its gates are running: that turn may yet prove it.
func (e *Engine) expire(l *store.Ledger) error {
	overdue := func(g *goal.Goal) bool { return g.State.Running() && g.TimeLeft(e.Now()) <= 0 }
	if !overdue(&l.Goal) || evaluating(l.Pulse()) || l.Goal.Owner.Driven && alive(l.Goal.Owner) {
		return nil
	}
	_, err := e.recordIf(l, overdue, goal.Event{Kind: goal.Steered, By: goal.Host, State: goal.Exhausted, Reason: "the deadline passed during the agent's turn"})
	return err
}
