package engine

import (
	"errors"
	"os"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/store"
)

// The budget for what is old. Goals go by count, not age, so a wrong clock deletes none.
const (
	keptGoals     = 1000
	goalsWithLogs = 10
	sessionMemory = 30 * 24 * time.Hour
)

// prune is called at arming, never by a stop. It touches only goals that have
// ended, and what it cannot remove now it tries again next time.
func (e *Engine) prune(repo string) {
	ids, _ := e.Store.List(store.OfProject(repo))
	older, _ := e.open(ids[min(len(ids), goalsWithLogs):min(len(ids), 2*goalsWithLogs)])
	for _, l := range older {
		if g := &l.Goal; g.State.Ended() {
			filesOf(g, g.Project).RemoveLogs()
		}
	}

	ids, _ = e.Store.IDs()
	for _, id := range ids[min(len(ids), keptGoals):] {
		if l, err := e.Store.Open(id); errors.Is(err, store.ErrNotFound) {
			_ = os.RemoveAll(e.Store.GoalDir(id)) // Its arming was cut short.
		} else if err == nil && l.Goal.State.Ended() {
			e.Discard(l, &l.Goal)
		}
	}
	e.Store.ForgetSessions(e.Now().Add(-sessionMemory))
	plugin.Prune(e.Dirs, e.Now(), e.pinnedDigests)
}

// pinnedDigests returns the plugins of every stored goal that could still run.
func (e *Engine) pinnedDigests() map[string]bool {
	ids, _ := e.Store.IDs()
	ledgers, _ := e.open(ids)
	digests := map[string]bool{}
	for _, l := range ledgers {
		for _, p := range l.Goal.Plugins {
			digests[p.Digest] = digests[p.Digest] || l.Goal.State != goal.Met
		}
	}
	return digests
}
