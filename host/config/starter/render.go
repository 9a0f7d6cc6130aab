package starter

import (
	"fmt"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

const (
	header = `# What "done" means here, for every ` + "`goalhost arm`" + `. Commit this file.
# Settings for you alone go in config.local.toml; ` + "`goalhost config`" + ` shows the result.
`
	sampleGate = `
# A gate of your own. ` + "`--verify CMD`" + ` stands in for these; the presets' gates stay.
# [[gates]]
# name = "lint"
# run = "make lint"
`
)

// render returns the config. Commands that were taken over already say what
// done means, so the presets are then only suggested.
func render(stacks []stack, taken config.Flags) string {
	var out strings.Builder
	out.WriteString(header)
	presets := renderPresets(stacks)
	if len(taken.Verify) > 0 || len(stacks) == 0 {
		presets = "# " + strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll(presets, "\n\n", "\n")), "\n", "\n# ") + "\n"
	}
	out.WriteString("\n# See `goalhost bundle list` and `goalhost bundle show NAME`.\n" + presets + "\n[limits]\n")
	if taken.Limits.MaxIterations > 0 {
		out.WriteString(assign("max_iterations", taken.Limits.MaxIterations))
	} else {
		out.WriteString("# max_iterations = 20\n")
	}
	out.WriteString(renderDuration("deadline", taken.Limits.Deadline, `"8h"`))
	out.WriteString(renderDuration("timeout", taken.Limits.Timeout, `"10m"  # for each gate`))
	if taken.Limits.StallAfter > 0 {
		out.WriteString(assign("stall_after", taken.Limits.StallAfter))
	}
	out.WriteString(renderGates(taken))
	return out.String()
}

func renderPresets(stacks []stack) string {
	var names []string
	var scopes strings.Builder
	for _, s := range stacks {
		names = append(names, fmt.Sprintf("%q", s.preset))
		if s.dirs[0] != "." {
			fmt.Fprintf(&scopes, "\n[set.%s]\n%s", s.preset, assign("dir", s.dirs[0]))
		}
		if len(s.dirs) > 1 {
			fmt.Fprintf(&scopes, "# For one goal, pick another with --set %s.dir=FOLDER: %s\n", s.preset, text.Line(strings.Join(s.dirs[1:], ", "), 200))
		}
	}
	return fmt.Sprintf("presets = [%s]\n%s", strings.Join(names, ", "), scopes.String())
}

func renderDuration(key string, value goal.Duration, sample string) string {
	if value == 0 {
		return fmt.Sprintf("# %s = %s\n", key, sample)
	}
	short := strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(time.Duration(value).String())
	return assign(key, short)
}

func renderGates(taken config.Flags) string {
	if len(taken.Verify) == 0 {
		return sampleGate
	}
	var out strings.Builder
	for i, command := range taken.Verify {
		fmt.Fprintf(&out, "\n[[gates]]\n%s%s", assign("name", fmt.Sprintf("step-%d", i+1)), assign("run", command))
		if taken.VerifyDir != "" {
			out.WriteString(assign("cwd", taken.VerifyDir))
		}
		if i > 0 {
			out.WriteString(assign("needs", []string{fmt.Sprintf("step-%d", i)}))
		}
	}
	return out.String()
}

// assign returns a line of TOML. Strings, numbers and lists of them always marshal.
func assign(key string, value any) string {
	line, _ := toml.Marshal(map[string]any{key: value})
	return string(line)
}
