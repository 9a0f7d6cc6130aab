package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/plugins"
)

// app is the process's surroundings, passed to every command.
type app struct {
	env            env.Env
	stdin          io.Reader
	stdout, stderr io.Writer
	// goalID is the --goal flag.
	goalID string
	// given is the engine of a command that was typed as a prompt.
	given *engine.Engine
}

// engine returns the engine for the caller, in the current folder.
func (a *app) engine() (*engine.Engine, error) {
	if a.given != nil {
		return a.given, nil
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("the current folder is gone: %w; change to the project", err)
	}
	return a.engineIn(dir)
}

func (a *app) engineIn(dir string) (*engine.Engine, error) {
	e, err := engine.New(a.env, dir)
	if err == nil {
		e.Linked, e.Served = plugins.Linked(), plugins.Served()
	}
	return e, err
}

// goalAction is the work of a command that acts on a goal.
type goalAction func(cmd *cobra.Command, args []string, e *engine.Engine, l *store.Ledger) error

// onGoal gives cmd the --goal flag, and has it act on the goal that the caller means.
func (a *app) onGoal(cmd *cobra.Command, act goalAction) *cobra.Command {
	a.goalFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := a.engine()
		if err != nil {
			return err
		}
		l, err := e.Find(a.goalID)
		if err != nil {
			return err
		}
		return act(cmd, args, e, l)
	}
	return cmd
}

// onOwnGoal is onGoal for what would end or add to another session's run.
func (a *app) onOwnGoal(cmd *cobra.Command, act goalAction) *cobra.Command {
	return a.onGoal(cmd, func(cmd *cobra.Command, args []string, e *engine.Engine, l *store.Ledger) error {
		if err := e.CheckOwn(&l.Goal); err != nil && a.goalID == "" {
			return err
		}
		return act(cmd, args, e, l)
	})
}

func (a *app) goalFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.goalID, "goal", "", "the goal's `id` (default: this session's goal, else the project's latest)")
}

// printf writes a line to standard output. Whatever it is given stays text.
func (a *app) printf(format string, args ...any) {
	fmt.Fprintln(a.stdout, text.Clean(fmt.Sprintf(format, args...)))
}

// show writes a view, which has cleaned its own texts, unless it is empty.
func (a *app) show(view string) {
	if view != "" {
		fmt.Fprintln(a.stdout, view)
	}
}

// printJSON writes v on one line.
func (a *app) printJSON(v any) error { return json.NewEncoder(a.stdout).Encode(v) }

// showProgress has a person at a terminal told of each gate as it starts.
func (a *app) showProgress(e *engine.Engine) {
	if isTerminal(a.stderr) {
		e.Started = func(name string) { fmt.Fprintf(a.stderr, "running %s…\n", text.Line(name, 80)) }
	}
}
