//go:build unix

package faults

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/plugins"
)

// These tests run the engine in this process, where its clock can be set and the race detector sees it.

func (w world) engine() *engine.Engine {
	e, err := engine.New(w.Env, w.Project)
	w.must(err)
	e.Linked = plugins.Linked()
	return e
}

func (w world) arm(e *engine.Engine, session string, flags config.Flags) (id string, err error) {
	g, err := e.Plan(w.t.Context(), engine.Order{Objective: "Goal of " + session, Flags: flags})
	if err == nil {
		_, err = e.Arm(w.t.Context(), g, engine.Terms{Session: session})
	}
	return g.ID, err
}

func (w world) stop(e *engine.Engine, session string) agent.Reply {
	return e.Hook(w.t.Context(), engine.HookCall{Event: agent.Event{Hook: agent.Stop, Session: agent.Session{Agent: "claude", ID: session}}})
}

func TestAClockThatJumpsGivesNoTimeAndEndsNoRunSilently(t *testing.T) {
	w := newWorld(t)
	w.goalhost("install")
	e, now := w.engine(), time.Now()
	e.Now = func() time.Time { return now }
	_, err := w.arm(e, "s", config.Flags{Verify: []string{"false"}, Limits: goal.Limits{StallAfter: 9}})
	w.must(err)
	for _, step := range []struct {
		jump time.Duration
		want string
	}{
		{7 * time.Hour, "1h left"},
		{-400 * 24 * time.Hour, "1h left"},
		{30 * time.Minute, "30m left"},
		{800 * 24 * time.Hour, "is exhausted"},
	} {
		now = now.Add(step.jump)
		if reply := w.stop(e, "s"); !strings.Contains(reply.Instruction+reply.Message, step.want) {
			t.Fatalf("after a jump of %v: %+v, want %q", step.jump, reply, step.want)
		}
	}
}

func TestFiftyGoalsAtOnceKeepToThemselves(t *testing.T) {
	w := newWorld(t)
	w.goalhost("install")
	w.must(w.Write(".goalhost/config.toml", "concurrency = 2\n"))
	var all sync.WaitGroup
	for i := range 50 {
		e, session := w.engine(), fmt.Sprint("s", i)
		all.Go(func() {
			id, err := w.arm(e, session, config.Flags{Verify: []string{"test -f " + session}})
			if err != nil {
				t.Error(err)
				return
			}
			held := w.stop(e, session)
			if i%2 == 0 {
				err = w.Write(session, "")
			}
			last := w.stop(e, session)
			if met := strings.Contains(last.Message, id+" is met after 2 turns"); err != nil || met != (i%2 == 0) || !strings.Contains(held.Instruction, "Goal of "+session+"\n") {
				t.Errorf("%s got %+v, then %+v (%v)", session, held, last, err)
			}
		})
	}
	all.Wait()
}

func TestStatusNoticesATurnThatEndedUnheld(t *testing.T) {
	w := newWorld(t)
	w.goalhost("install")
	e, now := w.engine(), time.Now()
	e.Now = func() time.Time { return now }
	id, err := w.arm(e, "s", config.Flags{Verify: []string{"false"}})
	w.must(err)
	call := engine.HookCall{Event: agent.Event{Hook: agent.Stop, Session: agent.Session{Agent: "claude", ID: "s"}, Transcript: w.Home + "/s.jsonl"}}
	for _, step := range []struct {
		endedAfterHook time.Duration
		want           string
	}{{time.Second, "the stop hook did not fire"}, {-time.Second, "is idle"}} {
		e.Hook(t.Context(), call)
		ended := now.Add(step.endedAfterHook).UTC().Format(time.RFC3339Nano)
		w.must(w.Write(call.Event.Transcript, `{"type":"assistant","timestamp":"`+ended+`","message":{"stop_reason":"end_turn"}}`+"\n"))
		now = now.Add(time.Minute)
		l, err := e.Find(id)
		w.must(err)
		if trouble := e.Status(l).Trouble; !strings.Contains(trouble, step.want) {
			t.Errorf("the trouble is %q, want %q", trouble, step.want)
		}
	}
}
