package checkout

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

const (
	// maxContents bounds the text of all changes together, before and after each.
	maxContents = 16 << 20
	// maxRemembered bounds the text that is carried to the next stop to spare it asking git.
	maxRemembered = 1 << 20
)

// WithContents returns [Observation.Changes] with the text of each file before
// and after, and with what was merged from upstream told apart. Files are
// read at the first call. The caller must not modify the result.
func (o *Observation) WithContents(ctx context.Context) ([]sdk.Change, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.contents != nil || len(o.Changes) == 0 {
		return o.contents, nil
	}
	changes := slices.Clone(o.Changes)
	if err := o.own.fill(ctx, changes); err != nil {
		return nil, err
	}
	o.contents = changes
	return changes, nil
}

// ChangedLines counts the lines added and removed since arming, other than by upstream.
func (o *Observation) ChangedLines(ctx context.Context) (int, error) {
	changes, err := o.WithContents(ctx)
	count := func(s string) int { return strings.Count(strings.TrimSuffix(s, "\n"), "\n") + min(len(s), 1) }
	total := 0
	for _, change := range changes {
		for _, edit := range udiff.Lines(change.Before, change.After) {
			total += count(change.Before[edit.Start:edit.End]) + count(edit.New)
		}
	}
	return total, err
}

// history is a changed file's past: its version at arming, and upstream's steps from there.
type history struct {
	change *sdk.Change
	prefix string
	start  version
	steps  []step
}

func (s *survey) fill(ctx context.Context, changes []sdk.Change) error {
	var own []history
	for i := range changes {
		h, err := s.historyOf(ctx, &changes[i])
		if err == nil {
			h.change.Settings, err = s.newSettings(ctx, h)
		}
		switch {
		case err != nil:
			return err
		case h.start == s.changed[h.change.Path]:
			h.change.Upstream = true
		case s.isSecret(h.change.Path):
			h.change.Omitted = holdsKeys
		default:
			own = append(own, h)
		}
	}
	// The budget goes first to what is most likely to be an edit of the agent's.
	slices.SortStableFunc(own, func(a, b history) int { return cmp.Compare(a.rank(), b.rank()) })
	blobs, err := s.blobsFor(ctx, own)
	if err != nil {
		return err
	}
	budget := maxContents
	for _, h := range own {
		before, err := s.textBefore(h, blobs)
		if err != nil {
			return err
		}
		after := content{Omitted: tooLarge}
		if budget > 0 {
			after = s.workingText(h.change.Path, s.changed[h.change.Path])
		}
		if h.change.Omitted = cmp.Or(before.Omitted, after.Omitted); h.change.Omitted == "" {
			h.change.Before, h.change.After = before.Text, after.Text
			budget -= len(before.Text) + len(after.Text)
		}
	}
	return nil
}

func (h history) rank() int {
	switch {
	case paths.Generated(h.change.Path):
		return 2
	case h.change.Status == sdk.Added:
		return 1
	}
	return 0
}

func (s *survey) historyOf(ctx context.Context, change *sdk.Change) (history, error) {
	h := history{change: change, start: s.suspects[change.Path]}
	for prefix := range s.repos {
		if strings.HasPrefix(change.Path, prefix) && len(prefix) > len(h.prefix) {
			h.prefix = prefix
		}
	}
	merged, err := s.upstreamOf(ctx, h.prefix)
	if err != nil {
		return h, err
	}
	// Steps that start from the very version need no merging.
	for h.steps = merged.Steps[change.Path[len(h.prefix):]]; len(h.steps) > 0 && h.steps[0].From == h.start; h.steps = h.steps[1:] {
		h.start = h.steps[0].To
	}
	change.Status = statusOf(h.start, s.changed[change.Path])
	if h.start == s.changed[change.Path] {
		change.Status = statusOf(s.suspects[change.Path], h.start)
	}
	return h, nil
}

// kept returns the private copy that h starts from, if it does.
func (s *survey) kept(h history) (keptFile, bool) {
	file, ok := s.base.Files[h.change.Path]
	return file, ok && file.Version == h.start
}

// blobsFor reads from git the versions that the histories pass through.
func (s *survey) blobsFor(ctx context.Context, histories []history) (map[string]content, error) {
	blobs, missing := map[string]content{absent.id(): {}}, map[string][]string{}
	for _, h := range histories {
		var versions []version
		if _, ok := s.kept(h); !ok {
			versions = append(versions, h.start)
		}
		for _, step := range h.steps {
			versions = append(versions, step.From, step.To)
		}
		for _, v := range versions {
			if blob, ok := s.last.Blobs[v.id()]; ok {
				blobs[v.id()] = blob
			} else if v != absent {
				missing[h.prefix] = append(missing[h.prefix], v.id())
			}
		}
	}
	for prefix, ids := range missing {
		if err := s.repos[prefix].readBlobs(ctx, ids, blobs, maxContents); err != nil {
			return nil, err
		}
	}
	size := 0
	for blob := range maps.Values(blobs) {
		size += len(blob.Text)
	}
	if size <= maxRemembered {
		s.next.Blobs = blobs
	}
	return blobs, nil
}

// textBefore returns the text at arming with upstream's steps merged in. A
// step that conflicts is left out, and so is not excused.
func (s *survey) textBefore(h history, blobs map[string]content) (before content, err error) {
	before = blobs[h.start.id()]
	if file, ok := s.kept(h); ok {
		before, err = s.tracker.keptText(file)
	}
	for _, step := range h.steps {
		from, to := blobs[step.From.id()], blobs[step.To.id()]
		if cmp.Or(before.Omitted, from.Omitted, to.Omitted) != "" {
			continue
		}
		if edits, ok := udiff.Merge(udiff.Lines(from.Text, before.Text), udiff.Lines(from.Text, to.Text)); ok {
			if merged, err := udiff.Apply(from.Text, edits); err == nil {
				before.Text = merged
			}
		}
	}
	return before, err
}
