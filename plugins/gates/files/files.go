// Package files is the gate type that looks at the project's files: that they
// exist, are absent, contain a pattern, or have no match of one left.
package files

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
)

// maxListed is how many objections a result shows.
const maxListed = 25

// Gate returns the gate type.
func Gate() sdk.Handler {
	return sdk.Gate("files", "Files exist, are absent, contain a pattern, or have no match left", judge)
}

// baseline is what the gate saw at arming.
type baseline struct {
	// Found lists the globs that led somewhere, and so are not misspelt.
	Found []string `json:"found,omitempty"`
	// Ignores holds each .gitignore by its folder, so that a later edit hides nothing.
	Ignores map[string]string `json:"ignores,omitempty"`
	// Matches counts the matches of `no_more` by file.
	Matches map[string]int `json:"matches,omitempty"`
	// Sites holds the matches of `no_new`.
	Sites []site `json:"sites,omitempty"`
	// Listed holds the files that the command listed.
	Listed []string `json:"listed,omitempty"`
}

// check is one run of the gate.
type check struct {
	req    *sdk.Request
	config Config
	// armed is nil if there is no baseline; now is what this run would leave as one.
	armed *baseline
	now   baseline

	left     int
	met      []string
	unmet    []string
	lines    []string
	findings []sdk.Finding
}

func judge(ctx context.Context, req *sdk.Request, config Config) (sdk.Result, error) {
	if req.Run != nil && req.Run.ExitCode != 0 {
		return excerpt.Failure(req.Run), nil
	}
	c := check{req: req, config: config, now: baseline{Ignores: map[string]string{}, Matches: map[string]int{}}}
	if json.Unmarshal(req.State, &c.armed) != nil {
		c.armed = nil
	}
	for _, step := range []func(context.Context) error{c.exists, c.absent, c.search} {
		if err := step(ctx); err != nil {
			return sdk.Result{}, err
		}
	}
	result := c.result()
	if c.armed != nil {
		return result, nil
	}
	if project.MaySetBaseline(req) {
		var err error
		result.State, err = json.Marshal(c.now)
		return result, err
	}
	if config.NoMore != "" || config.NoNew != "" {
		return project.NoBaseline(count(total(c.now.Matches)+len(c.now.Sites), "match", "matches")), nil
	}
	return result, nil
}

func (c *check) exists(ctx context.Context) error {
	for _, glob := range c.config.Exists {
		names, err := c.find(ctx, glob)
		if err != nil {
			return err
		}
		if len(names) == 0 {
			c.object(1, glob+" is missing")
		} else {
			c.met = append(c.met, glob+" exists")
		}
	}
	return nil
}

func (c *check) absent(ctx context.Context) error {
	for _, glob := range c.config.Absent {
		names, err := c.find(ctx, glob)
		if err != nil {
			return err
		}
		if len(names) > 0 {
			c.object(len(names), fmt.Sprintf("%s must be absent (%d left)", glob, len(names)), names...)
		} else {
			c.met = append(c.met, glob+" is absent")
		}
		pattern, _ := c.resolve(glob) // find has checked it.
		if _, err := fs.Stat(c.req.Project, base(pattern)); err == nil {
			c.now.Found = append(c.now.Found, glob)
		} else if !c.foundAtArming(glob) {
			return fmt.Errorf("%s is in a folder that does not exist, so it proves nothing; correct it, or make `absent` name the folder itself", glob)
		}
	}
	return nil
}

func (c *check) foundAtArming(glob string) bool {
	return c.armed != nil && slices.Contains(c.armed.Found, glob)
}

// object records n things left to do, and the lines that show them.
func (c *check) object(n int, summary string, lines ...string) {
	c.left += n
	c.unmet = append(c.unmet, summary)
	c.lines = append(c.lines, lines[:min(len(lines), maxListed-len(c.lines))]...)
}

func (c *check) result() sdk.Result {
	if len(c.unmet) == 0 {
		return sdk.Pass("%s", strings.Join(c.met, "; ")).WithMeasure(0)
	}
	result := sdk.Fail("%s", strings.Join(c.unmet, "; ")).WithDetail(strings.Join(c.lines, "\n")).WithMeasure(float64(c.left))
	result.Findings = c.findings
	return result
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
