package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

const codexConfig = "config.toml"

var codex = client{
	Client: &agent.Codex, hooksFile: "hooks.json", syntax: settings.JSON, grouped: true,
	validate: validateCodex, entry: claudeEntry,
	timeoutUnit: time.Second, defaultTimeout: 10 * time.Minute,
	skill: skillFile, skillPrefix: "$",
	surveyHooks: surveyCodexHooks, surveyRest: surveyCodex,
}

func validateCodex(doc *settings.Document) (err error) {
	doc.Get().ForEach(func(key, value gjson.Result) bool {
		if key.Str != "hooks" && key.Str != "description" {
			err = &settings.SyntaxError{Line: doc.Line(value), Problem: fmt.Sprintf(`%q is neither "hooks" nor "description"`, key.Str)}
		}
		return err == nil
	})
	return err
}

func surveyCodexHooks(v *survey) {
	system := v.systemPath("/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`)
	required := loadTOML(v, filepath.Join(system, "requirements.toml"), managedScope)
	v.layers = layers{required, loadTOML(v, filepath.Join(system, "managed_config.toml"), managedScope)}
	user := loadTOML(v, filepath.Join(v.folder(v.client, UserScope), codexConfig), UserScope)
	v.scan(v.client, required, v.load(v.hooksFile(v.client, UserScope), UserScope))
	// Hooks in an untrusted project do not load, so arming registers the user's.
	if project := v.hooksFile(v.client, ProjectScope); codexTrustsProject(v, user) && project != v.hooksFile(v.client, UserScope) {
		v.layers = append(v.layers, loadTOML(v, filepath.Join(v.folder(v.client, ProjectScope), codexConfig), ProjectScope))
		v.scan(v.client, v.load(project, ProjectScope))
	}
	v.layers = append(v.layers, user, loadTOML(v, filepath.Join(system, codexConfig), managedScope))
	surveyCodexSwitches(v, required, user)
}

// surveyCodexSwitches finds the settings that keep some or all hooks from running.
func surveyCodexSwitches(v *survey, required, user layer) {
	if required.Get("allow_managed_hooks_only").Bool() && !v.keepHooksAt(managedScope) {
		v.disable("allow_managed_hooks_only", required.path, askToAddHooks)
	}
	switch on, l := v.layers.lookup("features", "hooks"); {
	case on.Type != gjson.False:
	case l.scope == managedScope:
		v.disable("features.hooks = false", l.path, askToLift)
	default:
		v.disable("features.hooks = false", l.path, "remove that line")
	}
	for _, r := range v.stopHooks() {
		if on := user.Get("hooks", "state", codexHookKey(r), "enabled"); on.Exists() && !on.Bool() {
			v.disable("enabled = false for goalhost's stop hook", user.path, "start `codex`, type /hooks, and enable it")
		}
	}
}

func surveyCodex(v *survey) {
	surveyCodexTrust(v, v.layers.at(UserScope)[0])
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
