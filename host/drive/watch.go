package drive

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

// poll is how soon the deadline, or a change made from elsewhere, is noticed.
const poll = 100 * time.Millisecond

var errOverdue = errors.New("the deadline has passed")

// watcher follows the ledger during one turn.
type watcher struct {
	// inTime ends at the deadline, and takes the agent with it.
	inTime context.Context
	// held also ends when the goal lets go of the agent, which may still finish its turn.
	held context.Context
	stop func()
}

func (d *Driver) watch(ctx context.Context) watcher {
	inTime, cutShort := context.WithCancelCause(ctx)
	held, letGo := context.WithCancel(inTime)
	ledger, done := *d.Ledger, make(chan struct{})
	go func() {
		defer close(done)
		cutShort(d.follow(inTime, &ledger, letGo))
	}()
	return watcher{inTime: inTime, held: held, stop: func() { cutShort(nil); <-done }}
}

// follow returns errOverdue at the deadline, or nil when ctx ends.
func (d *Driver) follow(ctx context.Context, ledger *store.Ledger, letGo func()) error {
	g, now := &ledger.Goal, d.Engine.Now
	deadline, wasHeld := now().Add(g.TimeLeft(now())), true
	for sleep(ctx, poll) {
		if ledger.Grown() {
			// If the ledger cannot be read the last deadline stands, and the evaluation reports the cause.
			_ = ledger.Refresh()
		}
		isHeld := holds(g)
		if isHeld {
			deadline = now().Add(g.TimeLeft(now()))
		} else if wasHeld {
			letGo()
			d.show(Event{Type: LetGo})
		}
		wasHeld = isHeld
		// A turn that a person has released is ordinary work, but an agent cannot lift its own deadline by escalating.
		if (isHeld || g.ChangedBy != goal.Person) && !now().Before(deadline) {
			return errOverdue
		}
	}
	return nil
}

// holds reports whether the goal still holds the agent that this process drives.
func holds(g *goal.Goal) bool { return g.State.Running() && g.Owner.PID == os.Getpid() }
