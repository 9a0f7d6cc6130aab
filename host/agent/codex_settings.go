package agent

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

const codexConfig = "config.toml"

func surveyCodexHooks(v *survey) {
	user := loadTOML(v, filepath.Join(v.folder(v.client, UserScope), codexConfig), UserScope)
	hooks := layers{v.load(v.hooksFile(v.client, UserScope), UserScope)}
	// Hooks in an untrusted project do not load, so arming registers the user's.
	if codexTrustsProject(v, user) && v.hooksFile(v.client, ProjectScope) != hooks[0].path {
		v.layers = layers{loadTOML(v, filepath.Join(v.folder(v.client, ProjectScope), codexConfig), ProjectScope)}
		hooks = append(hooks, v.load(v.hooksFile(v.client, ProjectScope), ProjectScope))
	}
	v.layers = append(v.layers, user)
	v.scan(v.client, hooks...)

	if on, l := v.layers.lookup("features", "hooks"); on.Exists() && !on.Bool() {
		v.disable("features.hooks = false", l.path, "remove that line")
	}
	for _, r := range v.stopHooks() {
		if on := user.Get("hooks", "state", codexHookKey(r), "enabled"); on.Exists() && !on.Bool() {
			v.disable("enabled = false for goalhost's stop hook", user.path, "start `codex`, type /hooks, and enable it")
		}
	}
}

func surveyCodex(v *survey) {
	surveyCodexTrust(v, v.layers[len(v.layers)-1])
	surveyCodexPermissions(v)
	v.addSkillFolders(".agents")
	v.addSkills(skillsIn(filepath.Join(v.folder(v.client, UserScope), "skills", ".system"))...)
	v.addBuiltIn("", "compact diff goal hooks init model new permissions plan resume review skills status")
}

// loadTOML reads a config as the JSON that it amounts to, so that it can be a layer like the rest.
func loadTOML(v *survey, path string, scope Scope) layer {
	empty := layer{&settings.Document{}, path, scope}
	content, err := settings.Read(path)
	if err != nil || !content.Exists {
		return empty
	}
	var config object
	decoded, _ := text.Decode([]byte(content.Text))
	if err := toml.Unmarshal([]byte(decoded), &config); err != nil {
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := decode.Position()
			err = &settings.SyntaxError{Line: line, Problem: "it is not valid TOML"}
		}
		v.drop(path, err)
		return empty
	}
	data, _ := json.Marshal(config)
	doc, err := settings.Parse(string(data), settings.JSON)
	if err != nil {
		return empty
	}
	return layer{doc, path, scope}
}

func codexTrustsProject(v *survey, user layer) bool {
	for folder, project := range user.Get("projects").Map() {
		if project.Get("trust_level").Str == "trusted" && (sameFile(folder, v.Project) || sameFile(folder, v.Dir)) {
			return true
		}
	}
	return false
}

func surveyCodexTrust(v *survey, user layer) {
	trusted := map[Hook]bool{}
	for _, r := range v.registered {
		trusted[r.hook] = trusted[r.hook] || user.Get("hooks", "state", codexHookKey(r), "trusted_hash").Str == codexHookHash(r)
	}
	var names []string
	for _, e := range v.client.events {
		if ok, registered := trusted[e.hook]; registered && !ok {
			names = append(names, e.name)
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
			Silent:  !trusted[Stop],
			Certain: !trusted[Stop] && len(user.Get().Map()) > 0,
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
	return fmt.Sprintf("%s:%s:%s:%s", r.path, snakeCase(r.name), r.key[2], r.key[4])
}

// codexHookHash is what Codex stores when a person trusts an entry. goalhost only compares it.
func codexHookHash(r registered) string {
	identity := jsonLine(object{
		"event_name": snakeCase(r.name),
		"hooks":      []object{{"type": "command", "command": r.command, "timeout": seconds(r.timeout), "async": false}},
	})
	return fmt.Sprintf("sha256:%x", sha256.Sum256(identity[:len(identity)-1]))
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

func surveyCodexPermissions(v *survey) {
	approval, l := v.layers.lookup("approval_policy")
	p := sdk.Permissions{Mode: cmp.Or(approval.Str, "on-request"), Source: l.path}
	if sandbox, l := v.layers.lookup("sandbox_mode"); sandbox.Str == "read-only" {
		p.Mode, p.Source = sandbox.Str, l.path
	}
	if v.PermissionMode != "" {
		p.Mode, p.Source = v.PermissionMode, "this session"
	}
	switch p.Mode {
	case "never", "bypassPermissions":
		p.Effect = sdk.PermissionRuns
	case "plan":
		p.Effect, p.Fix = sdk.PermissionReadOnly, "leave plan mode with Shift+Tab"
	case "read-only":
		p.Effect, p.Fix = sdk.PermissionReadOnly, "start Codex with `--sandbox workspace-write`"
	default:
		p.Effect, p.Fix = sdk.PermissionAsks, "start Codex with `--ask-for-approval never`, which keeps its sandbox"
	}
	// The reports write only in the project, so the sandbox runs them unasked.
	if p.Reporting = sdk.PermissionRuns; p.Mode == "untrusted" || p.Effect == sdk.PermissionReadOnly {
		p.Reporting, p.ReportingSource, p.ReportingFix = p.Effect, p.Source, p.Fix
	}
	v.facts.Permissions = p
}
