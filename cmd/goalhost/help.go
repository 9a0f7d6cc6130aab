package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/goalhost/goalhost/host/views"
)

// helpScreen folds help even in a pipe, which is likely to be a pager.
func (a *app) helpScreen() views.Screen {
	const usual, widest = 80, 120
	width, _ := a.size()
	return views.Screen{Width: min(cmp.Or(width, usual), widest)}
}

// help is cobra's page, folded to the screen. Examples stay whole, to be copied.
func help(cmd *cobra.Command, screen views.Screen) string {
	usage := cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		usage = cmd.CommandPath() + " COMMAND"
	}
	sections := []string{screen.Prose(cmp.Or(cmd.Long, cmd.Short)), "Usage:\n  " + usage}
	add := func(title, body string) {
		if body = strings.TrimRight(body, "\n"); body != "" {
			sections = append(sections, title+"\n"+body)
		}
	}
	add("Examples:", cmd.Example)
	for _, group := range append(slices.Clone(cmd.Groups()), &cobra.Group{Title: "Commands:"}) {
		var list strings.Builder
		for _, sub := range cmd.Commands() {
			if sub.GroupID == group.ID && sub.IsAvailableCommand() {
				fmt.Fprintln(&list, screen.Hang(fmt.Sprintf("  %-11s ", sub.Name()), sub.Short))
			}
		}
		add(group.Title, list.String())
	}
	add("Flags:", flagList(cmd, screen))
	return strings.Join(sections, "\n\n")
}

func flagList(cmd *cobra.Command, screen views.Screen) string {
	var names, uses []string
	width := 0
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		name := "    --" + f.Name
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", --" + f.Name
		}
		value, use := pflag.UnquoteUsage(f)
		if f.NoOptDefVal == "" {
			name += " " + value
		}
		if !slices.Contains([]string{"", "false", "0", "0s", "[]"}, f.DefValue) {
			use += " (default " + f.DefValue + ")"
		}
		names, uses, width = append(names, name), append(uses, use), max(width, len(name))
	})
	var list strings.Builder
	for i, name := range names {
		fmt.Fprintln(&list, screen.Hang(fmt.Sprintf("  %-*s  ", width, name), uses[i]))
	}
	return list.String()
}

// helpCommand, unlike cobra's, fails for a command that does not exist.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Show a command's help",
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err = cmp.Or(err, noSuchCommand(topic, rest)); err != nil {
				return err
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}
