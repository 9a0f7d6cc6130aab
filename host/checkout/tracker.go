package checkout

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/env"
)

// Tracker follows one goal's checkout from arming on. Its Checkout may be
// another worktree than the one in which [Tracker.Begin] was called.
type Tracker struct {
	Checkout
	// Dir is the goal's private folder. The tracker keeps to its subfolder "checkout".
	Dir string
	Env env.Env
	// Ignore lists goalhost's own files and folders, slash-separated and relative to Root.
	Ignore []string
	// Protect lists the patterns whose files are watched even if git ignores them.
	Protect []string
}

// The tracker's files.
const (
	baselineFile = "baseline"
	copiesFile   = "copies"
	objectsDir   = "objects"
	memoryFile   = "last-stop"
)

func (t Tracker) file(name string) string { return filepath.Join(t.Dir, "checkout", name) }

func (t Tracker) ignores(name string) bool {
	for _, own := range t.Ignore {
		if rest, ok := strings.CutPrefix(name, strings.TrimSuffix(own, "/")); ok && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}

// baseline is the working tree at arming: a commit for each repository, and
// the files that differed from it.
type baseline struct {
	Root string
	// Plain says that the project had no git, so that Files holds every file.
	Plain  bool
	Format objectFormat
	// Repos is keyed by prefix, as in a survey.
	Repos map[string]origin
	Files map[string]keptFile
	// Worktrees holds the commit of each other worktree, by its root.
	Worktrees map[string]string

	// taking makes a survey fill in Repos from what it finds.
	taking bool
}

// origin is where a repository stood at arming.
type origin struct {
	Commit string
	// Tips are the commits of its branches, whose history is not the agent's work.
	Tips []string
	// Folders are its remotes on this machine.
	Folders []string
}

func newBaseline(root string) *baseline {
	return &baseline{Root: root, Repos: map[string]origin{}, Files: map[string]keptFile{}, Worktrees: map[string]string{}, taking: true}
}

// Uncommitted compares the checkout with its last commit; outside git, every
// file is new. It writes nothing, and needs no Dir.
func (t Tracker) Uncommitted(ctx context.Context) (*Observation, error) {
	base := newBaseline(t.Root)
	if dirs, ok := gitDirsOf(t.Root); ok {
		r, err := openRepo(ctx, t.Root, dirs, t.Env)
		if err != nil {
			return nil, err
		}
		base.Format = r.format
	} else {
		base.Plain = true
	}
	return t.observe(ctx, base, memory{})
}

// Begin records the working tree that later changes are measured against.
func (t Tracker) Begin(ctx context.Context) error {
	if err := errors.Join(os.RemoveAll(t.file("")), os.MkdirAll(t.file(objectsDir+"/pack"), 0o700)); err != nil {
		return cannotStore(err)
	}
	o, err := t.Uncommitted(ctx)
	if err != nil {
		return err
	}
	if err := o.own.keepFiles(); err != nil {
		return cannotStore(err)
	}
	if err := o.own.keepCommits(ctx); err != nil {
		return err
	}
	base := o.own.base
	for _, other := range o.others {
		base.Worktrees[other.root] = other.statuses[""].commit
	}
	// The files as they are now are the baseline, so none of them has changed.
	o.own.next.Seen, o.own.next.Work = nil, nil
	return cannotStore(errors.Join(save(t.file(baselineFile), base), save(t.file(memoryFile), o.memory())))
}

func (t Tracker) loadBaseline() (*baseline, error) {
	base := &baseline{}
	err := load(t.file(baselineFile), base)
	if errors.Is(err, errNewerFormat) {
		return nil, fmt.Errorf("cannot read the record of the files at arming: %w; upgrade goalhost", err)
	}
	if err != nil {
		return nil, lostBaseline(err)
	}
	return base, nil
}

func lostBaseline(cause error) error {
	return fmt.Errorf("cannot read the record of the files at arming: %w; review the changes yourself, and arm a new goal", cause)
}

func cannotStore(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("cannot record the project's files: %w; make the state folder writable, with room to spare", cause)
}
