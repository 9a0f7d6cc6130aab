//go:build unix

package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

func TestOldGoalsArePrunedButNeverOneInUse(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	states := []goal.State{goal.Met, goal.Active, goal.Paused, goal.Draft, goal.Stalled}
	s, longAgo := w.engine().Store, time.Now().AddDate(-1, 0, 0)
	var ids []string
	for i := range len(states) + 999 {
		l, err := s.Create(store.NewID(longAgo.Add(time.Duration(i) * time.Second)))
		w.must(err)
		contract := &goal.Contract{ID: l.ID, Objective: "Old", Project: w.Project, Repo: w.Project}
		_, err = l.Append(longAgo, func(*goal.Goal) (goal.Event, error) {
			return goal.Event{Kind: goal.Armed, State: states[min(i, len(states)-1)], Contract: contract}, nil
		})
		w.must(err)
		ids = append(ids, l.ID)
	}
	logOf := func(age int) string { return fmt.Sprintf(".goalhost/goals/%s/logs/1/gate.log", ids[len(ids)-age]) }
	w.must(w.Write(logOf(9), ""))
	w.must(w.Write(logOf(10), ""))

	w.goalhost("arm", "New", "--verify", "false")

	for i, want := range []bool{false, true, true, true, false, true} {
		if _, err := s.Open(ids[i]); (err == nil) != want {
			t.Errorf("goal %d: kept should be %t, but opening it gives %v", i, want, err)
		}
	}
	for age, want := range map[int]bool{9: true, 10: false} {
		if _, err := os.Stat(w.Path(logOf(age))); (err == nil) != want {
			t.Errorf("the logs of %d goals ago: kept should be %t: %v", age, want, err)
		}
	}
}

func TestOnlyTheLatestTurnsKeepTheirLogs(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.goalhost("install")
	e := w.engine()
	id, err := w.arm(e, "s", config.Flags{Verify: []string{"false"}, Limits: goal.Limits{MaxIterations: 99, StallAfter: 99}})
	w.must(err)
	for range 30 {
		w.stop(e, "s")
	}
	// The baseline's are kept too.
	if turns, _ := filepath.Glob(w.Path(".goalhost/goals/" + id + "/logs/*")); len(turns) != 21 {
		t.Errorf("%d turns have logs, want 21", len(turns))
	}
}
