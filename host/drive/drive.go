// Package drive is the loop of `goalhost run`: it gives a headless agent one
// turn after another, and has the engine evaluate each as the stop hook would.
package drive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/headless"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
)

// The wait after a passing failure doubles from the first of these to the second.
const firstWait, longestWait = time.Second, 5 * time.Minute

// Driver drives one goal, which this process owns.
type Driver struct {
	Engine *engine.Engine
	Ledger *store.Ledger
	Agent  Agent
	// Fresh begins a new conversation at each turn.
	Fresh bool
	// New says that the goal was armed for this run, and is withdrawn if the agent cannot start.
	New bool
	// Attended says that a person is watching.
	Attended bool
	// Show is told what happens, one event at a time.
	Show func(Event)

	session string
	masker  secret.Masker
	// showing guards Show and iteration.
	showing   sync.Mutex
	iteration int
}

// Run returns once the goal no longer holds the agent; the ledger then says
// why. If ctx ends, the goal is interrupted.
func (d *Driver) Run(ctx context.Context) error {
	d.session, d.masker = d.Ledger.Goal.Owner.Session, secret.From(d.Engine.Env, d.Ledger.Goal.Keys...)
	d.Engine.Started = func(name string) { d.show(Event{Type: GateStarted, Text: name}) }
	d.Engine.Finished = func(r goal.Result) { d.show(Event{Type: GateFinished, Gate: &r}) }
	d.showGoal(Began)
	if err := d.loop(ctx); err != nil {
		return err
	}
	d.showGoal(Ended)
	return nil
}

func (d *Driver) loop(ctx context.Context) error {
	for instruction := ""; ; d.New = false {
		outcome, overdue := d.turn(ctx, instruction)
		switch {
		case ctx.Err() != nil:
			return d.interrupt("`goalhost run` was told to end, by Ctrl-C or a signal")
		case overdue:
			// What the agent did before it was cut short may yet prove the goal.
		case outcome.NeverStarted && d.New:
			d.Engine.Discard(d.Ledger, &d.Ledger.Goal)
			return fmt.Errorf("%s could not start (%s); no goal was set, so mend that and run this again", d.title(), outcome.Failure)
		case outcome.Failure != "":
			return d.interrupt(fmt.Sprintf("%s did not end its turn cleanly (%s)", d.title(), outcome.Failure))
		}
		var err error
		if instruction, err = d.evaluate(ctx, outcome); err != nil {
			return errors.Join(err, d.interrupt("the turn could not be evaluated: "+err.Error()))
		} else if instruction == "" {
			return nil
		}
		d.show(Event{Type: Continued, Text: instruction})
	}
}

// turn has the agent work, and tries again after each passing failure for as
// long as the goal holds it. A retry spends time, but no iteration.
func (d *Driver) turn(ctx context.Context, instruction string) (outcome headless.Outcome, overdue bool) {
	w := d.watch(ctx)
	defer w.stop()
	waits := backoff.ExponentialBackOff{InitialInterval: firstWait, MaxInterval: longestWait, Multiplier: 2, RandomizationFactor: 0.2}
	d.show(Event{Type: TurnBegan, Turn: d.Ledger.Goal.Iteration() + 1})
	for {
		outcome = d.Agent.work(w.inTime, d.assignment(ctx, instruction))
		d.session = cmp.Or(outcome.Session, d.session)
		outcome.Failure = text.Line(d.masker.Clean(outcome.Failure), 600)
		if !outcome.Passing || w.held.Err() != nil {
			break
		}
		wait := waits.NextBackOff()
		d.show(Event{Type: Retrying, Text: outcome.Failure, WaitMS: wait.Milliseconds()})
		if !sleep(w.held, wait) {
			break
		}
	}
	return outcome, errors.Is(context.Cause(w.inTime), errOverdue)
}

func sleep(ctx context.Context, d time.Duration) (slept bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (d *Driver) assignment(ctx context.Context, instruction string) assignment {
	job := assignment{
		session: d.session, prompt: instruction, dir: d.Engine.Dir, env: d.Engine.Env.With(engine.RunVariable, d.Ledger.ID),
		show: func(a headless.Activity) { d.show(Event{Type: Type(a.Kind), Text: d.masker.Clean(a.Text)}) },
	}
	if d.Fresh {
		job.session = ""
	}
	if job.session == "" || instruction == "" {
		job.prompt = d.briefing(ctx) + instruction
	}
	return job
}

// briefing is for an agent that knows nothing. The objective does not come
// first, where a client would take a leading slash for a command of its own.
func (d *Driver) briefing(ctx context.Context) string {
	g := &d.Ledger.Goal
	return "Work on this goal. When you end your turn, goalhost runs its gates.\n\n" + g.Objective + "\n\n" + d.Engine.ResumeBlock(ctx, g) + "\n\n"
}

func (d *Driver) evaluate(ctx context.Context, outcome headless.Outcome) (instruction string, err error) {
	session := agent.Session{Agent: d.Agent.Name, ID: d.session}
	return d.Engine.EndTurn(ctx, d.Ledger, agent.Event{
		Session: session, Cwd: d.Engine.Dir, Message: outcome.Reply, Attended: d.Attended,
		Transcript: transcript.Find(session, d.Engine.Env),
	})
}

// interrupt leaves alone a goal that has ended some other way meanwhile.
func (d *Driver) interrupt(reason string) error {
	return d.Engine.Interrupt(d.Ledger, d.session, reason)
}

func (d *Driver) title() string {
	if d.Agent.Name == CommandName {
		return "the agent's command"
	}
	return agent.Title(d.Agent.Name)
}
