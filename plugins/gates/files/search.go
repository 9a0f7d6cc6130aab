package files

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
)

func (c *check) search(ctx context.Context) error {
	if len(c.config.In) == 0 {
		return nil
	}
	if err := c.readListed(); err != nil {
		return err
	}
	names, err := c.filesToSearch(ctx)
	if err != nil {
		return err
	}
	m := newMatcher(c.config.expression())
	matches := map[string]int{}
	var lines, lacking []string
	for _, name := range names {
		text, err := project.Read(c.req.Project, name)
		if errors.Is(err, project.ErrBinary) {
			continue
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		var found [][]int
		if m.mayMatch(text) {
			text = project.WithLF(text)
			found = m.re.FindAllIndex(text, -1)
		}
		if len(found) == 0 {
			lacking = append(lacking, name)
			continue
		}
		matches[name] = len(found)
		if c.config.NoNew != "" {
			c.now.Sites = append(c.now.Sites, sitesOf(name, text, found)...)
		}
		lines = append(lines, quote(name, text, found[:min(len(found), maxListed-len(lines))])...)
	}
	if len(matches)+len(lacking) == 0 && len(names) > 0 {
		return errors.New("`in` matches only binary files; name text files")
	}
	c.judgeSearch(matches, lines, lacking)
	return nil
}

// judgeSearch takes the count of matches by file, the first lines that match, and the files with none.
func (c *check) judgeSearch(matches map[string]int, lines, lacking []string) {
	pattern, among := "`"+c.config.pattern()+"`", count(len(matches)+len(lacking), "file", "files")
	switch {
	case c.config.NoMore != "":
		c.compare(matches, pattern)
	case c.config.NoNew != "":
		c.objectToNew(pattern)
	case c.config.Written != "":
		c.wantWritten(matches, lacking, pattern)
	case c.config.Contains != "" && len(lacking) > 0:
		c.object(len(lacking), fmt.Sprintf("%s is missing from %d of %s", pattern, len(lacking), among), lacking...)
	case c.config.Contains != "":
		c.met = append(c.met, pattern+" is in "+among)
	case len(matches) > 0:
		n := total(matches)
		c.object(n, fmt.Sprintf("%s of %s left in %s", count(n, "match", "matches"), pattern, count(len(matches), "file", "files")), lines...)
	default:
		c.met = append(c.met, "no match of "+pattern+" in "+among)
	}
}

// filesToSearch never lets a glob that matches nothing count as a search that found nothing.
func (c *check) filesToSearch(ctx context.Context) ([]string, error) {
	var all []string
	for _, glob := range c.config.In {
		names, err := c.sources(ctx, glob)
		gone := sdk.Finding{ID: "gone:" + glob, Text: glob + " matched files at arming, and matches none now"}
		switch {
		case err != nil:
			return nil, err
		case len(names) > 0:
			all, c.now.Found = append(all, names...), append(c.now.Found, glob)
		case c.config.Written != "":
		case c.config.Contains != "":
			c.object(1, "no file matches "+glob)
		case !c.foundAtArming(glob):
			return nil, fmt.Errorf("no file matches %s, so a search proves nothing; correct the glob in `in`", glob)
		case !slices.Contains(c.req.Accepted, gone.ID):
			// The files may have moved, with their matches.
			c.object(1, gone.Text+", which a person must accept")
			c.findings = append(c.findings, gone)
		}
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// wantWritten judges `written`. What only the gates wrote, such as a build's output, is nobody's work.
func (c *check) wantWritten(matches map[string]int, lacking []string, pattern string) {
	var beside []string
	for _, change := range c.req.Facts.Changes {
		switch _, lacks := slices.BinarySearch(lacking, change.Path); {
		case change.ByGates:
		case matches[change.Path] > 0:
			c.met = append(c.met, change.Path+" was written")
			return
		case lacks:
			beside = append(beside, change.Path)
		}
	}
	if len(beside) > 0 {
		c.object(1, pattern+" is in no file that was written since arming", beside...)
		return
	}
	c.object(1, "no file matching "+strings.Join(c.config.In, " or ")+" has been written since arming")
}

// compare goes by the total, so that code may move between files.
func (c *check) compare(matches map[string]int, pattern string) {
	c.now.Matches = matches
	before := matches
	if c.armed != nil {
		before = c.armed.Matches
	}
	summary := fmt.Sprintf("%s of %s, and %d at arming", count(total(matches), "match", "matches"), pattern, total(before))
	if total(matches) <= total(before) {
		c.met = append(c.met, summary)
		return
	}
	var risen []string
	for _, name := range slices.Sorted(maps.Keys(matches)) {
		if matches[name] > before[name] {
			risen = append(risen, fmt.Sprintf("%s: %d, up from %d", name, matches[name], before[name]))
		}
	}
	c.object(total(matches)-total(before), summary, risen...)
}

func total(matches map[string]int) int {
	sum := 0
	for _, n := range matches {
		sum += n
	}
	return sum
}
