package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
)

// answerWithin leaves a hook the time to say why before its agent gives up on it silently.
const answerWithin = agent.StopTimeout - 5*time.Minute

// HookCall is one call of a hook.
type HookCall struct {
	Event agent.Event
	// Via tells this registration of the hook from another.
	Via string
	// Commands runs what a person types after /goalhost.
	Commands Commands
}

// hook is one call being answered. Its engine acts as goalhost, for the calling session.
type hook struct {
	*Engine
	event    agent.Event
	via      string
	commands Commands
	began    time.Time
	// ledger is the session's goal, or nil.
	ledger *store.Ledger
	// slippedIn says that a sandbox has just proposed a gate, while something else waited for `accept`.
	slippedIn bool
	// messages are for the person.
	messages []string
}

// Hook answers an agent's hook. It cannot fail: on an error the turn ends,
// and the person is told.
func (e *Engine) Hook(ctx context.Context, call HookCall) agent.Reply {
	ev := call.Event
	if ev.Subagent || ev.ID == "" || e.Env.Get(RunVariable) != "" {
		return agent.Reply{}
	}
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	h := &hook{Engine: e.As(goal.Host), event: ev, via: call.Via, commands: call.Commands, began: e.Now()}
	h.Caller = Caller{Actor: goal.Host, Session: ev.Session, Hooked: true, Transcript: ev.Transcript, PermissionMode: ev.PermissionMode}

	reply, err := h.answer(ctx)
	if err != nil {
		reply = agent.Reply{}
		h.say(e.HookFailed(ev.Hook, err))
	}
	reply.Message = e.Mask(strings.Join(h.messages, "\n"))
	return reply
}

func (h *hook) answer(ctx context.Context) (reply agent.Reply, err error) {
	if h.ledger, err = h.owned(); err != nil {
		return reply, err
	}
	if h.ledger != nil && !h.ledger.Goal.State.Closed() {
		h.beat()
		before := h.ledger.Goal
		if err := h.takeInbox(h.ledger, func(message string) { h.say(message) }); err != nil {
			return reply, err
		}
		h.slippedIn = before.AwaitsAcceptance() && !slices.Equal(before.Proposals(), h.ledger.Goal.Proposals())
	}
	switch h.event.Hook {
	case agent.Stop:
		return h.stop(ctx)
	case agent.SessionStart:
		return h.sessionStart(ctx)
	case agent.Prompt:
		return h.prompt(ctx)
	case agent.SessionEnd:
		return reply, h.sessionEnd()
	case agent.StopFailure:
		return reply, h.interrupt(h.event.Cause, h.event.Message)
	case agent.Notification:
		return reply, h.notification()
	}
	return reply, nil
}

// once says whether this is the first registration of the hook to be called for this event.
func (h *hook) once(ctx context.Context, about string) (done func(), first bool) {
	return h.Store.Once(ctx, store.Call{Session: h.Caller.ID, Hook: string(h.event.Hook), About: about, Via: h.via, Began: h.began}, h.Now)
}

func (h *hook) say(messages ...string) { h.messages = append(h.messages, messages...) }

// beat notes that the hook fired, without hiding another process's running gates.
func (h *hook) beat() {
	pulse := h.ledger.Pulse()
	pulse.Time, pulse.Hook = h.began, string(h.event.Hook)
	h.ledger.Beat(pulse)
}

// HookFailed logs a hook's error where `status` shows it, and words it for the person.
func (e *Engine) HookFailed(name agent.Hook, err error) string {
	e.logFailure(name, err)
	return FailureMessage(name, e.Mask(err.Error()))
}

// FailureMessage tells the person that a hook could not do its job.
func FailureMessage(name agent.Hook, cause string) string {
	return fmt.Sprintf("goalhost: the %s hook failed, so it checked nothing and holds nobody: %s. See `goalhost status`.", name, text.Line(cause, 1500))
}

func (e *Engine) logFailure(name agent.Hook, err error) {
	e.Store.LogFailure(store.Failure{Time: e.Now(), Dir: e.Checkout.Repo, Hook: string(name), Message: text.Line(e.Mask(err.Error()), 1500)})
}
