package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views/report"
)

func (a *app) reportCommand() *cobra.Command {
	var markdown bool
	var output string
	cmd := a.onGoal(&cobra.Command{
		Use:     "report",
		Short:   "Write the whole run as one HTML page, or as Markdown for a pull request",
		Example: "  goalhost report\n  goalhost report -o run.html\n  goalhost report --markdown | gh pr comment --body-file -",
		Args:    cobra.NoArgs,
	}, func(_ *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		r, err := e.Story(l)
		if err != nil {
			return err
		}
		write := report.Report.HTML
		if markdown {
			write, output = report.Report.Markdown, cmp.Or(output, "-")
		}
		var page bytes.Buffer
		if err := write(r, &page); err != nil {
			return err
		}
		if output == "-" {
			_, err = page.WriteTo(a.stdout)
			return err
		}
		if output == "" {
			output, err = e.KeepReport(&l.Goal, page.String())
		} else {
			err = os.WriteFile(output, page.Bytes(), 0o644)
		}
		if err != nil {
			return fmt.Errorf("cannot write the report: %w; name another file with --output", err)
		}
		a.printf("Wrote %s", output)
		return nil
	})
	cmd.Flags().BoolVar(&markdown, "markdown", false, "write Markdown, by default to standard output")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write, or - (default: report.html beside the goal's brief)")
	return cmd
}
