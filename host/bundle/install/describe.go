package install

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// Describe prints all that a bundle would do. pin may be empty.
func Describe(w io.Writer, b *bundle.Bundle, pin bundle.Pin) {
	fmt.Fprintf(w, "%s %s: %s\n", b.Name, b.Version, text.Line(b.Description, 300))
	for _, row := range [][2]string{
		{"source", pin.Source}, {"commit", pin.Commit}, {"digest", string(b.Digest)}, {"signature", Signature(b, pin.Key)},
	} {
		if row[1] != "" {
			fmt.Fprintf(w, "  %-10s %s\n", row[0], text.Visible(row[1]))
		}
	}
	section(w, "Parameters:", parameters(b))
	section(w, "Gates:", entries(b.Gates))
	section(w, "Preflight checks:", entries(b.Preflight))
	section(w, "Policies:", append(regoNames(b.Policies), entries(b.PolicyModules)...))
	section(w, "Plugins:", plugins(b))
	section(w, "Settings:", b.Settings())
	if guidance := strings.TrimSpace(b.Guidance); guidance != "" {
		section(w, "Guidance for the agent:", strings.Split(guidance, "\n"))
	}
}

// Signature words how b is signed. key is the one that it was checked against, if any.
func Signature(b *bundle.Bundle, key string) string {
	switch {
	case key != "":
		return "good, by " + key
	case len(b.Signature) > 0:
		return "not checked; give its author's key with --key"
	}
	return "none"
}

func describeGrants(w io.Writer, title string, g bundle.Grants) {
	var lines []string
	add := func(verb string, grants []string) {
		for _, grant := range grants {
			lines = append(lines, verb+text.Visible(grant))
		}
	}
	add("run: ", g.Commands)
	add("fill in: ", g.Values)
	add("start the native plugin: ", g.Native)
	add("read the variable: ", g.Env)
	add("let the agent weaken or delete tests in: ", g.Allow)
	section(w, title, lines)
}

func section(w io.Writer, title string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	for _, line := range lines {
		fmt.Fprintln(w, strings.TrimRight("  "+text.Visible(line), " "))
	}
}

func parameters(b *bundle.Bundle) []string {
	var lines []string
	for _, name := range b.ParamNames() {
		p := b.Params[bundle.Name(name)]
		var notes []string
		if len(p.Choices) > 0 {
			notes = append(notes, "one of "+strings.Join(p.Choices, ", "))
		}
		if len(p.Detect) > 0 {
			notes = append(notes, "detected")
		}
		if p.Default != nil {
			notes = append(notes, fmt.Sprintf("default %q", *p.Default))
		} else if len(p.Detect) == 0 {
			notes = append(notes, "required")
		}
		lines = append(lines, fmt.Sprintf("%s: %s (%s)", name, p.Description, strings.Join(notes, "; ")))
	}
	return lines
}

func entries(list []bundle.Entry) []string {
	var lines []string
	for _, e := range list {
		notes := []string{cmp.Or(e.Type, goal.DefaultGateType)}
		if len(e.When) > 0 {
			notes = append(notes, "when "+strings.Join(e.When, " and "))
		}
		if e.Required != nil && !*e.Required {
			notes = append(notes, "optional")
		}
		line := fmt.Sprintf("%s (%s)", e.ID(), strings.Join(notes, ", "))
		if e.Run != "" {
			line += ": " + text.Visible(e.Run)
		} else if with, err := json.Marshal(e.With); err == nil && len(e.With) > 0 {
			line += ": " + text.Clip(string(with), 120)
		}
		lines = append(lines, line)
	}
	return lines
}

func regoNames(files []goal.RegoFile) []string {
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

func plugins(b *bundle.Bundle) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(b.Plugins)) {
		p, line := b.Plugins[name], fmt.Sprintf("%s: WASM, sandboxed", name)
		if len(p.Exec) > 0 {
			line = fmt.Sprintf("%s: a native program, not sandboxed, for %v", name, slices.Sorted(maps.Keys(p.Exec)))
		}
		if len(p.Env) > 0 {
			line += fmt.Sprintf("; reads %v", p.Env)
		}
		lines = append(lines, line)
	}
	return lines
}
