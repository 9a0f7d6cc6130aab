package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// orderFlags are the flags that say what a goal is, shared by arm, run and preflight.
type orderFlags struct {
	engine.Order
	fromPrompt, yes bool
}

func (o *orderFlags) register(cmd *cobra.Command) {
	f := cmd.Flags()
	f.SortFlags = false
	f.StringArrayVar(&o.Flags.Verify, "verify", nil, "a `command` that must exit 0; several run in the order given")
	f.StringArrayVar(&o.Flags.Presets, "preset", nil, "the `name` of a preset to add")
	f.StringArrayVar(&o.Flags.Set, "set", nil, "a preset's parameter, as `key=value`")
	f.Var(sourceFlag(&o.Worklist), "worklist", "a Markdown `file`, a folder of documents, auto, or earlier")
	f.BoolVar(&o.Flags.Judge, "judge", false, "have a second model judge the objective")
	f.StringArrayVar(&o.Flags.Protect, "protect", nil, "a `glob` of files that must not change")
	f.StringArrayVar(&o.Flags.Allow, "allow", nil, "a `glob` of tests or gate scripts that the goal is meant to change")
	limitFlags(f, &o.Flags.Limits, "the most turns (default 20, plus 3 an item)", "the most running time (default 8h)")
	f.StringVar((*string)(&o.Flags.OnBlockedItem), "on-blocked-item", "", "`park` an item that cannot be done and go on (default), or stop")
	f.StringVar(&o.Agent, "agent", "", "the agent's `name`: claude, codex, cursor, gemini or copilot")
	f.BoolVar(&o.Flags.Unattended, "unattended", false, "fail preflight for what would wait for a person")
	f.Var(sourceFlag(&o.From), "from", "take the goal from an earlier brief.md, or from another tool's contract `file`")
	f.BoolVar(&o.fromPrompt, "from-prompt", false, "take the objective from this session's last /goalhost prompt")
	o.registerWaivers(f)
}

// registerWaivers adds the flags with which a person lets arming past a question.
func (o *orderFlags) registerWaivers(f *pflag.FlagSet) {
	f.StringArrayVar(&o.SkipChecks, "skip-check", nil, "the `name` of a preflight check to waive; for a person, and recorded")
	f.BoolVar(&o.yes, "yes", false, "consent to the project's native plugins without being asked")
}

func limitFlags(f *pflag.FlagSet, limits *goal.Limits, iterations, deadline string) {
	f.Var(parsed[int]{&limits.MaxIterations, config.ParseCount, "N"}, "max-iterations", iterations)
	f.Var(parsed[goal.Duration]{&limits.Deadline, config.ParseDuration, "duration"}, "deadline", deadline)
	f.Var(parsed[goal.Duration]{&limits.Timeout, config.ParseDuration, "duration"}, "timeout", "the most time for each gate (default 10m)")
	f.Var(parsed[int]{&limits.StallAfter, config.ParseCount, "N"}, "stall-after", "stops without progress before the goal is stalled (default 3)")
}

// oneObjective accepts at most one argument: more are the words of an objective that lost its quotes.
func oneObjective(_ *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("expected one objective but got %d arguments; put the objective, and each command, in quotes", len(args))
	}
	return nil
}

// plan reads the objective from args, which may say "-" for standard input, and plans the goal.
func (a *app) plan(cmd *cobra.Command, e *engine.Engine, o *orderFlags, args []string) (goal.Goal, error) {
	var err error
	switch {
	case o.fromPrompt && len(args) > 0:
		err = errors.New("there are two objectives; leave out --from-prompt, or the argument")
	case o.fromPrompt:
		o.Objective, err = e.PromptObjective()
	case len(args) > 0 && args[0] != "-":
		o.Objective = args[0]
	case len(args) > 0:
		var data []byte
		data, err = text.ReadAll(a.stdin, "the objective", engine.MaxObjective)
		o.Objective = string(data)
	}
	if err != nil {
		return goal.Goal{}, err
	}
	return e.Plan(cmd.Context(), o.Order)
}
