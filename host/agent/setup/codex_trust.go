package setup

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/sdk"
)

func codexTrustsProject(v *survey, user layer) bool {
	for folder, project := range user.Get("projects").Map() {
		if project.Get("trust_level").Str == "trusted" && (sameFile(folder, v.Project) || sameFile(folder, v.Dir)) {
			return true
		}
	}
	return false
}

func surveyCodexTrust(v *survey, user layer) {
	trusted := map[agent.Hook]bool{}
	for _, r := range v.registered {
		trusted[r.Hook] = trusted[r.Hook] || r.scope == managedScope || user.Get("hooks", "state", codexHookKey(r), "trusted_hash").Str == codexHookHash(r)
	}
	var names []string
	for _, e := range v.client.Events {
		if ok, registered := trusted[e.Hook]; registered && !ok {
			names = append(names, e.Name)
		}
	}
	if len(names) > 0 {
		fix := "start `codex`, type /hooks, and trust them"
		if slices.ContainsFunc(v.pending, Edit.Changes) {
			fix = "run `goalhost install --agent codex`, " + fix
		}
		v.distrust(sdk.Untrusted{
			What: "goalhost's hooks for " + strings.Join(names, ", "), Source: user.path,
			// Without the others a goal is harder to steer, but it is still held.
			Silent:  !trusted[agent.Stop],
			Certain: !trusted[agent.Stop] && len(user.Get().Map()) > 0,
			Fix:     fix,
		})
	}
	if !codexTrustsProject(v, user) && v.hasHooks(v.client, ProjectScope) && !slices.ContainsFunc(v.stopHooks(), v.isSound) {
		v.distrust(sdk.Untrusted{
			What: "the project " + v.Project, Source: user.path, Silent: true,
			Fix: "start `codex` there once and trust the folder",
		})
	}
}

// codexHookKey names an entry by its file, event, group and place in the group.
func codexHookKey(r registered) string {
	return fmt.Sprintf("%s:%s:%s:%s", r.path, snakeCase(r.Name), r.key[2], r.key[4])
}

// codexHookHash is what Codex stores when a person trusts an entry. goalhost only compares it.
func codexHookHash(r registered) string {
	var identity bytes.Buffer
	encoder := json.NewEncoder(&identity)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(object{ // strings, numbers and booleans always encode
		"event_name": snakeCase(r.Name),
		"hooks":      []object{{"type": "command", "command": r.command, "timeout": seconds(r.timeout), "async": false}},
	})
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(identity.Bytes())))
}

func snakeCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
