package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

// maxListed keeps each list short enough for a pull request's description.
const maxListed = 50

// Markdown writes the report for a pull request.
func (r Report) Markdown(w io.Writer) error {
	var b strings.Builder
	plain := func(s string, limit int) string { return views.Markdown(text.Line(s, limit)) }
	fmt.Fprintf(&b, "## Goal %s\n\n%s\n\n", r.StateName, plain(r.Objective, 2000))
	fmt.Fprintf(&b, "After %s%s.\n", text.Count(r.Iteration, "turn"), at(plain(r.Branch, 100), r.Commit))
	if r.Reason != "" {
		fmt.Fprintf(&b, "\n**Why:** %s\n", plain(r.Reason, 1500))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "\n**Note:** %s\n", plain(note, 1000))
	}

	b.WriteString("\n| Gate | Command | Status | Result |\n|---|---|---|---|\n")
	for _, g := range r.Gates {
		fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", plain(g.Name, 80), plain(g.Run, 200), g.Status, plain(g.Summary, 200))
	}
	var items, measures, decisions, changes []string
	for _, item := range r.Items {
		items = append(items, plain(fmt.Sprintf("%s %s: %s%s", item.ID, item.Title, item.Status, views.ItemRemark(item)), 300))
	}
	for _, m := range r.Measures {
		measures = append(measures, plain(m.Name+": "+m.Course(), 200))
	}
	for _, d := range r.Decisions() {
		decisions = append(decisions, plain(d.Headline, 300)+" (rule "+plain(d.Rule, 100)+")")
	}
	for _, path := range r.Changes {
		changes = append(changes, plain(path, 200))
	}
	section(&b, fmt.Sprintf("Items: %d of %d passed", r.ItemsPassed(), len(items)), items)
	section(&b, "What was left", measures)
	section(&b, "Latest decisions", decisions[max(len(decisions)-maxListed, 0):])
	section(&b, "Changed since arming", changes)
	_, err := io.WriteString(w, b.String())
	return err
}

func at(branch, commit string) string {
	if commit == "" {
		return ""
	}
	return ", on " + strings.TrimSpace(branch+" "+commit)
}

func section(b *strings.Builder, title string, entries []string) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(b, "\n### %s\n\n", title)
	for _, entry := range entries[:min(len(entries), maxListed)] {
		fmt.Fprintf(b, "- %s\n", entry)
	}
	if len(entries) > maxListed {
		fmt.Fprintf(b, "- and %d more\n", len(entries)-maxListed)
	}
}
