package main

import (
	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/version"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "goalhost",
		Short:         "Keep a coding agent working until its goal is proved",
		Version:       version.Number,
		Example:       "  goalhost install\n  goalhost arm \"Fix the build\" --verify \"go test ./...\"\n  goalhost status",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(seeHelp)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { a.show(help(cmd, a.helpScreen())) })
	root.SetHelpCommand(helpCommand())

	addGroup(root, "Set up",
		a.installCommand(),
		a.uninstallCommand(),
		a.initCommand(),
		a.configCommand(),
		a.preflightCommand(),
	)

	addGroup(root, "Start",
		a.armCommand(),
		a.runCommand(),
	)

	addGroup(root, "Look",
		a.statusCommand(),
		a.logCommand(),
		a.checkCommand(),
		a.waitCommand(),
		a.reportCommand(),
	)

	addGroup(root, "Steer",
		a.pauseCommand(),
		a.resumeCommand(),
		a.disarmCommand(),
		a.adoptCommand(),
		a.acceptCommand(),
	)

	addGroup(root, "For the agent",
		a.escalateCommand(),
		a.noteCommand(),
		a.checkpointCommand(),
		a.itemCommand(),
		a.lessonCommand(),
		a.hookCommand(),
	)

	addGroup(root, "Extend",
		a.policyCommand(),
		a.pluginCommand(),
		a.bundleCommand(),
	)

	explainMistakes(parentCommand(root))
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// parentCommand makes cmd show its help when called alone, and refuse a subcommand that it lacks.
func parentCommand(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	cmd.Args = noSuchCommand
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.AddCommand(subcommands...)
	return cmd
}
