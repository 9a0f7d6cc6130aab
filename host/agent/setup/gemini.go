package setup

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

var gemini = client{
	Client: &agent.Gemini, hooksFile: "settings.json", syntax: settings.JSONWithComments, grouped: true, entry: geminiEntry,
	timeoutUnit: time.Millisecond, defaultTimeout: time.Minute,
	skill: geminiCommandFile, skillPrefix: "/",
	surveyHooks: surveyGeminiHooks, surveyRest: surveyGemini,
}

func geminiEntry(hook agent.Hook, command string) hookEntry {
	return hookEntry{Name: programName + "-" + string(hook), Type: "command", Command: command, Timeout: timeoutOf(hook).Milliseconds()}
}

func surveyGeminiHooks(v *survey) {
	system := v.systemPath("/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
	v.addLayer(cmp.Or(v.Env.Get("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(system, "settings.json")), managedScope)
	// Gemini looks only in the folder that it starts in.
	v.addLayer(filepath.Join(cmp.Or(v.Env.Get("GEMINI_PROJECT_DIR"), v.Dir), v.client.Folder, v.client.hooksFile), ProjectScope)
	v.addLayer(v.hooksFile(v.client, UserScope), UserScope)
	v.addLayer(cmp.Or(v.Env.Get("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), filepath.Join(system, "system-defaults.json")), managedScope)
	v.scan(v.client, v.layers...)

	key := settings.Key{"hooksConfig", "enabled"}
	if on, l := v.layers.lookup(key...); on.Exists() && !on.Bool() {
		v.disable("hooksConfig.enabled", l.path, geminiFix(v, l, key, true, "switch hooks back on"))
	}
	for _, l := range v.layers {
		for _, name := range l.Get("hooksConfig", "disabled").Array() {
			if slices.ContainsFunc(v.stopHooks(), func(r registered) bool { return name.Str == cmp.Or(r.value.Get("name").Str, r.command) }) {
				v.disable("hooksConfig.disabled", l.path, "take goalhost's hooks off that list")
			}
		}
	}
}

// geminiFix offers --fix where the user's own file can decide a key, and returns the next step.
func geminiFix(v *survey, decidedBy layer, key settings.Key, value any, why string) string {
	path := cmp.Or(decidedBy.path, v.hooksFile(v.client, UserScope))
	step := fmt.Sprintf("set %s to %v in %s", key, value, path)
	if path != v.hooksFile(v.client, UserScope) {
		return step
	}
	v.fixes = append(v.fixes, adjustment{path, key, value, why})
	return step + ", or arm with --fix"
}

func surveyGemini(v *survey) {
	// Gemini marks its hooks otherwise than its shell.
	v.insideSession = v.insideSession || v.Env.Get("GEMINI_SESSION_ID") != ""
	surveyGeminiTrust(v)
	surveyGeminiCutoffs(v)
	surveyGeminiPermissions(v)
	v.addSkillFolders(".agents")
	for _, scope := range []Scope{ProjectScope, UserScope} {
		v.addTypedOnly(commandsIn(filepath.Join(v.folder(v.client, scope), "commands"), ".toml"))
	}
	v.addBuiltIn("", "clear compress help hooks init memory model permissions plan quit resume skills stats tools")
}

func surveyGeminiTrust(v *survey) {
	path := cmp.Or(v.Env.Get("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(v.folder(v.client, UserScope), "trustedFolders.json"))
	rules, _ := v.read(path, settings.JSONWithComments)
	// A project cannot vouch for itself.
	own := slices.DeleteFunc(slices.Clone(v.layers), func(l layer) bool { return l.scope == ProjectScope })
	asks, _ := own.lookup("security", "folderTrust", "enabled")
	switch told := v.Env.Get("GEMINI_CLI_TRUST_WORKSPACE"); {
	case told == "false":
		path = "GEMINI_CLI_TRUST_WORKSPACE"
	case told == "true", asks.Type == gjson.False, geminiTrusts(rules, v.Dir), v.insideSession && !v.onlyInProject():
		return
	}
	v.distrust(sdk.Untrusted{
		What: "the folder " + v.Dir, Source: path, Silent: v.onlyInProject(),
		Fix: "start `gemini` there once and trust the folder; --skip-trust would drop the project's hooks",
	})
}

// geminiTrusts applies the rule with the longest path.
func geminiTrusts(rules *settings.Document, dir string) bool {
	trusted, longest := false, 0
	for path, level := range rules.Get().Map() {
		covered := path
		if level.Str == "TRUST_PARENT" {
			covered = filepath.Dir(path)
		}
		if len(path) > longest && within(dir, covered) {
			trusted, longest = level.Str != "DO_NOT_TRUST", len(path)
		}
	}
	return trusted
}

func surveyGeminiCutoffs(v *survey) {
	key := settings.Key{"model", "disableLoopDetection"}
	if off, l := v.layers.lookup(key...); !off.Bool() {
		v.facts.Cutoffs = append(v.facts.Cutoffs, sdk.Cutoff{
			What: "loop detection ends a turn that repeats a tool call, such as running the same test", Source: l.path,
			Fix: geminiFix(v, l, key, true, "switch loop detection off, as goalhost's limits bound the run"),
		})
	}
	if turns, l := v.layers.lookup("model", "maxSessionTurns"); turns.Int() > 0 {
		v.facts.Cutoffs = append(v.facts.Cutoffs, sdk.Cutoff{
			What: fmt.Sprintf("model.maxSessionTurns ends the session after %d model calls", turns.Int()), Source: l.path,
			Fix: "raise it, or set it to -1",
		})
	}
}

func surveyGeminiPermissions(v *survey) {
	mode, l := v.layers.lookup("general", "defaultApprovalMode")
	p := sdk.Permissions{Mode: cmp.Or(mode.Str, "default"), Source: l.path, Effect: sdk.PermissionAsks}
	p.Fix = "start Gemini with `--approval-mode yolo`, best with `--sandbox`; goalhost cannot see that flag"
	switch {
	case v.insideSession:
		// Only a flag or a key turns yolo on, and a running Gemini tells nobody its mode.
		return
	case p.Mode == "plan":
		p.Effect = sdk.PermissionReadOnly
	}
	p.Reporting, p.ReportingSource = p.Effect, p.Source
	p.ReportingFix = `add "run_shell_command(goalhost)" to tools.allowed in ` + v.hooksFile(v.client, UserScope)
	allowed, l := v.layers.lookup("tools", "allowed")
	for _, tool := range allowed.Array() {
		if tool.Str == "run_shell_command" || tool.Str == "run_shell_command(goalhost)" {
			p.Reporting, p.ReportingSource, p.ReportingFix = sdk.PermissionRuns, l.path, ""
		}
	}
	v.facts.Permissions = p
}
