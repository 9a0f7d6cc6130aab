package checkout

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// upstream is what other people's commits, merged since arming, did to each path.
type upstream struct{ Steps map[string][]step }

// upstreamOf answers for the repository at prefix, from memory while HEAD stays put.
func (s *survey) upstreamOf(ctx context.Context, prefix string) (*upstream, error) {
	known := s.next.Repos[prefix]
	if known.Upstream != nil {
		return known.Upstream, nil
	}
	known.Upstream = &upstream{}
	if at, head := s.base.Repos[prefix], s.statuses[prefix].commit; at.Commit != "" && head != "" && head != at.Commit {
		steps, err := s.repos[prefix].upstreamSteps(ctx, at, head)
		if err != nil {
			return nil, err
		}
		known.Upstream.Steps = steps
	}
	s.next.Repos[prefix] = known
	return known.Upstream, nil
}

func (r *repo) upstreamSteps(ctx context.Context, at origin, head string) (map[string][]step, error) {
	foreign, own, err := r.sortCommits(ctx, at, head)
	if err != nil || len(foreign) == 0 {
		return nil, err
	}
	// A forge that squashes or rebases the agent's branch hands its work back in
	// commits of its own, which are known by the versions that they arrive at.
	ownVersions := map[string][]version{}
	if err := r.eachStep(ctx, own, func(name string, s step) { ownVersions[name] = append(ownVersions[name], s.To) }); err != nil {
		return nil, err
	}
	steps := map[string][]step{}
	if err := r.eachStep(ctx, foreign, func(name string, s step) {
		if !slices.Contains(ownVersions[name], s.To) {
			steps[name] = append(steps[name], s)
		}
	}); err != nil {
		return nil, err
	}
	// Where the agent committed nothing, one step stands for all, whatever branches they took.
	fork, err := r.git(ctx, "", "merge-base", at.Commit, head)
	if err != nil {
		return steps, ctx.Err() // the histories are unrelated
	}
	whole, err := r.diff(ctx, strings.TrimSpace(fork), head)
	for name := range steps {
		if ownVersions[name] == nil {
			steps[name] = nil
			if s, ok := whole[name]; ok {
				steps[name] = []step{s}
			}
		}
	}
	return steps, err
}

// sortCommits returns the foreign commits that head has gained, oldest first,
// and the agent's own. A commit is foreign if it was on a branch at arming, or
// came by a fetch and was not made here. Without a reflog nothing came by a fetch.
// A folder that has become a remote since arming is taken for the agent's own clone.
func (r *repo) sortCommits(ctx context.Context, at origin, head string) (foreign, own []string, err error) {
	reflog, err := r.git(ctx, "", "log", "--walk-reflogs", "--all", "--format=%H %gD %gs")
	if err != nil {
		return nil, nil, err
	}
	clones, err := r.localRemotes(ctx)
	if err != nil {
		return nil, nil, err
	}
	maps.DeleteFunc(clones, func(_, folder string) bool { return slices.Contains(at.Folders, folder) })
	fetched, made := parseReflog(reflog, slices.Collect(maps.Keys(clones))...)
	list := func(from, not []string) (commits []string) {
		if err == nil && len(from) > 0 {
			var out string
			out, err = r.git(ctx, lines("", from...)+lines("^", not...)+lines("^", at.Commit),
				"rev-list", "--ignore-missing", "--topo-order", "--reverse", "--stdin")
			commits = strings.Fields(out)
		}
		return commits
	}
	isOwn := setOf(list([]string{head}, slices.Concat(at.Tips, fetched)))
	gained := list([]string{head}, nil)
	if len(gained) == len(isOwn) {
		return nil, nil, err
	}
	wasMade := setOf(made)
	for _, commit := range list(made, at.Tips) {
		if wasMade[commit] {
			isOwn[commit] = true
		}
	}
	foreign = slices.DeleteFunc(gained, func(commit string) bool { return isOwn[commit] })
	return foreign, slices.Collect(maps.Keys(isOwn)), err
}

// localRemotes returns the remotes that are folders of this machine, by the prefix of their refs.
func (r *repo) localRemotes(ctx context.Context) (map[string]string, error) {
	out, err := r.git(ctx, "", "remote", "--verbose")
	folders := map[string]string{}
	for line := range strings.Lines(out) {
		remote, _, fetches := strings.Cut(line, " (fetch)")
		name, address, _ := strings.Cut(remote, "\t")
		// As in git, a colon before the first slash names a protocol or a host.
		start, _, _ := strings.Cut(strings.TrimPrefix(address, "file:"), "/")
		if fetches && (filepath.IsAbs(address) || !strings.Contains(start, ":")) {
			folders["refs/remotes/"+name+"/"] = address
		}
	}
	return folders, err
}

// parseReflog returns the commits that fetches brought, other than to refs
// with the given prefixes, and those made in this repository.
func parseReflog(reflog string, except ...string) (fetched, made []string) {
	for line := range strings.Lines(reflog) {
		commit, rest, _ := strings.Cut(line, " ")
		ref, subject, _ := strings.Cut(rest, " ")
		action, outcome, _ := strings.Cut(subject, ": ")
		switch {
		case strings.HasPrefix(ref, "refs/remotes/"):
			if anyof.HasPrefix(action, "fetch", "pull") && !anyof.HasPrefix(ref, except...) {
				fetched = append(fetched, commit)
			}
		case strings.TrimSpace(outcome) == "fast-forward":
		case anyof.HasPrefix(action, "commit", "cherry-pick", "revert", "am"), strings.HasPrefix(outcome, "Merge made by"),
			anyof.Contains(action, "(pick)", "(reword)", "(edit)", "(squash)", "(fixup)", "(continue)", "(merge)"):
			made = append(made, commit)
		}
	}
	return fetched, made
}

// eachStep visits what the commits changed; for a merge, only what it did beyond merging.
func (r *repo) eachStep(ctx context.Context, commits []string, visit func(name string, s step)) error {
	out, err := r.git(ctx, lines("", commits...), "diff-tree", "--stdin", "--no-commit-id", "--root", "-r", "-c", "--raw", "-z", "--no-renames")
	parseRaw(out, visit)
	return err
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
