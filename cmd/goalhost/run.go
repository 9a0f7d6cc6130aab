package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/goalhost/goalhost/host/drive"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
)

type runner struct {
	// app words things for a person: under --json, on standard error.
	*app
	order    orderFlags
	agentCmd string
	json     bool
	// agentArgs are those after --.
	agentArgs []string
	driver    drive.Driver
}

func (a *app) runCommand() *cobra.Command {
	r := &runner{app: a}
	cmd := &cobra.Command{
		Use:   "run [OBJECTIVE] [-- AGENT ARGUMENTS]",
		Short: "Drive an agent headless until the goal ends",
		Long: "Drive an agent headless until the goal ends. An objective of - is read from standard input; with none, an unfinished goal is taken up.\n" +
			"Arguments after -- go to the agent, and are the only permissions that it gains. The exit code is 0 only for met.",
		Example: "  goalhost run \"Fix the build\" --verify \"go test ./...\" --agent codex -- --sandbox workspace-write\n" +
			"  goalhost run \"Fix the build\" --verify \"go test ./...\" --agent-cmd ./my-agent\n" +
			"  goalhost run --max-iterations 40 -- --permission-mode acceptEdits",
		RunE: r.run,
	}
	r.order.register(cmd)
	f := cmd.Flags()
	f.StringVar(&r.agentCmd, "agent-cmd", "", "any `command` that works on a prompt from standard input, in place of --agent")
	f.BoolVar(&r.driver.Fresh, "fresh", false, "start each turn anew from the resume block")
	f.BoolVar(&r.json, "json", false, "print one JSON event a line")
	a.goalFlag(cmd)
	return cmd
}

func (r *runner) run(cmd *cobra.Command, args []string) (err error) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, r.agentArgs = args[:dash], args[dash:]
	}
	if err := oneObjective(cmd, args); err != nil {
		return err
	}
	if cmd.Flags().Changed("agent-cmd") {
		if r.order.Agent != "" {
			return errors.New("there are two agents; leave out --agent or --agent-cmd")
		}
		r.order.Agent = drive.CommandName
	}
	d := &r.driver
	if d.Engine, err = r.engine(); err != nil {
		return err
	}
	r.chooseView()
	if d.New = len(args) > 0 || r.order.From != "" || r.order.fromPrompt; d.New {
		err = r.arm(cmd, args)
	} else {
		err = r.takeUp(cmd)
	}
	if err != nil {
		return err
	}
	if d.Agent.Advice != "" {
		r.printf("Note: %s", d.Agent.Advice)
	}
	if err := d.Run(cmd.Context()); err != nil {
		return err
	}
	return exitCode(d.Ledger.Goal.State.ExitCode())
}

func (r *runner) chooseView() {
	out, screen := *r.app, r.screen()
	r.driver.Attended = isTerminal(out.stdout)
	r.driver.Show = func(e drive.Event) { out.show(e.Line(screen)) }
	if r.json {
		// A reader that has gone ends the process, and any other failure must not end the goal.
		r.driver.Show = func(e drive.Event) { _ = out.printJSON(e) }
		r.stdout = r.stderr
	}
}

// arm sets a new goal, once its agent has been found.
func (r *runner) arm(cmd *cobra.Command, args []string) error {
	if r.goalID != "" {
		return errors.New("--goal takes up a goal that has its objective; leave out one or the other")
	}
	e := r.driver.Engine
	r.order.Driven = true
	g, err := r.plan(cmd, e, &r.order, args)
	if err == nil {
		err = r.findAgent(cmd, g.Agent)
	}
	if err != nil {
		return err
	}
	r.showProgress(e)
	arming, err := e.Arm(cmd.Context(), g, engine.Terms{Driven: true, Consent: r.consent(r.order.yes)})
	r.showArming(e, arming, false)
	r.driver.Ledger = arming.Ledger
	return err
}

// takeUp goes on with an unfinished goal, whose contract no flag can change.
func (r *runner) takeUp(cmd *cobra.Command) (err error) {
	allowed := []string{"goal", "agent", "agent-cmd", "fresh", "json", "max-iterations", "deadline", "timeout", "stall-after"}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains(allowed, f.Name) {
			err = fmt.Errorf("--%s is for a new goal, and there is no objective; give one, as in `goalhost run \"Fix the build\"`", f.Name)
		}
	})
	if err != nil {
		return err
	}
	e := r.driver.Engine
	l, err := e.Find(r.goalID)
	if err != nil {
		return err
	}
	if l.Goal.State == goal.Cancelled && r.goalID == "" {
		return fmt.Errorf("the latest goal was cancelled; give a new objective, or take it up with --goal %s", l.ID)
	}
	name := cmp.Or(r.order.Agent, l.Goal.Owner.Agent, l.Goal.Agent)
	if err := r.findAgent(cmd, name); err != nil {
		return err
	}
	r.driver.Ledger = l
	return e.Drive(l, name, r.order.Flags.Limits)
}

func (r *runner) findAgent(cmd *cobra.Command, name string) (err error) {
	switch {
	case cmd.Flags().Changed("agent-cmd"):
		r.driver.Agent, err = drive.Command(r.agentCmd, r.agentArgs, r.env)
	case name == drive.CommandName:
		err = errors.New("the goal's agent is a command, which goalhost does not keep; give it with --agent-cmd, or name an agent with --agent")
	default:
		r.driver.Agent, err = drive.Client(name, r.agentArgs, r.env)
	}
	return err
}
