package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/plugins/paths"
)

// resolve makes a glob relative to the project's root. One like *.go matches at any depth.
func (c *check) resolve(glob string) (string, error) {
	if !strings.Contains(glob, "/") && strings.ContainsAny(glob, "*?") {
		glob = "**/" + glob
	}
	return project.Path(c.req, glob)
}

// base returns the deepest folder that a pattern spells out.
func base(pattern string) string {
	dir, _ := doublestar.SplitPattern(pattern)
	return dir
}

// find returns the files and folders that a glob matches, whether or not git ignores them.
func (c *check) find(ctx context.Context, glob string) ([]string, error) {
	pattern, err := c.resolve(glob)
	if err != nil {
		return nil, err
	}
	// The literal form serves names such as app/[id]/page.tsx.
	if _, err := fs.Stat(c.req.Project, pattern); err == nil {
		return []string{pattern}, nil
	}
	var names []string
	depth := strings.Count(pattern, "/")
	err = c.walk(ctx, base(pattern), func(name string, _ fs.DirEntry) bool {
		if doublestar.MatchUnvalidated(pattern, name) {
			names = append(names, name)
		}
		return strings.Contains(pattern, "**") || strings.Count(name, "/") < depth
	})
	return names, err
}

// sources returns the files to search for a glob. A folder stands for all that is in it.
func (c *check) sources(ctx context.Context, glob string) ([]string, error) {
	pattern, err := c.resolve(glob)
	if err != nil {
		return nil, err
	}
	start, matches := base(pattern), func(name string) bool { return covers(pattern, name) }
	if info, err := fs.Stat(c.req.Project, pattern); err == nil && !info.IsDir() {
		return []string{pattern}, nil
	} else if err == nil {
		start, matches = pattern, func(string) bool { return true }
	}
	ignore := ignorer{read: c.gitignore, rules: map[string][]rule{}}
	var names []string
	err = c.walk(ctx, start, func(name string, entry fs.DirEntry) bool {
		if entry.IsDir() {
			return !c.excludes(name) && !ignore.ignores(name, true)
		}
		if entry.Type().IsRegular() && matches(name) && !c.excludes(name) && !ignore.ignores(name, false) {
			names = append(names, name)
		}
		return false
	})
	for _, name := range c.now.Listed {
		if (start == "." || strings.HasPrefix(name, start+"/")) && matches(name) && !c.excludes(name) {
			names = append(names, name)
		}
	}
	return names, err
}

// covers reports whether pattern matches name or one of its folders.
func covers(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if doublestar.MatchUnvalidated(pattern, name) {
			return true
		}
	}
	return false
}

func (c *check) excludes(name string) bool {
	return slices.ContainsFunc(c.config.Exclude, func(glob string) bool {
		pattern, err := c.resolve(glob)
		return err == nil && (name == pattern || covers(pattern, name))
	})
}

// gitignore returns a folder's .gitignore as it was at arming.
func (c *check) gitignore(dir string) string {
	if c.armed != nil {
		return c.armed.Ignores[dir]
	}
	text, err := project.ReadText(c.req.Project, path.Join(dir, ".gitignore"))
	if err == nil {
		c.now.Ignores[dir] = string(text)
	}
	return string(text)
}

// walk shows visit what is under start, and enters a folder if it returns true and the folder is the project's own.
func (c *check) walk(ctx context.Context, start string, visit func(name string, entry fs.DirEntry) bool) error {
	var walkFolder func(dir string) error
	walkFolder = func(dir string) error {
		entries, err := fs.ReadDir(c.req.Project, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot read the folder %s; check its permissions, or leave it out with `exclude`", dir)
		}
		if dir != start && isForeign(dir, entries) {
			return nil
		}
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if visit(name, entry) && entry.IsDir() && !isTools(entry.Name()) {
				if err := walkFolder(name); err != nil {
					return err
				}
			}
		}
		return ctx.Err()
	}
	return walkFolder(start)
}

// isTools knows by its name a folder that tools fill. Source may be in one called venv.
func isTools(folder string) bool {
	return folder == ".goalhost" || folder != "venv" && paths.Generated(folder)
}

// isForeign knows another checkout, a Python environment, and the vendor folder of Go or Composer.
func isForeign(dir string, entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		return name == ".git" || (name == "pyvenv.cfg" || name == "conda-meta") && path.Base(dir) == "venv" ||
			(name == "modules.txt" || name == "autoload.php") && path.Base(dir) == "vendor"
	})
}
