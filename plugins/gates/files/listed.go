package files

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/internal/project"
)

// readListed finds the files that the command lists, now or at arming, so that untracking one does not hide it.
// Git's index cannot be read instead: a linked worktree keeps it outside the project.
func (c *check) readListed() error {
	if !c.config.Listed || c.req.Run == nil {
		return nil
	}
	if c.req.Run.Truncated {
		return errors.New("the command's list of files is too long to be kept whole; make it list fewer")
	}
	var names []string
	if c.armed != nil {
		names = slices.Clone(c.armed.Listed)
	}
	for line := range strings.Lines(c.req.Run.Output) {
		line = strings.TrimSuffix(line, "\n")
		// Git quotes an unusual name as C does.
		if unquoted, err := strconv.Unquote(line); err == nil && line[0] == '"' {
			line = unquoted
		}
		if name, err := project.Path(c.req, line); err == nil {
			names = append(names, name)
		}
	}
	c.now.Listed = slices.DeleteFunc(names, func(name string) bool {
		if slices.ContainsFunc(strings.Split(path.Dir(name), "/"), isTools) {
			return true
		}
		info, err := fs.Lstat(c.req.Project, name)
		return err != nil || !info.Mode().IsRegular()
	})
	return nil
}
