package engine

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/proc"
	"github.com/goalhost/goalhost/host/store"
)

// steerPoll is how soon a pause or a cancellation ends a running gate.
const steerPoll = 100 * time.Millisecond

// untilSteered returns a context that ends when the goal no longer holds this turn's session.
func (t *turn) untilSteered(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	watched := *t.ledger
	go func() {
		tick := time.NewTicker(steerPoll)
		defer tick.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-tick.C:
				if watched.Grown() && watched.Refresh() == nil && !t.stillHolds(&watched.Goal) {
					cancel(errSteered)
				}
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// showRunning lets `status` see which of the round's gates are under way, until done is called.
func (t *turn) showRunning(r *round) (done func()) {
	var mu sync.Mutex
	pulse := store.Pulse{Time: t.Now(), Hook: string(t.event.Hook), PID: os.Getpid(), Process: proc.Identify(os.Getpid())}
	r.runner.Started = func(name string) {
		mu.Lock()
		defer mu.Unlock()
		pulse.Running = append(pulse.Running, name)
		t.ledger.Beat(pulse)
		if t.Started != nil {
			t.Started(name)
		}
	}
	r.runner.Finished = func(result goal.Result) {
		mu.Lock()
		defer mu.Unlock()
		pulse.Running = slices.DeleteFunc(pulse.Running, func(name string) bool { return name == result.Name })
		if len(pulse.Running) > 0 {
			t.ledger.Beat(pulse)
		}
		if t.Finished != nil {
			t.Finished(result)
		}
	}
	return func() { t.ledger.Beat(store.Pulse{Time: t.Now(), Hook: pulse.Hook}) }
}
