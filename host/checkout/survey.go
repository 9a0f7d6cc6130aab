package checkout

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/goalhost/goalhost/plugins/paths"
)

// maxFiles bounds the files that one survey looks at itself: those that git
// does not vouch for, which outside git is all of them.
const maxFiles = 250_000

// survey compares one checkout with a baseline. Git narrows the files down to
// the suspects, and each of those is then known by what the working tree
// holds, so that neither staging nor committing it changes the answer.
type survey struct {
	hasher
	tracker Tracker
	base    *baseline
	// worktrees are the repository's other checkouts, which may lie inside this one.
	worktrees []string
	// last is what the last stop learnt, and next what this one has.
	last, next recall

	// suspects holds the version at arming of each path that may have changed.
	suspects map[string]version
	// ignored are the suspects that git ignores.
	ignored map[string]bool
	// repos and statuses are keyed by prefix: "" for the checkout, "lib/" for one nested there.
	repos    map[string]*repo
	statuses map[string]status
	// changed holds the present version of each path that differs from the baseline.
	changed map[string]version
}

func (t Tracker) newSurvey(root string, base *baseline, worktrees []string, last recall) *survey {
	next := recall{Hashes: map[string]hashed{}, Repos: map[string]repoRecall{}}
	return &survey{
		hasher:  hasher{root: root, format: base.Format, earlier: last.Hashes, known: next.Hashes},
		tracker: t, base: base, worktrees: worktrees, last: last, next: next,
		suspects: map[string]version{}, ignored: map[string]bool{}, changed: map[string]version{},
		repos: map[string]*repo{}, statuses: map[string]status{},
	}
}

func (s *survey) run(ctx context.Context) error {
	if err := s.findSuspects(ctx); err != nil {
		return err
	}
	if len(s.suspects) > maxFiles {
		return s.tooManyFiles()
	}
	for name, was := range s.suspects {
		if err := ctx.Err(); err != nil {
			return err
		}
		if now := s.version(name); now != was && !s.leftBehind(name, now) {
			s.changed[name] = now
		}
	}
	return nil
}

// leftBehind says that an ignored file is missing only because this is another worktree.
func (s *survey) leftBehind(name string, now version) bool {
	return now == absent && s.root != s.base.Root && s.base.Files[name].Ignored
}

func (s *survey) tooManyFiles() error {
	return fmt.Errorf("%s has over %d files that git neither tracks nor ignores; commit them, or list them in .gitignore", s.root, maxFiles)
}

func (s *survey) findSuspects(ctx context.Context) error {
	for name, file := range s.base.Files {
		s.suspect(name, file.Version)
	}
	if s.base.Plain {
		return s.walk(ctx, ".", s.isWork)
	}
	if _, ok := gitDirsOf(s.root); !ok {
		return fmt.Errorf("%s is no longer a git checkout, so its changes cannot be told; put it back, or arm a new goal", s.root)
	}
	if err := s.enter(ctx, ""); err != nil {
		return err
	}
	for _, prefix := range slices.Sorted(maps.Keys(s.base.Repos)) {
		if err := s.enter(ctx, prefix); err != nil {
			return err
		}
		if s.repos[prefix] == nil && s.root == s.base.Root {
			s.suspect(strings.TrimSuffix(prefix, "/"), gitVersion(modeSubmodule, s.base.Repos[prefix].Commit))
		}
	}
	return nil
}

// suspect notes a path, unless an earlier and so better source has.
func (s *survey) suspect(name string, atArming version) {
	if _, ok := s.suspects[name]; !ok && !s.tracker.ignores(name) {
		s.suspects[name] = atArming
	}
}

// enter adds the suspects of the repository at prefix, if there is one, and of those inside it.
func (s *survey) enter(ctx context.Context, prefix string) error {
	root := filepath.Join(s.root, prefix)
	dirs, ok := gitDirsOf(root)
	if !ok || s.repos[prefix] != nil || prefix != "" && slices.Contains(s.worktrees, root) {
		return nil
	}
	r, err := openRepo(ctx, root, dirs, s.tracker.Env)
	if err != nil {
		return err
	}
	if s.tracker.Dir != "" {
		r.alsoRead(s.tracker.file(objectsDir))
	}
	s.repos[prefix] = r
	if err := s.askGit(ctx, prefix); err != nil {
		return err
	}
	known, st := s.next.Repos[prefix], s.statuses[prefix]
	var nested []string
	for _, source := range []map[string]version{known.Committed, st.dirty, known.Unwatched} {
		for name, was := range source {
			if dir, ok := strings.CutSuffix(name, "/"); ok || was.mode() == modeSubmodule {
				nested = append(nested, prefix+dir+"/")
			} else {
				s.suspect(prefix+name, was)
			}
		}
	}
	for _, inner := range nested {
		if err := s.enter(ctx, inner); err != nil {
			return err
		}
	}
	return s.watchIgnored(ctx, prefix, st.ignored)
}

// askGit runs `git status`; it asks more only if the index or HEAD has moved since the last stop.
func (s *survey) askGit(ctx context.Context, prefix string) error {
	r, known := s.repos[prefix], s.last.Repos[prefix]
	// Listing the ignored files is slow where a build leaves many, and only a package manager's config or a protected path needs it.
	withIgnored := known.Span == "" || known.Packages || len(s.tracker.Protect) > 0
	var group errgroup.Group
	now := fileClock()
	if info, err := os.Stat(filepath.Join(r.dirs.own, "index")); err != nil {
		known.Index, known.Unwatched = stamp{}, nil
	} else if index := stampOf(info); index != known.Index {
		if known.Index = index; index.Changed >= now {
			known.Index = stamp{}
		}
		group.Go(func() (err error) { known.Unwatched, known.Packages, err = r.unwatched(ctx); return err })
	}
	st, err := r.status(ctx, withIgnored)
	if err := cmp.Or(err, group.Wait()); err != nil {
		return err
	}
	for name := range st.dirty {
		known.Packages = known.Packages || path.Base(name) == packageFile
	}
	if s.base.taking {
		s.base.Repos[prefix] = origin{Commit: st.commit}
	}
	if span := s.base.Repos[prefix].Commit + ".." + st.commit; span != known.Span {
		steps, err := r.diff(ctx, s.base.Repos[prefix].Commit, st.commit)
		if err != nil {
			return err
		}
		known.Span, known.Committed, known.Upstream = span, make(map[string]version, len(steps)), nil
		for name, step := range steps {
			known.Committed[name] = step.From
		}
	}
	s.statuses[prefix], s.next.Repos[prefix] = st, known
	return nil
}

// watchIgnored adds the protected paths and the package managers' configs among those that git ignores.
func (s *survey) watchIgnored(ctx context.Context, prefix string, ignored []string) error {
	protect := s.tracker.Protect
	watched := func(name string, dir bool) bool {
		if paths.Protected(protect, name) && path.Base(name) != ".git" || !dir && steersScripts(name) {
			s.ignored[name] = true
			return true
		}
		return dir && paths.Within(protect, name)
	}
	for _, entry := range ignored {
		name, dir := strings.CutSuffix(prefix+entry, "/")
		switch {
		case !watched(name, dir):
		case !dir:
			s.suspect(name, absent)
		default:
			if err := s.walk(ctx, name, watched); err != nil {
				return err
			}
		}
	}
	return nil
}
