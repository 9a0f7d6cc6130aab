package config

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

const judgeType = "judge"

// guardJudge keeps every layer but the user's from saying who gets the code and the key.
func guardJudge(s source, e *entry, written layer.Gate) error {
	if e.Type != judgeType || s.author == byUser {
		return nil
	}
	for _, field := range strict.Fields(reflect.TypeFor[layer.Judge]()) {
		for key := range written.With {
			// The plugin's JSON decoder ignores letter case.
			if strings.EqualFold(key, strict.Key(field)) {
				return e.errorf("with", "the judge's %q is taken only from your own file; move it under [judge] in %s", key, userFileHint)
			}
		}
	}
	return nil
}

// askJudge adds the gate for --judge, unless a gate that is kept already is one.
func (c *catalog) askJudge(keep func(*entry) bool) error {
	decides := func(e *entry) bool { return keep(e) && e.Type == judgeType && (e.Required == nil || *e.Required) }
	if slices.ContainsFunc(c.entries, decides) {
		return nil
	}
	s, err := newSource(strict.Doc{Name: "--judge", Values: strict.Table{"gates": []any{strict.Table{"type": judgeType}}}}, byCaller, "")
	if err != nil {
		return err
	}
	return c.add(s, s.file.Gates)
}

// seatJudge puts the user's [judge] table under the `with` of each judge gate.
// Where neither says who judges, the goal's own agent does.
func (c *catalog) seatJudge(table strict.Table, agent string) {
	for _, e := range c.entries {
		if e.Type != judgeType {
			continue
		}
		with := strict.Table{}
		maps.Copy(with, table)
		maps.Copy(with, e.With)
		if with["provider"] == nil && with["endpoint"] == nil && agent != "" {
			with["provider"] = agent
		}
		e.With = with
	}
}
