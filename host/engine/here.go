package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

// fileClockLag is how far a file's time may lie behind the clock.
const fileClockLag = 10 * time.Millisecond

// isHere says that a goal was armed, or last worked on, in the caller's checkout.
func (e *Engine) isHere(g *goal.Goal) bool {
	return g.Project == e.Checkout.Root || g.Checkout() == e.Checkout.Root
}

// hereFirst puts the goals of the caller's checkout before those of the repository's other worktrees.
func (e *Engine) hereFirst(ledgers []*store.Ledger) []*store.Ledger {
	var here, elsewhere []*store.Ledger
	for _, l := range ledgers {
		if e.isHere(&l.Goal) {
			here = append(here, l)
		} else {
			elsewhere = append(elsewhere, l)
		}
	}
	return slices.Concat(here, elsewhere)
}

// belongsHere keeps a goal from being proved on another worktree's files, unless
// that worktree was made for it, as agents do when they start from the main checkout.
func (e *Engine) belongsHere(g *goal.Goal) bool {
	if e.isHere(g) || e.Checkout.Repo != g.Repo {
		return true
	}
	// A linked worktree's .git is a file, written when the worktree is made.
	made, err := os.Lstat(filepath.Join(e.Checkout.Root, ".git"))
	return err == nil && g.Project == g.Repo && !made.IsDir() && !made.ModTime().Before(g.ArmedAt.Add(-fileClockLag))
}

// CheckOwn refuses an agent that would steer the goal of another live session, having found it only by the project.
func (e *Engine) CheckOwn(g *goal.Goal) error {
	stranger := e.Caller.Actor == goal.Agent && e.Caller.ID != "" && !g.OwnedBy(e.Caller.ID) && e.Env.Get(RunVariable) != g.ID
	if stranger && g.State.Running() && (g.Owner.Session != "" || g.Owner.Driven) && !abandoned(g) {
		return fmt.Errorf("goal %s holds another session, and this one has no goal; leave it alone, or if you were asked to act on it, add --goal %s", g.ID, g.ID)
	}
	return nil
}

// Running lists the ids of the project's latest goals that still hold an agent.
func (e *Engine) Running() (ids []string) {
	recent, _ := e.recent() // One that cannot be read holds nobody.
	for _, l := range recent {
		if l.Goal.State.Running() {
			ids = append(ids, l.ID)
		}
	}
	return ids
}
