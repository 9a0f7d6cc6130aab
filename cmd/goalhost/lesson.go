package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/lesson"
	"github.com/goalhost/goalhost/host/text"
)

func (a *app) lessonCommand() *cobra.Command {
	return parentCommand(&cobra.Command{
		Use:     "lesson",
		Short:   "Keep what was learnt about the project, for later sessions",
		Example: "  goalhost lesson list --limit 5",
	}, a.lessonAddCommand(), a.lessonListCommand())
}

func (a *app) lessonAddCommand() *cobra.Command {
	var l lesson.Lesson
	cmd := &cobra.Command{
		Use:     "add TEXT",
		Short:   "Keep a lesson; only one whose evidence exits 0 is replayed",
		Example: "  goalhost lesson add \"The tests need -tags sqlite\" --evidence \"go test -tags sqlite ./db\" --tag build",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			l.Text = args[0]
			kept, result, err := e.Learn(cmd.Context(), l)
			switch {
			case err != nil:
				return err
			case kept.Verified:
				a.printf("Kept the lesson in %s, verified.", lesson.File)
			case kept.Evidence == "":
				a.printf("Kept the lesson as unverified, so it is never replayed. Give --evidence CMD to verify one.")
			default:
				a.show(a.screen().Results([]goal.Result{result}))
				a.printf("The evidence did not pass. Kept the lesson as unverified, so it is never replayed.")
				return exitCode(1)
			}
			return nil
		},
	}
	cmd.Flags().Var(commandFlag(&l.Evidence), "evidence", "a `command` that exits 0 if the lesson is true; it is run now")
	cmd.Flags().StringArrayVar(&l.Tags, "tag", nil, "a `word` to find the lesson by")
	return cmd
}

func (a *app) lessonListCommand() *cobra.Command {
	var limit int
	var tag string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the project's lessons, latest first",
		Example: "  goalhost lesson list --limit 5 --tag build",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			lessons, err := lesson.Latest(e.ProjectRoot(), cmp.Or(limit, -1), func(l lesson.Lesson) bool { return tag == "" || l.Tagged(tag) })
			for _, l := range lessons {
				standing, tags := "unverified", ""
				if l.Verified {
					standing = "verified"
				}
				if len(l.Tags) > 0 {
					tags = " [" + strings.Join(l.Tags, ", ") + "]"
				}
				a.show(a.screen().Hang(fmt.Sprintf("%-10s  ", standing), text.Line(l.Text+tags, 2*lesson.MaxText)))
			}
			switch {
			case err != nil || len(lessons) > 0:
			case tag != "":
				a.printf("No lesson has the tag %q.", tag)
			default:
				a.printf("No lessons yet. Add one with `goalhost lesson add TEXT --evidence CMD`.")
			}
			return err
		},
	}
	cmd.Flags().Var(parsed[int]{&limit, config.ParseCount, "N"}, "limit", "the most lessons to list")
	cmd.Flags().StringVar(&tag, "tag", "", "list only the lessons with this `word`")
	return cmd
}
