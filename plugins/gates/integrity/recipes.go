package integrity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/integrity/recipe"
	"github.com/goalhost/goalhost/plugins/gates/integrity/suite"
	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// checkRecipes objects to changes in what the gates run. It also returns
// notes on what they run that was written since arming, and the paths that they test.
func checkRecipes(req *sdk.Request) (findings []sdk.Finding, notes, targets []string) {
	before, after := snapshots(req)
	for _, gate := range req.Goal.Gates {
		if gate.Run == "" {
			continue
		}
		was := recipe.Of(before, gate.Cwd, gate.Run)
		now := recipe.Of(after, gate.Cwd, gate.Run)
		targets = append(targets, now.Targets...)
		rewritten, written := was.Compare(now)
		for _, part := range written {
			notes = append(notes, fmt.Sprintf("%s: a gate runs %s, which was written after arming", part.Path, part.Name))
		}
		for _, part := range rewritten {
			if old, _ := before.Read(part.Path); part.Kind == recipe.Script && !part.Missing && onlyTestsChanged(part.Path, old, part.Text) {
				continue
			}
			verb := "changed"
			if part.Missing {
				verb = "removed"
			}
			findings = append(findings, finding("rewritten", fmt.Sprintf("%s: a gate runs %s, which was %s", part.Path, part.Name, verb), part.Text))
		}
		for _, standIn := range now.StandIns {
			if !slices.Contains(was.StandIns, standIn) {
				findings = append(findings, finding("rewritten", standIn))
			}
		}
		findings = append(findings, checkSettings(req, now)...)
	}
	return findings, notes, targets
}

// checkSettings objects to a package manager being told to run a gate's commands differently.
func checkSettings(req *sdk.Request, gate *recipe.Recipe) []sdk.Finding {
	var findings []sdk.Finding
	for _, c := range req.Facts.Changes {
		for _, setting := range c.Settings {
			if gate.Obeys(c.Path, setting) && !paths.Match(req.Goal.Allow, c.Path) {
				findings = append(findings, finding("rewritten", fmt.Sprintf("%s: %s was set, which changes how a gate runs", c.Path, setting), c.Digest))
			}
		}
	}
	return findings
}

// onlyTestsChanged reports whether a script is a file of tests that still
// starts them. Its tests are then judged as tests, so that adding one is free.
func onlyTestsChanged(name, before, after string) bool {
	_, main, hasMain := strings.Cut(before, "__main__")
	return suite.HasTests(name, before) && (!hasMain || !slices.ContainsFunc(strings.Split(main, "\n"), func(line string) bool {
		line = strings.TrimSpace(line)
		return !strings.HasPrefix(line, "#") && !strings.Contains(after, line)
	}))
}
