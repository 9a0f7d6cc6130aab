package checkout

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// maxSurveys bounds the worktrees that are looked at at once.
const maxSurveys = 4

// Observation is the project's files at one stop, before the gates have run.
// Its methods are safe for concurrent use.
type Observation struct {
	// Content identifies the files as the agent has made them, in all of the
	// repository's worktrees. Commits, and what gates write, do not change it.
	Content string
	// Branch and Commit are empty outside git.
	Branch, Commit string
	// Changes lists the files that differ from those at arming, whoever wrote them.
	Changes []sdk.Change
	// SinceLast lists what the agent has changed since the last settled observation.
	SinceLast []string

	own    *survey
	others []*survey
	// started is the file clock before anything was read.
	started int64
	// gatesAreQuiet says that the last gates were seen to write nothing.
	gatesAreQuiet bool

	mu       sync.Mutex
	contents []sdk.Change
}

// Observe compares the checkout with the baseline. It writes nothing, and
// usually costs one `git status` for each worktree and nested repository.
func (t Tracker) Observe(ctx context.Context) (*Observation, error) {
	base, err := t.loadBaseline()
	if err != nil {
		return nil, err
	}
	var last memory
	// Without its memory a stop only costs more, and counts as progress.
	if err := load(t.file(memoryFile), &last); err != nil || last.Root != t.Root {
		last = memory{}
	}
	return t.observe(ctx, base, last)
}

func (t Tracker) observe(ctx context.Context, base *baseline, last memory) (*Observation, error) {
	o := &Observation{started: fileClock()}
	if err := o.survey(ctx, t, base, last); err != nil {
		return nil, err
	}
	o.gatesAreQuiet = o.own.attribute(last.Gates)
	for _, other := range o.others {
		other.next.Work = other.changed
	}
	o.Branch, o.Commit = o.own.statuses[""].branch, o.own.statuses[""].commit
	o.Changes = o.own.changes()

	content := sha256.New()
	for _, s := range o.surveys() {
		// Other worktrees' files are named by the way there.
		dir, err := filepath.Rel(t.Root, s.root)
		if err != nil {
			dir = s.root
		}
		dir = filepath.ToSlash(dir)
		writeVersions(content, dir, s.next.Work)
		for _, name := range differing(s.last.Work, s.next.Work) {
			o.SinceLast = append(o.SinceLast, path.Join(dir, name))
		}
	}
	o.Content = fmt.Sprintf("%.16x", content.Sum(nil))
	return o, nil
}

func (o *Observation) survey(ctx context.Context, t Tracker, base *baseline, last memory) error {
	worktrees := []string{t.Root}
	if dirs, ok := gitDirsOf(t.Root); ok && !base.Plain {
		for _, other := range dirs.otherWorktrees(t.Root) {
			worktrees = append(worktrees, other.Path)
		}
	}
	// Other worktrees matter only as progress, so one that cannot be read is left out.
	others := make([]*survey, len(worktrees)-1)
	var group errgroup.Group
	group.SetLimit(maxSurveys)
	group.Go(func() error {
		o.own = t.newSurvey(t.Root, base, worktrees, last.Checkouts[t.Root])
		return o.own.run(ctx)
	})
	unprotected := t
	unprotected.Protect = nil
	for i, root := range worktrees[1:] {
		group.Go(func() error {
			if s := unprotected.newSurvey(root, base.ofWorktree(root), worktrees, last.Checkouts[root]); s.run(ctx) == nil {
				others[i] = s
			}
			return nil
		})
	}
	err := group.Wait()
	o.others = slices.DeleteFunc(others, func(s *survey) bool { return s == nil })
	return err
}

// ofWorktree returns what another worktree is compared with: its commit at
// arming, or the goal's if it is newer than that.
func (b *baseline) ofWorktree(root string) *baseline {
	other := newBaseline(root)
	other.Format, other.taking = b.Format, b.taking
	if !b.taking {
		other.Repos[""] = origin{Commit: cmp.Or(b.Worktrees[root], b.Repos[""].Commit)}
	}
	return other
}

func (o *Observation) surveys() []*survey { return append([]*survey{o.own}, o.others...) }

// Git describes the checkout as it was observed, at no further process. It is nil outside git.
func (o *Observation) Git() *sdk.Git {
	r := o.own.repos[""]
	if r == nil {
		return nil
	}
	return o.own.statuses[""].facts(r.root, r.dirs)
}

// Inputs identifies the present content of the files that the patterns cover.
func (o *Observation) Inputs(patterns []string) string {
	digest := sha256.New()
	for _, change := range o.Changes {
		if paths.Match(patterns, change.Path) {
			fmt.Fprintf(digest, "%s\x00%s\x00", change.Path, change.Digest)
		}
	}
	return fmt.Sprintf("%.16x", digest.Sum(nil))
}

func (s *survey) changes() []sdk.Change {
	var changes []sdk.Change
	for _, name := range slices.Sorted(maps.Keys(s.changed)) {
		change := sdk.Change{Path: name, Status: statusOf(s.suspects[name], s.changed[name]), ByGates: s.next.Work[name] == ""}
		if change.Status != sdk.Deleted {
			change.Digest = fmt.Sprintf("%.16x", sha256.Sum256([]byte(s.changed[name])))
		}
		changes = append(changes, change)
	}
	return changes
}

func statusOf(was, now version) string {
	switch {
	case now == absent:
		return sdk.Deleted
	case was == absent:
		return sdk.Added
	}
	return sdk.Modified
}

func writeVersions(w io.Writer, dir string, versions map[string]version) {
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		fmt.Fprintf(w, "%s/%s\x00%s\x00", dir, name, versions[name])
	}
}
