package goal

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// ForPlugins returns the limits in the plugin contract's terms.
func (l Limits) ForPlugins() sdk.Limits {
	return sdk.Limits{MaxIterations: l.MaxIterations, DeadlineSeconds: time.Duration(l.Deadline).Seconds(), StallAfter: l.StallAfter}
}

// ForPlugins returns what a plugin may know of the goal at the given turn.
func (g *Goal) ForPlugins(iteration int) sdk.Goal {
	out := sdk.Goal{
		ID: g.ID, Objective: g.Objective, Iteration: iteration, Limits: g.Limits.ForPlugins(),
		Protect: g.Protect, Allow: g.Allow, Unattended: g.Unattended,
	}
	add := func(gate Gate, item bool) {
		out.Gates = append(out.Gates, sdk.GateSpec{
			Name: gate.Name, Type: gate.Type, Run: gate.Run, Cwd: gate.Cwd, Required: !gate.Optional, Item: item,
			TimeoutSeconds: time.Duration(cmp.Or(gate.Timeout, g.Limits.Timeout)).Seconds(), Traits: gate.Traits, Settings: keysOf(gate.With),
		})
	}
	for _, gate := range g.Gates {
		add(gate, false)
	}
	for _, item := range g.Items {
		if item.Verify != "" {
			add(item.Gate(), true)
		}
	}
	return out
}

func keysOf(table json.RawMessage) []string {
	var values map[string]json.RawMessage
	_ = json.Unmarshal(table, &values) // a gate need not have a table
	return slices.Sorted(maps.Keys(values))
}
