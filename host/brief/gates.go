package brief

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
	"github.com/goalhost/goalhost/host/secret"
)

// formatGates leaves out what is private, since a brief may be committed.
func formatGates(gates []goal.Gate) string {
	var b strings.Builder
	for _, g := range gates {
		if g.Traits.Judged {
			g.With = withoutProvider(g.With)
		}
		var secrets []string
		g.Env, secrets = withoutSecrets(g.Env)
		b.WriteString(markdown.Field("", "gate", g.Name) + formatFields("  ", gateFields(&g)))
		if len(secrets) > 0 {
			b.WriteString("\n  Secret, so not shown: " + markdown.Code(strings.Join(secrets, " ")) + "\n")
		}
	}
	return b.String()
}

func withoutSecrets(variables map[string]string) (public map[string]string, secrets []string) {
	public = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if value := variables[name]; !secret.In(name, value) {
			public[name] = value
		} else {
			secrets = append(secrets, name)
		}
	}
	return public, secrets
}

// withoutProvider drops a judge's settings that only the user's own file may hold.
func withoutProvider(with json.RawMessage) json.RawMessage {
	var table map[string]json.RawMessage
	if json.Unmarshal(with, &table) != nil {
		return nil
	}
	for _, key := range []string{"provider", "model", "endpoint", "key_env"} {
		delete(table, key)
	}
	if rest, err := json.Marshal(table); err == nil && len(table) > 0 {
		return rest
	}
	return nil
}

func readGates(lines []markdown.Line) ([]goal.Gate, error) {
	var gates []goal.Gate
	err := eachField(lines, func(key, value string) error {
		if key == "gate" {
			gates = append(gates, goal.Gate{Name: value})
			return nil
		}
		if len(gates) == 0 {
			return errors.New("this setting belongs to no gate; put \"- gate: `NAME`\" above it")
		}
		return setField(gateFields(&gates[len(gates)-1]), key, value)
	})
	return gates, err
}
