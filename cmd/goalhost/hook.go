package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/text"
)

var hooks = []agent.Hook{agent.Stop, agent.SessionStart, agent.Prompt, agent.SessionEnd, agent.StopFailure, agent.Notification}

// hookCommand serves only help and mistakes: a real call never reaches cobra.
func (a *app) hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook EVENT",
		Short: "Answer an agent's hook; `goalhost install` registers these",
		Long: fmt.Sprintf("Answer an agent's hook, given its payload on standard input. The events are %v.\n"+
			"The agent is told from the payload. A hook always exits 0, and prints nothing but its reply.", hooks),
		Example: "  goalhost hook stop < payload.json",
		RunE: func(_ *cobra.Command, args []string) error {
			return fmt.Errorf("%q is not a hook; use one of %v", strings.Join(args, " "), hooks)
		},
	}
	cmd.Flags().String("agent", "", "the agent whose settings hold this entry, which keeps entries apart")
	return cmd
}

// calledHook recognises a hook's command line without building the command tree, which an idle hook cannot afford.
func calledHook(args []string) (agent.Hook, bool) {
	if len(args) < 2 || args[0] != "hook" || slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		return "", false
	}
	return agent.Hook(args[1]), slices.Contains(hooks, agent.Hook(args[1]))
}

// hook answers one call. Whatever goes wrong, the turn ends and the person is told.
func (a *app) hook(ctx context.Context, name agent.Hook, argv []string) {
	payload, readErr := text.ReadAll(a.stdin, "the payload", agent.MaxPayload)
	event, err := agent.Parse(name, payload, a.env)
	if readErr != nil {
		err = readErr
	}
	_, _ = a.stdout.Write(event.Encode(a.answer(ctx, event, err, argv)))
}

func (a *app) answer(ctx context.Context, event agent.Event, payloadErr error, argv []string) (reply agent.Reply) {
	dir := event.Cwd
	if !filepath.IsAbs(dir) {
		dir, _ = os.Getwd()
	}
	e, err := a.engineIn(dir)
	if err != nil {
		return agent.Reply{Message: engine.FailureMessage(event.Hook, err.Error())}
	}
	if payloadErr != nil {
		return agent.Reply{Message: e.HookFailed(event.Hook, payloadErr)}
	}
	defer func() {
		if cause := recover(); cause != nil {
			reply = agent.Reply{Message: e.HookFailed(event.Hook, fmt.Errorf("internal error: %v", cause))}
		}
	}()
	via := fmt.Sprint(argv, a.env.Get("CLAUDE_PLUGIN_ROOT"))
	return e.Hook(ctx, engine.HookCall{Event: event, Via: via, Commands: promptCommands{}})
}

// promptCommands lets a prompt use the command line.
type promptCommands struct{}

func (promptCommands) ArmFlags(words []string) bool {
	flags := (&app{}).armCommand().Flags()
	name, _, _ := strings.Cut(strings.TrimPrefix(words[0], "--"), "=")
	// A mistake after a flag of arm's is the person's to hear of, not an objective.
	return flags.Lookup(name) != nil && (flags.Parse(words) != nil || flags.NArg() == 0)
}

func (promptCommands) Run(ctx context.Context, e *engine.Engine, args []string) (output string, ok bool) {
	var out bytes.Buffer
	a := &app{env: e.Env, stdin: strings.NewReader(""), stdout: &out, stderr: &out, given: e}
	ok = a.execute(ctx, args) == 0
	return out.String(), ok
}
