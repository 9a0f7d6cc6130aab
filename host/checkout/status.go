package checkout

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
	"github.com/goalhost/goalhost/sdk"
)

// status is what `git status` says. A path that ends in a slash is a folder
// that git did not enter.
type status struct {
	// branch is "" when detached, and commit is "" before the first one.
	branch, commit string
	// dirty holds the version in HEAD of each modified or untracked path.
	dirty   map[string]version
	ignored []string
}

func (r *repo) status(ctx context.Context, withIgnored bool) (status, error) {
	// Git would run itself inside each submodule, under that one's config.
	args := []string{"status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames",
		"--untracked-files=all", "--ignore-submodules=dirty"}
	if withIgnored {
		args = append(args, "--ignored=matching")
	}
	out, err := r.git(ctx, "", args...)
	return parseStatus(out), err
}

func parseStatus(out string) status {
	st := status{dirty: map[string]version{}}
	for record := range strings.SplitSeq(out, "\x00") {
		switch kind, rest, _ := strings.Cut(record, " "); kind {
		case "#":
			if commit, ok := strings.CutPrefix(rest, "branch.oid "); ok && commit != "(initial)" {
				st.commit = commit
			} else if branch, ok := strings.CutPrefix(rest, "branch.head "); ok && branch != "(detached)" {
				st.branch = branch
			}
		case "1":
			if f := strings.SplitN(rest, " ", 8); len(f) == 8 {
				st.dirty[f[7]] = gitVersion(f[2], f[5])
			}
		case "u": // a conflict, whose second stage is HEAD's
			if f := strings.SplitN(rest, " ", 10); len(f) == 10 {
				st.dirty[f[9]] = gitVersion(f[3], f[7])
			}
		case "?": // after `git rm --cached` the path is in HEAD too
			st.dirty[rest] = cmp.Or(st.dirty[rest], absent)
		case "!":
			st.ignored = append(st.ignored, rest)
		}
	}
	return st
}

func (st status) facts(root string, dirs gitDirs) *sdk.Git {
	return &sdk.Git{
		Branch: st.branch, Commit: st.commit, Dirty: slices.Sorted(maps.Keys(st.dirty)),
		Operation: dirs.unfinishedOperation(), Worktrees: dirs.otherWorktrees(root),
	}
}

// unwatched returns the index entries that `git status` does not look into:
// submodules, and files marked assume-unchanged or skip-worktree. It also says whether any package.json is tracked.
func (r *repo) unwatched(ctx context.Context) (entries map[string]version, packages bool, err error) {
	out, err := r.git(ctx, "", "ls-files", "--stage", "-v", "-z")
	_, notSparse := os.Lstat(filepath.Join(r.dirs.own, "info", "sparse-checkout"))
	entries = map[string]version{}
	for record := range strings.SplitSeq(out, "\x00") {
		if anyof.HasPrefix(record, "H 10", "H 12", "M ") {
			continue
		}
		meta, name, _ := strings.Cut(record, "\t")
		if f := strings.Fields(meta); len(f) == 4 && (f[0] != "S" || notSparse != nil) {
			entries[name] = gitVersion(f[1], f[2])
		}
	}
	return entries, strings.Contains(out, packageFile+"\x00"), err
}

// step is one change to one path in git's history.
type step struct{ From, To version }

// diff returns the paths that differ between two commits; "" stands for none.
func (r *repo) diff(ctx context.Context, from, to string) (map[string]step, error) {
	steps := map[string]step{}
	if from == to {
		return steps, nil
	}
	empty := r.format.emptyTree()
	out, err := r.git(ctx, "", "diff-tree", "-r", "-z", "--no-renames", cmp.Or(from, empty), cmp.Or(to, empty))
	parseRaw(out, func(name string, s step) { steps[name] = s })
	return steps, err
}

// parseRaw reads the output of `git diff-tree -z`. For a merge it gives the
// step from the first parent.
func parseRaw(out string, visit func(name string, s step)) {
	for fields := splitNUL(out); len(fields) > 0; fields = fields[1:] {
		meta := strings.TrimLeft(fields[0], ":")
		parents := len(fields[0]) - len(meta)
		if f := strings.Fields(meta); parents > 0 && len(f) == 2*parents+3 && len(fields) > 1 {
			modes, ids := f[:parents+1], f[parents+1:]
			visit(fields[1], step{gitVersion(modes[0], ids[0]), gitVersion(modes[parents], ids[parents])})
			fields = fields[1:]
		}
	}
}
