package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/slash"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

// Commands is goalhost's command line, for a prompt to use.
type Commands interface {
	// ArmFlags says whether words are nothing but flags of `arm`, well formed or not.
	ArmFlags(words []string) bool
	// Run runs a command with the given engine, and returns what it printed.
	Run(ctx context.Context, e *Engine, args []string) (output string, ok bool)
}

// prompt hears the person, and carries out what they typed after /goalhost.
func (h *hook) prompt(ctx context.Context) (reply agent.Reply, err error) {
	if h.event.Automatic || h.ledger != nil && slices.Contains(h.ledger.Goal.Scheduled, store.Key(h.event.Prompt)) {
		return reply, nil
	}
	if err := h.hear(); err != nil {
		return reply, err
	}
	typed := slash.Parse(h.event.Prompt, h.commands.ArmFlags)
	switch {
	case typed.Hint != "":
		h.say(typed.Hint)
	case h.areItems(typed.Accepts):
		return h.carryOut(ctx, slash.Typed{Args: append([]string{"accept"}, typed.Accepts...)})
	case len(typed.Args) > 0:
		return h.carryOut(ctx, typed)
	case typed.Objective != "":
		// The person asks for a new goal, so a waiting one is not this session's.
		return reply, h.Store.SaveObjective(typed.Objective, h.Caller.ID, h.unnamedSession())
	}
	return h.goAhead(ctx)
}

// areItems says that there are ids, and that each is an item of the goal that a command would act on.
func (h *hook) areItems(ids []string) bool {
	if len(ids) == 0 {
		return false
	}
	l, err := h.Find("")
	return err == nil && !slices.ContainsFunc(ids, func(id string) bool { _, known := l.Goal.Item(id); return !known })
}

// unnamedSession stands for the session in a shell that is not told its id.
func (e *Engine) unnamedSession() string { return e.Caller.Agent + " in " + e.Checkout.Repo }

// PromptObjective returns what the person last typed after /goalhost in the calling session.
func (e *Engine) PromptObjective() (string, error) {
	objective := e.Store.Objective(cmp.Or(e.Caller.ID, e.unnamedSession()))
	if objective == "" {
		return "", errors.New("this session has had no /goalhost prompt; give the objective on standard input, with `goalhost arm -`")
	}
	return objective, nil
}

// hear records that the person spoke, first pausing a goal whose turn they cut short.
func (h *hook) hear() error {
	l := h.ledger
	if l == nil {
		return nil
	}
	if g := &l.Goal; g.State.Running() || g.State == goal.Interrupted {
		// An interruption is itself an effect of Esc; anything else since then has overtaken it.
		if last := h.lastTurn(h.owner(g)); last.CutShort && (g.State == goal.Interrupted || last.At.IsZero() || last.At.After(g.Since)) {
			pause := goal.Event{Kind: goal.Steered, By: goal.Person, State: goal.Paused, Reason: "the person cut the turn short"}
			if _, err := h.recordIf(l, always, pause); err != nil {
				return err
			}
			h.say("goalhost: you cut the last turn short, so goal " + l.ID + " is paused. To go on: `/goalhost resume`.")
		}
	}
	if g := &l.Goal; g.Spoke && !g.Unseen && !g.Untold || g.State == goal.Met && !g.Unseen {
		return nil
	} else if g.Untold && g.State != goal.Interrupted && len(h.messages) == 0 && g.ChangedBy != goal.Person {
		h.say(views.Ending(g, h.Now()))
	}
	_, err := h.recordIf(l, always, goal.Event{Kind: goal.Prompted, By: goal.Person})
	return err
}

// goAhead lets an ordinary prompt through, to a session that it may give a goal or wake one in.
func (h *hook) goAhead(ctx context.Context) (reply agent.Reply, err error) {
	before := h.ledger
	interrupted := before != nil && before.Goal.State == goal.Interrupted
	switch {
	case interrupted:
		if err = h.takeUp("the person's prompt took it up again"); err == nil {
			h.say(views.Holding(&before.Goal, h.Now()))
		}
	case before != nil && before.Goal.State.Running():
		err = h.rejoin()
	default:
		if err = h.claimNamed(); err == nil && h.ledger == nil {
			err = h.claimLate()
		}
	}
	if err == nil && (interrupted || h.ledger != before || h.event.Forgets && before != nil && before.Goal.State.Running()) {
		reply.Context = h.ResumeBlock(ctx, &h.ledger.Goal)
	}
	return reply, err
}

// carryOut runs a command as the person. One that sets a goal running lets the
// prompt go on, so that the agent starts; any other never reaches the model.
func (h *hook) carryOut(ctx context.Context, typed slash.Typed) (agent.Reply, error) {
	done, first := h.once(ctx, h.event.Prompt)
	if !first {
		return agent.Reply{}, nil
	}
	defer done()

	args := typed.Args
	if args[0] == "accept" && h.slippedIn {
		h.say("goalhost: that is new since you last looked, so nothing was accepted. If you agree with it too, type the command again.")
		return agent.Reply{Handled: true}, nil
	}
	if typed.Start && !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--goal") }) {
		draft, err := h.draftToStart(ctx)
		if err != nil {
			h.say("goalhost: " + err.Error())
			return agent.Reply{Handled: true}, nil
		}
		args = append(args, "--goal", draft.ID)
	}
	output, ok := h.commands.Run(ctx, h.As(goal.Person), args)
	h.say(cmp.Or(strings.TrimSpace(output), "goalhost: done."))
	l, err := h.owned()
	if !ok || !typed.SetsGoing || l == nil || !l.Goal.State.Running() {
		return agent.Reply{Handled: true}, err
	}
	const armed = "goalhost has carried out this command, and the goal below now holds this session. Do not arm it again: do the work.\n"
	return agent.Reply{Context: armed + h.ResumeBlock(ctx, &l.Goal)}, nil
}
