package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/setup"
	"github.com/goalhost/goalhost/host/engine"
)

// installer holds the flags that `install` and `uninstall` share.
type installer struct {
	*app
	agents    []string
	scope     string
	pluginDir string
	dryRun    bool
}

func (a *app) installCommand() *cobra.Command {
	i := &installer{app: a}
	return i.withFlags(&cobra.Command{
		Use:   "install",
		Short: "Register goalhost's hooks and the /goalhost skill with your agents",
		Long: "Register goalhost's hooks and the /goalhost skill with the agents found, or with Claude Code if none is.\n" +
			"Everything else in their settings stays as it is. The hooks do nothing until a goal is armed.",
		Example: "  goalhost install\n  goalhost install --agent codex --scope project --dry-run\n  goalhost install --agent claude --plugin-dir ~/goalhost-plugin",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return i.run(i.install) },
	})
}

func (a *app) uninstallCommand() *cobra.Command {
	i := &installer{app: a}
	return i.withFlags(&cobra.Command{
		Use:     "uninstall",
		Short:   "Take goalhost's hooks and skill out of your agents, and keep your goals",
		Example: "  goalhost uninstall\n  goalhost uninstall --agent gemini --dry-run",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return i.run(i.uninstall) },
	})
}

func (i *installer) withFlags(cmd *cobra.Command) *cobra.Command {
	flags := cmd.Flags()
	flags.StringSliceVar(&i.agents, "agent", nil, "claude, codex, cursor, gemini or copilot (default: the agents found)")
	flags.StringVar(&i.scope, "scope", string(setup.UserScope), "whose settings: user, project (committed) or local")
	flags.StringVar(&i.pluginDir, "plugin-dir", "", "use a plugin `folder` for Claude Code or Cursor, and not the settings")
	flags.BoolVar(&i.dryRun, "dry-run", false, "show the changes and write nothing")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(agent.Names(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions([]string{"user", "project", "local"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// run goes on past an agent that fails, so that one broken file does not cost the others.
func (i *installer) run(do func(*engine.Engine, string) error) error {
	e, err := i.engine()
	if err != nil {
		return err
	}
	names := i.agents
	if i.pluginDir != "" {
		if len(names) != 1 {
			return errors.New("a plugin folder is for one agent; add --agent claude or --agent cursor")
		}
		if i.pluginDir, err = filepath.Abs(i.pluginDir); err != nil {
			return err
		}
	}
	if len(names) == 0 {
		names = slices.DeleteFunc(e.Setup().Found(), func(name string) bool { return !setup.HasScope(name, setup.Scope(i.scope)) })
	}
	if len(names) == 0 {
		return fmt.Errorf("no agent found has %s settings; choose --scope user or project", i.scope)
	}
	var errs []error
	for _, name := range names {
		errs = append(errs, do(e, name))
	}
	return errors.Join(errs...)
}

func (i *installer) install(e *engine.Engine, name string) error {
	machine := e.Setup()
	edits, err := i.plan(name, machine.Install, machine.InstallPlugin)
	if err != nil {
		return err
	}
	if err := i.apply(machine, name, edits, "installed", "already installed"); err != nil || i.dryRun {
		return err
	}
	if i.pluginDir != "" {
		i.printf("  %s", setup.PluginAdvice(name, i.pluginDir))
		return nil
	}
	for _, advice := range machine.Advice(name) {
		i.printf("  %s", advice)
	}
	return nil
}

func (i *installer) uninstall(e *engine.Engine, name string) error {
	machine := e.Setup()
	edits, err := i.plan(name, machine.Uninstall, machine.UninstallPlugin)
	if err != nil {
		return err
	}
	if err := i.apply(machine, name, edits, "uninstalled", "nothing to remove"); err != nil || i.dryRun {
		return err
	}
	remaining := machine.RegisteredIn(name)
	for _, path := range remaining {
		i.printf("  goalhost is still registered in %s.", path)
	}
	if len(remaining) > 0 || i.scope != string(setup.UserScope) {
		return nil
	}
	unheld, err := e.HeldBy(name)
	for _, id := range unheld {
		i.printf("  Goal %s is running, and these hooks held it; cancel it with `goalhost disarm --goal %s`, or install again.", id, id)
	}
	return err
}

func (i *installer) plan(
	name string,
	inSettings func(string, setup.Scope) ([]setup.Edit, error),
	asPlugin func(string, setup.Scope, string) ([]setup.Edit, error),
) ([]setup.Edit, error) {
	if i.pluginDir != "" {
		return asPlugin(name, setup.Scope(i.scope), i.pluginDir)
	}
	return inSettings(name, setup.Scope(i.scope))
}

func (i *installer) apply(machine setup.Machine, name string, edits []setup.Edit, done, unchanged string) error {
	if !i.dryRun {
		if err := machine.Apply(edits); err != nil {
			return err
		}
	}
	i.showEdits(edits)
	outcome := done
	switch {
	case !slices.ContainsFunc(edits, setup.Edit.Changes):
		outcome = unchanged
	case i.dryRun:
		outcome = "a dry run, so nothing was written"
	}
	i.printf("%s: %s", agent.Title(name), outcome)
	return nil
}
