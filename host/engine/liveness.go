package engine

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/proc"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

const (
	// hookPatience is how long after a turn's end its stop hook may take to start.
	hookPatience = 10 * time.Second
	// holdPatience is how long an agent may take to act on a hold.
	holdPatience = 30 * time.Second
	// transcriptLag allows for the lines that a client writes just after it asks for a permission.
	transcriptLag = 2 * time.Second
)

// noticeLoss interrupts a running goal whose agent died or walked away without any hook saying so.
func (e *Engine) noticeLoss(l *store.Ledger) {
	g := l.Goal
	// The goal's own agent is alive, though its sandbox may hide its process.
	if !g.State.Running() || g.Unclaimed() || g.OwnedBy(e.Caller.ID) || e.Env.Get(RunVariable) == g.ID {
		return
	}
	pulse, since := l.Pulse(), g.Since
	if evaluating(pulse) {
		return
	}
	if pulse.Hook == string(agent.Prompt) && pulse.Time.After(since) {
		// A prompt reaches its hook before it reaches the transcript.
		since = pulse.Time
	}
	event := goal.Event{Kind: goal.Steered, By: goal.Host, Time: e.Now(), State: goal.Interrupted, Reason: e.lostTurn(g.Owner, since)}
	if !alive(g.Owner) {
		owner := g.Owner
		owner.Gone = true
		event.Owner, event.Reason = &owner, cmp.Or(event.Reason, fmt.Sprintf("the agent's process (%d) ended without a word", owner.PID))
	} else if event.Reason == "" {
		return
	}
	if _, err := e.recordIf(l, func(latest *goal.Goal) bool { return latest.Seq == g.Seq }, event); err != nil {
		// A reader that may not write still shows the truth.
		event.Seq = g.Seq
		l.Goal = g.Apply(event)
	}
}

// lastTurn reads how an owner's turn stands. Not every hook names the transcript.
func (e *Engine) lastTurn(owner goal.Owner) transcript.TurnEnd {
	if owner.Transcript == "" {
		owner.Transcript = transcript.Find(agent.Session{Agent: owner.Agent, ID: owner.Session}, e.Env)
	}
	return transcript.LastTurn(owner.Agent, owner.Transcript)
}

// lostTurn says why the agent's last turn ended against the goal, if its transcript shows that since the given time.
// No hook tells of an ignored hold. Only Claude Code's tells of an API error, and is killed when it runs headless.
func (e *Engine) lostTurn(owner goal.Owner, since time.Time) (reason string) {
	if owner.Driven {
		return "" // `goalhost run` sees each failure itself, and may try again.
	}
	switch last := e.lastTurn(owner); {
	case last.At.Before(since):
	case last.Overridden, last.Held && e.Now().Sub(last.At) > holdPatience:
		return "the agent ignored the hold at its cap of consecutive blocks, and ended its turn"
	case last.Failed:
		return e.failedTurn(last.Cause, last.Message)
	}
	return ""
}

func (e *Engine) failedTurn(cause, message string) (reason string) {
	reason = fmt.Sprintf("the agent's turn failed (%s)", text.Line(cmp.Or(cause, "error"), 60))
	if message != "" {
		reason += ": " + text.Line(e.Mask(message), 300)
	}
	return reason
}

func evaluating(p store.Pulse) bool { return p.Process != "" && proc.Identify(p.PID) == p.Process }

