package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "goalhost",
		Short:         "Keep a coding agent working until its goal is proved",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})

	addGroup(root, "Set up",
		a.installCommand(),
		a.uninstallCommand(),
	)

	addGroup(root, "Start")

	addGroup(root, "Look")

	addGroup(root, "Steer")

	addGroup(root, "For the agent")

	addGroup(root, "Extend",
		a.pluginCommand(),
	)

	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}
