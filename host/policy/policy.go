// Package policy decides a stop. It evaluates the users' Rego, hands what that
// said to the built-in policy, and returns the built-in policy's decision. The
// two are compiled apart, so no file or setting can shadow a built-in rule.
package policy

import (
	"context"
	"fmt"
	"slices"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/policies"
	"github.com/goalhost/goalhost/sdk"
)

// Active is the State of a decision to continue.
const Active = "active"

// maxReason is the most bytes of a decision's Reason.
const maxReason = 4000

// Decision is what is to happen at a stop.
type Decision struct {
	// State is [Active], or the ending.
	State string `json:"state"`
	// Reason is for the person, in whole sentences.
	Reason string `json:"reason"`
	// Rule names the built-in rule that decided, or the place of a user's `end`.
	Rule      string   `json:"rule"`
	KeepGoing []string `json:"keep_going,omitempty"`
	Warn      []string `json:"warn,omitempty"`
	// Flaky names the gates that both passed and failed on the same content.
	Flaky []string `json:"flaky,omitempty"`
	// Park is an item to park, for the Reason given. The stop is then decided again.
	Park string `json:"park,omitempty"`
	// Firm says that the same failure has outlasted several turns of edits.
	Firm bool `json:"firm,omitempty"`
	// LastTurns says that a limit is near.
	LastTurns bool `json:"last_turns,omitempty"`
	// Messages is all that the users' policies said, each with its rule.
	Messages []Message `json:"messages,omitempty"`
}

// Objections returns the reasons for which the users' policies want a person.
func (d Decision) Objections() (reasons []string) {
	for _, m := range d.Messages {
		if m.blocks() && !slices.Contains(reasons, m.Text) && len(reasons) < maxMessages {
			reasons = append(reasons, m.Text)
		}
	}
	return reasons
}

// Policy is the built-in policy together with a goal's own.
type Policy struct {
	builtin *program
	// users is nil for a goal without Rego files.
	users *program
}

// Load compiles files that [Check] has accepted, with data as their `data`.
func Load(files []goal.RegoFile, data map[string]any) (*Policy, error) {
	builtin, err := compileBuiltin(policies.Decision)
	if err != nil {
		return nil, err
	}
	p := &Policy{builtin: builtin}
	if len(files) > 0 {
		p.users, err = compileUsers(files, data)
	}
	return p, err
}

// Wait returns why the gates should not run yet, or "" if they should.
func (p *Policy) Wait(ctx context.Context, input sdk.PolicyInput) (reason string, err error) {
	waiting, err := compileBuiltin(policies.Wait)
	if err != nil {
		return "", err
	}
	err = waiting.ask(ctx, "wait", newBuiltinInput(input, nil), &reason)
	return text.Line(reason, maxMessage), err
}

// Decide makes the one decision of a stop; modules is what the policies that
// are plugins said. If any policy fails, there is an error and no decision.
func (p *Policy) Decide(ctx context.Context, input sdk.PolicyInput, modules sdk.Verdict) (Decision, error) {
	messages, err := p.hear(ctx, input, modules)
	if err != nil {
		return Decision{}, err
	}
	facts := newBuiltinInput(input, messages)
	d := Decision{State: Active, KeepGoing: facts.Said.KeepGoing, Warn: texts(messages, warn), Messages: messages}
	if err := p.builtin.ask(ctx, "decision", facts, &d); err != nil {
		return Decision{}, err
	}
	if d.Rule != "continue" {
		if err := explain(ctx, facts, &d); err != nil {
			return Decision{}, err
		}
	}
	d.Reason = text.Line(d.Reason, maxReason)
	return d, nil
}

// explain fills in the state and the reason of a decision other than to continue.
func explain(ctx context.Context, facts builtinInput, d *Decision) error {
	explainer, err := compileBuiltin(policies.Decision, policies.Explanation)
	if err != nil {
		return err
	}
	d.State, d.Firm = "", false
	if err := explainer.ask(ctx, "explanation", facts, d); err != nil {
		return err
	}
	if d.State == "" {
		return fmt.Errorf("the built-in policy has no outcome for its rule %q; report this as a bug in goalhost", d.Rule)
	}
	return nil
}
