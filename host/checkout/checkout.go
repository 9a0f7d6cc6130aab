// Package checkout gathers the facts about a project's files: which differ
// from the working tree at arming, what they held then, and whether the agent
// has changed anything since its last stop. It only reads the project.
package checkout

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/sdk"
)

// Checkout is one working copy of a project.
type Checkout struct {
	// Root is git's top level, or the folder itself outside git.
	Root string
	// Repo is the same for all worktrees of a repository. It is Root for the
	// main worktree, and outside git.
	Repo string
}

// Find returns the checkout that holds dir. It starts no process.
func Find(dir string) (Checkout, error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		start, err = filepath.EvalSymlinks(start)
	}
	if err != nil {
		return Checkout{}, fmt.Errorf("cannot find the project: %w; change to a folder that exists", err)
	}
	for root := start; ; root = filepath.Dir(root) {
		if dirs, ok := gitDirsOf(root); ok {
			return Checkout{Root: root, Repo: dirs.repo()}, nil
		}
		if root == filepath.Dir(root) {
			return Checkout{Root: start, Repo: start}, nil
		}
	}
}

// Within says whether path is root or lies inside it, and if so returns it from there, slash-separated.
func Within(root, path string) (rel string, ok bool) {
	rel, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	return filepath.ToSlash(rel), true
}

// Git describes the checkout, or returns nil outside git.
func (c Checkout) Git(ctx context.Context, environ env.Env) (*sdk.Git, error) {
	dirs, ok := gitDirsOf(c.Root)
	if !ok {
		return nil, nil
	}
	r, err := openRepo(ctx, c.Root, dirs, environ)
	if err != nil {
		return nil, err
	}
	st, err := r.status(ctx, false)
	if err != nil {
		return nil, err
	}
	return st.facts(c.Root, dirs), nil
}

// Worktrees lists the repository's other checkouts. It starts no process.
func (c Checkout) Worktrees() []sdk.Worktree {
	if dirs, ok := gitDirsOf(c.Root); ok {
		return dirs.otherWorktrees(c.Root)
	}
	return nil
}
