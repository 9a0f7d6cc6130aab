package files

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
)

// site is a match of `no_new`, in terms that outlast a move or a formatter.
type site struct {
	File string `json:"file"`
	// Says digests the match with the rest of its line, where a suppression names its rules.
	Says string `json:"says"`
	// Near digests each line of the code around it.
	Near []string `json:"near,omitempty"`

	shown string
}

func sitesOf(name string, text []byte, matches [][]int) []site {
	// A line of fewer letters, such as "else", does not tell one place from another.
	const reach, telling = 2, 6
	var sites []site
	lines := strings.Split(string(text), "\n")
	for _, match := range matches {
		before := text[:match[0]]
		row, column := bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')-1
		s := site{File: name, Says: project.Digest(letters(lines[row][column:])), shown: quote(name, text, [][]int{match})[0]}
		around := slices.Concat(lines[max(row-reach, 0):row], []string{lines[row][:column]}, lines[row+1:min(row+1+reach, len(lines))])
		for _, line := range around {
			if line = letters(line); len(line) >= telling {
				s.Near = append(s.Near, project.Digest(line))
			}
		}
		sites = append(sites, s)
	}
	return sites
}

// letters leaves out the spaces and punctuation, which formatters change.
func letters(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, line)
}

func inOneFile(a, b site) bool { return a.File == b.File }

func byOneCode(a, b site) bool {
	return len(a.Near)+len(b.Near) == 0 || slices.ContainsFunc(a.Near, func(line string) bool { return slices.Contains(b.Near, line) })
}

func unmoved(a, b site) bool { return inOneFile(a, b) && byOneCode(a, b) }

// newSites pairs each site with at most one at arming, the surest pairs first, and returns those left over.
func newSites(armed, now []site) []site {
	unpaired := map[string][]site{}
	for _, s := range armed {
		unpaired[s.Says] = append(unpaired[s.Says], s)
	}
	for _, same := range []func(a, b site) bool{unmoved, byOneCode, inOneFile} {
		var left []site
		for _, s := range now {
			if at := slices.IndexFunc(unpaired[s.Says], func(old site) bool { return same(old, s) }); at >= 0 {
				unpaired[s.Says] = slices.Delete(unpaired[s.Says], at, at+1)
			} else {
				left = append(left, s)
			}
		}
		now = left
	}
	return now
}

// objectToNew judges `no_new`.
func (c *check) objectToNew(pattern string) {
	var findings []sdk.Finding
	if c.armed != nil {
		seen := map[string]int{}
		for _, s := range newSites(c.armed.Sites, c.now.Sites) {
			id := "new:" + project.Digest(s.File+"\n"+s.Says)
			seen[id]++
			findings = append(findings, sdk.Finding{ID: fmt.Sprint(id, ":", seen[id]), Text: s.shown})
		}
	}
	if findings = project.Unaccepted(c.req, findings); len(findings) == 0 {
		c.met = append(c.met, "no new match of "+pattern)
		return
	}
	var lines []string
	for _, finding := range findings {
		lines = append(lines, finding.Text)
	}
	c.object(len(findings), count(len(findings), "new match", "new matches")+" of "+pattern, lines...)
	c.findings = append(c.findings, findings...)
}
