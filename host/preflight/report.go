package preflight

import (
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
)

// Report words results for a person: a line each, and under each finding why
// it matters and how to fix it. Passes are listed only if all is set.
func Report(results []goal.Result, all bool) string {
	width := 0
	for _, r := range results {
		if all || r.Status != goal.Pass {
			width = max(width, len(r.Name))
		}
	}
	var b strings.Builder
	under := func(label, text string) {
		for line := range strings.Lines(text) {
			fmt.Fprintf(&b, "%*s%s%s\n", len("skipped  ")+width+2, "", label, strings.TrimSuffix(line, "\n"))
		}
	}
	for _, r := range results {
		if !all && r.Status == goal.Pass {
			continue
		}
		fmt.Fprintf(&b, "%-7s  %-*s  %s\n", r.Status, width, r.Name, r.Summary)
		if r.Status != goal.Pass {
			under("", r.Detail)
			under("fix: ", r.Fix)
		}
	}
	return b.String()
}
