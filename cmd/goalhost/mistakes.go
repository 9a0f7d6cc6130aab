package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func seeHelp(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// noSuchCommand refuses what follows a command that has only subcommands, and suggests a near one.
func noSuchCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	err := fmt.Errorf("unknown command %q for %q", args[0], cmd.CommandPath())
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("%w; did you mean %s?", err, strings.Join(near, " or "))
	}
	return seeHelp(cmd, err)
}

// explainMistakes gives a next step to cobra's complaints about the command line of cmd, and of all below it.
func explainMistakes(cmd *cobra.Command) {
	check := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if err := cmd.ValidateFlagGroups(); err != nil {
			return seeHelp(cmd, err)
		}
		if check == nil {
			return nil
		}
		err := check(cmd, args)
		if err != nil && !strings.Contains(err.Error(), "; ") {
			return fmt.Errorf("wrong number of arguments; write `%s`, with quotes round an argument of several words", cmd.UseLine())
		}
		return err
	}
	for _, sub := range cmd.Commands() {
		explainMistakes(sub)
	}
}
