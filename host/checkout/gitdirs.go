package checkout

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// gitDirs are a worktree's own git folder, and the one that all worktrees share.
type gitDirs struct{ own, common string }

func gitDirsOf(root string) (gitDirs, bool) {
	own := filepath.Join(root, ".git")
	if target, ok := strings.CutPrefix(readLine(own), "gitdir: "); ok {
		own = resolve(root, target)
	}
	if _, err := os.Lstat(filepath.Join(own, "HEAD")); err != nil {
		return gitDirs{}, false
	}
	return gitDirs{own: own, common: resolve(own, readLine(filepath.Join(own, "commondir")))}, true
}

func (d gitDirs) repo() string {
	if filepath.Base(d.common) == ".git" {
		return filepath.Dir(d.common)
	}
	return d.common
}

// otherWorktrees lists the repository's checkouts that exist, root aside.
func (d gitDirs) otherWorktrees(root string) []sdk.Worktree {
	roots := []string{d.repo()}
	linked, _ := os.ReadDir(filepath.Join(d.common, "worktrees")) // absent when there is none
	for _, entry := range linked {
		admin := filepath.Join(d.common, "worktrees", entry.Name())
		roots = append(roots, filepath.Dir(resolve(admin, readLine(filepath.Join(admin, "gitdir")))))
	}
	var others []sdk.Worktree
	for _, other := range roots {
		if other == root {
			continue
		}
		if dirs, ok := gitDirsOf(other); ok && dirs.common == d.common {
			branch, onBranch := strings.CutPrefix(readLine(filepath.Join(dirs.own, "HEAD")), "ref: refs/heads/")
			if !onBranch {
				branch = ""
			}
			others = append(others, sdk.Worktree{Path: other, Branch: branch})
		}
	}
	return others
}

func (d gitDirs) unfinishedOperation() string {
	for _, sign := range []struct{ file, operation string }{
		{"rebase-merge", "rebase"}, {"rebase-apply", "rebase"}, {"MERGE_HEAD", "merge"},
		{"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"}, {"BISECT_LOG", "bisect"},
	} {
		if _, err := os.Lstat(filepath.Join(d.own, sign.file)); err == nil {
			return sign.operation
		}
	}
	return ""
}

// readLine returns one of git's one-line files, or "" if there is none.
func readLine(path string) string {
	line, _ := text.ReadFile(path, 8<<10)
	return strings.TrimSuffix(line, "\n")
}

// resolve returns the real path of target, which may be relative to dir.
func resolve(dir, target string) string {
	if !filepath.IsAbs(target) {
		target = filepath.Join(dir, target)
	}
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		return resolved
	}
	return target
}
