package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/policy"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
)

// maxPolicyInput is the largest file that `policy eval --input` reads.
const maxPolicyInput = 32 << 20

// policyTrial holds the flags that `policy eval` and `policy replay` share.
type policyTrial struct {
	*app
	frozen, asJSON bool
}

func (t *policyTrial) withFlags(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&t.frozen, "frozen", false, "use the policies that the goal was armed with, not those on disk")
	cmd.Flags().BoolVar(&t.asJSON, "json", false, "print JSON")
	return cmd
}

// policies returns the files to try on a goal, compiled too.
func (t *policyTrial) policies(e *engine.Engine, c goal.Contract, paths []string) (p *policy.Policy, files []goal.RegoFile, err error) {
	files, data := c.Rego, c.PolicyData
	if !t.frozen {
		var cfg config.Config
		cfg, err = configuredPolicies(e, config.Flags{Presets: c.Presets, Set: c.PresetParams}, paths)
		files, data = cfg.Rego, cfg.PolicyData
	} else if len(paths) > 0 {
		err = errors.New("--frozen uses the goal's own policies; leave out either it or the paths")
	}
	if err != nil {
		return nil, nil, err
	}
	p, err = policy.Load(files, data)
	return p, files, err
}

func (a *app) policyEvalCommand() *cobra.Command {
	t := &policyTrial{app: a}
	var inputFile string
	var printInput bool
	cmd := t.withFlags(&cobra.Command{
		Use:     "eval [PATH...]",
		Short:   "Show what the policies would decide now, and the rule behind each message",
		Example: "  goalhost policy eval\n  goalhost policy eval --print-input > stop.json\n  goalhost policy eval --input stop.json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			if inputFile != "" {
				return t.evalFile(cmd.Context(), e, inputFile, paths)
			}
			return t.evalGoal(cmd.Context(), e, paths, printInput)
		},
	})
	a.goalFlag(cmd)
	cmd.Flags().StringVar(&inputFile, "input", "", "a JSON `file` to use as the input, in place of a goal")
	cmd.Flags().BoolVar(&printInput, "print-input", false, "print the goal's input, and decide nothing")
	for _, other := range []string{"goal", "frozen", "print-input"} {
		cmd.MarkFlagsMutuallyExclusive("input", other)
	}
	return cmd
}

func (t *policyTrial) evalFile(ctx context.Context, e *engine.Engine, file string, paths []string) error {
	p, _, err := t.policies(e, goal.Contract{}, paths)
	if err != nil {
		return err
	}
	written, err := text.ReadFile(file, maxPolicyInput)
	if err != nil {
		return fmt.Errorf("cannot read the input: %w; give --input a JSON file", err)
	}
	input, err := policy.ParseInput([]byte(written), e.Now())
	if err != nil {
		return fmt.Errorf("%s is not a policy's input: %w; see `goalhost policy schema`", file, err)
	}
	return t.decide(ctx, p, store.KeptInput{Input: input})
}

func (t *policyTrial) evalGoal(ctx context.Context, e *engine.Engine, paths []string, printInput bool) error {
	l, err := e.Find(t.goalID)
	if errors.Is(err, engine.ErrNoGoal) {
		return errors.New("no goal in this project; arm one, or give a file to --input")
	} else if err != nil {
		return err
	}
	p, files, err := t.policies(e, l.Goal.Contract, paths)
	if err != nil {
		return err
	}
	// Some facts are gathered only for a goal that has policies. Check records nothing.
	l.Goal.Rego = files
	t.showProgress(e)
	trial, err := e.Check(ctx, l)
	if err != nil {
		return err
	}
	if printInput {
		return t.printJSON(trial.Question.Input)
	}
	return t.decide(ctx, p, trial.Question)
}

func (t *policyTrial) decide(ctx context.Context, p *policy.Policy, question store.KeptInput) error {
	d, err := p.Decide(ctx, question.Input, question.Modules)
	if err != nil {
		return err
	}
	if t.asJSON {
		return t.printJSON(d)
	}
	t.printf("%s (rule: %s)\n%s", outcomeOf(d), d.Rule, d.Reason)
	t.showMessages(d)
	return nil
}

func outcomeOf(d policy.Decision) string {
	switch {
	case d.Park != "":
		return "park " + d.Park
	case d.State == policy.Active:
		return "continue"
	}
	return d.State
}

func (t *policyTrial) showMessages(d policy.Decision) {
	for _, m := range d.Messages {
		t.printf("  %s: %s: %s", m.Rule, strings.TrimSpace(m.Set+" "+m.State), m.Text)
	}
}
