package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
)

// ParseCount reads a positive whole number.
func ParseCount(s string) (int, error) {
	var count layer.Count
	err := count.UnmarshalValue(s)
	return int(count), err
}

// ParseDuration reads a positive duration with its unit.
func ParseDuration(s string) (goal.Duration, error) {
	var duration layer.Duration
	err := duration.UnmarshalValue(s)
	return goal.Duration(duration), err
}

// sources returns the flags as layers, so that they are checked as a file is.
func (f Flags) sources() ([]source, error) {
	if slices.ContainsFunc(f.Verify, func(command string) bool { return strings.TrimSpace(command) == "" }) {
		return nil, errors.New("--verify is blank, so it would always pass; give a command")
	}
	carried, err := gateTables(f.Gates)
	if err != nil {
		return nil, err
	}
	set := strict.Table{}
	for _, assignment := range f.Set {
		key, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s has no value; write --set KEY=VALUE", strict.Show(assignment))
		}
		if earlier, given := set[key]; given && earlier != value {
			return nil, fmt.Errorf("--set gives %s two values; give one, with commas between several folders", strict.Show(key))
		}
		set[key] = value
	}
	var sources []source
	for _, doc := range []strict.Doc{
		{Name: "--preset", Values: strict.Table{"presets": splitList(strings.Join(f.Presets, ","))}},
		{Name: "--set", Values: strict.Table{"set": set}},
		{Name: "--from", Values: strict.Table{"gates": carried}},
		{Name: "--verify", Values: strict.Table{"gates": f.verifyChain()}},
		{Name: "flags", Values: f.settings()},
	} {
		s, err := newSource(doc, byCaller, "")
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

func (f Flags) verifyChain() []any {
	var gates []any
	for i, command := range f.Verify {
		gate := strict.Table{"name": fmt.Sprintf("verify-%d", i+1), "run": command, "cwd": f.VerifyDir}
		if i > 0 {
			gate["needs"] = []string{fmt.Sprintf("verify-%d", i)}
		}
		gates = append(gates, gate)
	}
	return gates
}

func (f Flags) settings() strict.Table {
	return withoutZeros(strict.Table{
		"protect": f.Protect, "allow": f.Allow,
		"on_blocked_item": string(f.OnBlockedItem), "unattended": f.Unattended,
		"limits": withoutZeros(strict.Table{
			"max_iterations": f.Limits.MaxIterations, "stall_after": f.Limits.StallAfter,
			"deadline": time.Duration(f.Limits.Deadline), "timeout": time.Duration(f.Limits.Timeout),
		}),
		"resources": withoutZeros(strict.Table{
			"ports": f.Resources.Ports, "processes": f.Resources.Processes,
			"simulators": f.Resources.Simulators, "max_parallel": f.Resources.MaxParallel,
		}),
	})
}

func gateTables(gates []goal.Gate) ([]any, error) {
	var tables []any
	for _, g := range gates {
		var with strict.Table
		if len(g.With) > 0 {
			decoder := json.NewDecoder(bytes.NewReader(g.With))
			decoder.UseNumber()
			if err := decoder.Decode(&with); err != nil {
				return nil, fmt.Errorf("--from: the `with` of %q is not a table; mend it", g.Name)
			}
		}
		variables := strict.Table{}
		for name, value := range g.Env {
			variables[name] = value
		}
		table := withoutZeros(strict.Table{
			"name": g.Name, "type": g.Type, "run": g.Run, "with": with, "cwd": g.Cwd, "env": variables,
			"needs": g.Needs, "inputs": g.Inputs, "timeout": time.Duration(g.Timeout), "must_start_red": g.MustStartRed,
		})
		table["required"] = !g.Optional
		tables = append(tables, table)
	}
	return tables, nil
}

func withoutZeros(table strict.Table) strict.Table {
	maps.DeleteFunc(table, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return table
}
