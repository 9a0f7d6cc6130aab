package files

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/goalhost/goalhost/plugins/gates/internal/project"
)

// Config is the gate's `with` table.
type Config struct {
	Exists Globs `json:"exists"`
	Absent Globs `json:"absent"`

	// In, less Exclude, are the files that are searched for one of the patterns.
	In      Globs `json:"in"`
	Exclude Globs `json:"exclude"`
	// Contains must match in every file, NoMatch in none, and NoMore no more often than at arming.
	Contains string `json:"contains"`
	NoMatch  string `json:"no_match"`
	NoMore   string `json:"no_more"`
	// NoNew may match only where it did at arming, or where that code has moved.
	NoNew string `json:"no_new"`
	// Written must match in a file that was added or modified since arming.
	Written string `json:"written"`
	// Listed searches the files that the command lists, one a line, even if .gitignore ignores them.
	Listed bool `json:"listed"`
	// Literal takes the pattern as plain text.
	Literal bool `json:"literal"`
}

// Globs is a list of paths and globs. One alone needs no brackets.
type Globs []string

// UnmarshalJSON implements json.Unmarshaler.
func (g *Globs) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(g))
}

// Validate refuses a config that cannot work, or that any project would meet.
func (c Config) Validate() error {
	for _, list := range []struct {
		key   string
		globs Globs
	}{{"exists", c.Exists}, {"absent", c.Absent}, {"in", c.In}, {"exclude", c.Exclude}} {
		for _, glob := range list.globs {
			if !doublestar.ValidatePattern(glob) {
				return fmt.Errorf("`%s` has the malformed glob %q; close its brackets", list.key, glob)
			}
			if err := project.CheckPath(list.key, glob); err != nil {
				return err
			}
		}
	}
	patterns := slices.DeleteFunc([]string{c.Contains, c.NoMatch, c.NoMore, c.NoNew, c.Written}, func(p string) bool { return p == "" })
	switch {
	case len(patterns) > 1:
		return errors.New("a gate searches for one pattern; keep one of `contains`, `no_match`, `no_more`, `no_new` and `written`, and make more gates")
	case len(patterns) == 1 && len(c.In) == 0:
		return errors.New("there is nowhere to search; set `in`, to \".\" for the whole project")
	case len(patterns) == 0 && len(c.In) > 0:
		return errors.New("there is nothing to search for; set `contains`, `no_match`, `no_more`, `no_new` or `written`")
	case len(patterns)+len(c.Exists)+len(c.Absent) == 0:
		return errors.New("there is nothing to check; set `exists`, `absent`, or `in` with a pattern such as `contains` or `no_match`")
	}
	if _, err := regexp.Compile(c.expression()); err != nil {
		return fmt.Errorf("%w; write the pattern in RE2 syntax, or set literal = true", err)
	}
	return nil
}

func (c Config) pattern() string { return cmp.Or(c.Contains, c.NoMatch, c.NoMore, c.NoNew, c.Written) }

func (c Config) expression() string {
	if c.Literal {
		return regexp.QuoteMeta(c.pattern())
	}
	return c.pattern()
}
