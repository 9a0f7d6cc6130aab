package checkout

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/plugins/paths"
)

// walk makes a suspect of each wanted file below dir. It follows no symlink.
func (s *survey) walk(ctx context.Context, dir string, wanted func(name string, dir bool) bool) error {
	if len(s.suspects) > maxFiles {
		return s.tooManyFiles()
	}
	// Git, too, passes over a folder that it cannot read.
	entries, _ := os.ReadDir(filepath.Join(s.root, dir))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case s.tracker.ignores(name) || !wanted(name, entry.IsDir()):
		case entry.Type()&^fs.ModeSymlink == 0:
			s.suspect(name, absent)
		case entry.IsDir() && !slices.Contains(s.worktrees, filepath.Join(s.root, name)):
			if err := s.walk(ctx, name, wanted); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// isWork stands in for .gitignore in a project without git.
func (s *survey) isWork(name string, dir bool) bool {
	if paths.Generated(name) || dir && s.isBuildOutput(name) {
		return paths.Protected(s.tracker.Protect, name) || dir && paths.Within(s.tracker.Protect, name)
	}
	return true
}

// isBuildOutput knows a build tool's folder by the tool's file beside it, since the name alone may be source.
func (s *survey) isBuildOutput(dir string) bool {
	var markers []string
	switch path.Base(dir) {
	case "target":
		markers = []string{"Cargo.toml", "pom.xml"}
	case "build":
		markers = []string{"build.gradle", "build.gradle.kts"}
	case "vendor":
		markers = []string{"go.mod", "composer.json", "Gemfile"}
	}
	return slices.ContainsFunc(markers, func(marker string) bool {
		_, err := os.Lstat(filepath.Join(s.root, path.Dir(dir), marker))
		return err == nil
	})
}
