package integrity

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// maxRead is the largest unchanged file that is followed.
const maxRead = 2 << 20

// snapshot is the project at arming or now: the changed files laid over the rest.
type snapshot struct {
	project fs.FS
	changed []string
	// texts holds nil for a file that does not exist.
	texts map[string]*string
	// atArming tells the two apart.
	atArming bool
}

// snapshots leaves allowed and upstream changes out, so that they read the same on both sides.
func snapshots(req *sdk.Request) (before, after *snapshot) {
	before = &snapshot{project: req.Project, texts: map[string]*string{}, atArming: true}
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
		s.texts[name] = nil // which ends a loop of symlinks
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
	if target, err := fs.ReadLink(s.project, name); err == nil {
		target = path.Join(path.Dir(name), target)
		s.Read(target)
		return s.texts[target]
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

// Stat implements [recipe.Files]. Git reports no empty folder and no ignored
// file, so of what is there now only content counts as having been there at arming.
func (s *snapshot) Stat(name string) (exists, empty bool) {
	if slices.Contains(s.changed, name) {
		if text := s.texts[name]; text != nil {
			return true, *text == ""
		}
	}
	err := fs.WalkDir(s.project, name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || s.texts[file] == nil && slices.Contains(s.changed, file) {
			return err
		}
		if info, err := entry.Info(); err == nil && (info.Size() > 0 || file != name) {
			exists = true
			return fs.SkipAll
		}
		return nil
	})
	return exists || err == nil && !s.atArming, !exists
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
