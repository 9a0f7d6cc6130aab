package integrity

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/integrity/recipe"
	"github.com/goalhost/goalhost/plugins/gates/integrity/suite"
	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// checkRecipes objects to changes in what the gates run. It also returns the paths that they test.
func checkRecipes(req *sdk.Request) (findings []sdk.Finding, targets []string) {
	before, after := snapshots(req)
	for _, gate := range req.Goal.Gates {
		if gate.Run == "" {
			continue
		}
		was := recipe.Of(before, gate.Cwd, gate.Run)
		now := recipe.Of(after, gate.Cwd, gate.Run)
		targets = append(targets, now.Targets...)
		for _, part := range was.Rewritten(now) {
			if old, _ := before.Read(part.Path); part.Kind == recipe.Script && !part.Missing && onlyTestsChanged(part.Path, old, part.Text) {
				continue
			}
			verb := "changed"
			if part.Missing {
				verb = "removed"
			}
			findings = append(findings, finding("rewritten", fmt.Sprintf("%s: a gate runs %s, which was %s", part.Path, part.Name, verb), part.Text))
		}
	}
	return findings, targets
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

// maxRead is the largest unchanged file that is followed.
const maxRead = 2 << 20

// snapshot is the project at arming or now: the changed files laid over the rest.
type snapshot struct {
	project fs.FS
	changed []string
	// texts holds nil for a file that does not exist.
	texts map[string]*string
}

// snapshots leaves allowed and upstream changes out, so that they read the same on both sides.
func snapshots(req *sdk.Request) (before, after *snapshot) {
	before = &snapshot{project: req.Project, texts: map[string]*string{}}
	after = &snapshot{project: req.Project, texts: map[string]*string{}}
	for _, c := range req.Facts.Changes {
		if c.Upstream || paths.Match(req.Goal.Allow, c.Path) {
			continue
		}
		if c.Omitted != "" {
			c.After = c.Digest
		}
		before.changed = append(before.changed, c.Path)
		before.texts[c.Path], after.texts[c.Path] = &c.Before, &c.After
		switch c.Status {
		case sdk.Added:
			before.texts[c.Path] = nil
		case sdk.Deleted:
			after.texts[c.Path] = nil
		}
	}
	after.changed = before.changed
	return before, after
}

// Read implements [recipe.Files].
func (s *snapshot) Read(name string) (string, bool) {
	text, known := s.texts[name]
	if !known {
		text = s.unchanged(name)
		s.texts[name] = text
	}
	if text == nil {
		return "", false
	}
	return *text, true
}

func (s *snapshot) unchanged(name string) *string {
	// Where file names ignore case, "makefile" would find the present "Makefile".
	if slices.ContainsFunc(s.changed, func(changed string) bool { return strings.EqualFold(changed, name) }) {
		return nil
	}
	info, err := fs.Stat(s.project, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	var data []byte
	if info.Size() <= maxRead {
		data, _ = fs.ReadFile(s.project, name) // what cannot be read leads nowhere
	}
	return new(strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n"))
}

// Glob implements [recipe.Files].
func (s *snapshot) Glob(pattern string) []string {
	names, _ := fs.Glob(s.project, pattern) // a bad pattern matches nothing
	for _, name := range s.changed {
		if ok, _ := path.Match(pattern, name); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Changed implements [recipe.Files].
func (s *snapshot) Changed() []string { return s.changed }