// Status says whether a goal is still going, and if not, why. It runs no gate and waits for none.
func (e *Engine) Status(l *store.Ledger) views.Status {
	e.noticeLoss(l)
	g, pulse, now := e.WithClaims(l), l.Pulse(), e.Now()
	signs := views.Signs{LastHook: pulse.Hook, LastHookAt: pulse.Time}
	if g.Project != "" {
		signs.Brief, signs.Ledger = briefPath(g), filesOf(g, g.Project).LedgerPath()
	}
	if g.State.Running() {
		// A stop that was counted since then shows that the trouble has passed.
		signs.HookError = e.HookError(g.Repo, g.Since)
	} else {
		signs.HookError = e.HookError(g.Repo, g.ArmedAt)
	}
	if g.Owner.Gone && !g.State.Closed() && !g.Owner.Driven {
		signs.Rejoin = agent.ResumeCommand(agent.Session{Agent: g.Owner.Agent, ID: g.Owner.Session})
	}
	forPerson := false
	switch {
	case !g.State.Running():
	case evaluating(pulse):
		signs.Running, signs.Activity = pulse.Running, "running "+cmp.Or(strings.Join(pulse.Running, ", "), "the gates")
	default:
		signs.Activity, forPerson = activity(g, now)
		signs.Trouble = e.trouble(g, pulse, now)
	}
	signs.Trouble = cmp.Or(l.Damage, signs.Trouble)
	status := views.NewStatus(e.Masked(*g), signs, now)
	if forPerson {
		status.State, status.Reason = goal.Waiting, signs.Activity
		status.Activity = ""
	}
	return status
}

// HookError describes the last error of any hook, if it came after since, and from the given project.
func (e *Engine) HookError(repo string, since time.Time) string {
	f := e.Store.LastFailure()
	if _, here := checkout.Within(repo, f.Dir); here && f.Time.After(since) {
		return fmt.Sprintf("%s failed %s: %s", f.Hook, views.Ago(f.Time, e.Now()), f.Message)
	}
	return ""
}

// activity tells a long turn from a dead one by the process and the
// transcript. Healthy turns can last hours, so silence alone is no alarm.
func activity(g *goal.Goal, now time.Time) (doing string, forPerson bool) {
	if g.Unclaimed() {
		return "waiting for a session: start the agent in the project, or name the goal's id in a prompt", false
	}
	var written time.Time
	if info, err := os.Stat(g.Owner.Transcript); err == nil {
		written = info.ModTime()
	}
	if g.AskedAt.After(g.Since) && written.Before(g.AskedAt.Add(transcriptLag)) {
		return "waiting for the person to answer a permission prompt, asked " + views.Ago(g.AskedAt, now), true
	}
	doing = "the agent is in its turn, which began " + views.Ago(g.Since, now)
	if g.State == goal.Waiting {
		doing = "the agent waits for its background work"
	} else if g.ChangedBy == goal.Person && !g.Spoke && !g.Owner.Driven {
		doing = "no stop since it was set going " + views.Ago(g.Since, now) + "; if the agent is idle, send it a prompt"
	}
	if g.Owner.Process != "" {
		doing += "; its process is alive"
	}
	if !written.IsZero() {
		doing += "; its transcript last grew " + views.Ago(written, now)
	}
	return doing, false
}

// trouble says why a goal that seems to run may hold nobody.
func (e *Engine) trouble(g *goal.Goal, pulse store.Pulse, now time.Time) string {
	facts := e.hookFacts(g)
	last := e.lastTurn(g.Owner)
	switch {
	case !exists(g.Project):
		return "the project was moved or deleted; put it back, or run `goalhost disarm`"
	case facts != nil && facts.HooksDisabledBy != "":
		return "hooks are switched off by " + facts.HooksDisabledBy + "; switch them on again"
	case facts != nil && !facts.Registered:
		return "goalhost's hook is no longer registered; run `goalhost install`"
	case g.TimeLeft(now) <= 0:
		return "the deadline has passed; the goal ends at the agent's next stop"
	case g.Owner.Driven:
	case last.CutShort && last.At.After(g.Since):
		return "the person cut the turn short; the goal pauses at their next prompt"
	case !last.Ended || now.Sub(last.At) < hookPatience:
	case pulse.Time.Before(last.At) && g.Since.Before(last.At):
		return "the agent ended its turn " + views.Ago(last.At, now) + " and the stop hook did not fire; run `goalhost preflight`"
	case g.State == goal.Active && now.Sub(pulse.Time) > hookPatience:
		return "the agent ended its turn " + views.Ago(last.At, now) + " and is idle; send it a prompt"
	}
	return ""
}
