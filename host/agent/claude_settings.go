package agent

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

const (
	claudeCapVariable = "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP"
	claudeDefaultCap  = 8
)

func surveyClaudeHooks(v *survey) {
	loadClaudeLayers(v)
	v.scan(v.client, v.layers...)
	for _, plugin := range claudePlugins(v, programName) {
		v.scan(v.client, v.load(pluginHooksFile(plugin.folder), pluginScope))
	}

	managed := slices.ContainsFunc(v.stopHooks(), func(r registered) bool { return r.scope == managedScope })
	only, l := v.layers.lookup("allowManagedHooksOnly")
	if only.Bool() && l.scope == managedScope && !managed {
		v.disable("allowManagedHooksOnly", l.path, "ask your administrator to add goalhost's hooks there, or use `goalhost run`")
	}
	switch off, l := v.layers.lookup("disableAllHooks"); {
	case !off.Bool():
	case l.scope == managedScope:
		v.disable("disableAllHooks", l.path, "ask your administrator to lift it, or use `goalhost run`")
	case !managed:
		v.disable("disableAllHooks", l.path, "remove it, or arm with --fix")
		v.fixes = append(v.fixes, adjustment{overridingFile(v, l), settings.Key{"disableAllHooks"}, false, "switch hooks back on"})
	}
}

func surveyClaude(v *survey) {
	surveyClaudeTrust(v)
	surveyClaudeCap(v)
	surveyClaudePermissions(v)
	surveyClaudeSkills(v)
}

// loadClaudeLayers follows the client. Started in a subfolder, it leaves out
// the root's shared file but not its local one.
func loadClaudeLayers(v *survey) {
	managed := claudeManagedFolder(v)
	for _, path := range slices.Backward(filesIn(filepath.Join(managed, "managed-settings.d"), ".json")) {
		v.addLayer(path, managedScope)
	}
	v.addLayer(filepath.Join(managed, "managed-settings.json"), managedScope)

	start := claudeStartFolder(v)
	mainCheckout, _, _ := strings.Cut(v.Project, filepath.FromSlash("/.claude/worktrees/"))
	for _, dir := range []string{mainCheckout, v.Project, start} {
		v.addLayer(filepath.Join(dir, v.client.folder, claudeLocalFile), LocalScope)
	}
	v.addLayer(filepath.Join(start, v.client.folder, claudeFile), ProjectScope)
	v.addLayer(v.hooksFile(v.client, UserScope), UserScope)
}

func claudeManagedFolder(v *survey) string {
	return v.systemPath("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
}

// claudeStartFolder is told to hooks. The agent's shell is not told, and has
// more likely moved into a subfolder than been started in one without settings.
func claudeStartFolder(v *survey) string {
	if dir := v.Env.Get("CLAUDE_PROJECT_DIR"); dir != "" {
		return dir
	}
	if _, err := os.Stat(filepath.Join(v.Dir, v.client.folder)); err != nil && v.insideSession {
		return v.Project
	}
	return v.Dir
}

// overridingFile returns the person's own file that wins over l. The project's is committed, and so is not theirs.
func overridingFile(v *survey, l layer) string {
	if l.scope == ProjectScope {
		return filepath.Join(filepath.Dir(l.path), claudeLocalFile)
	}
	return cmp.Or(l.path, v.hooksFile(v.client, UserScope))
}

// validateClaude knows the common keys, one of which with the wrong type voids the file.
func validateClaude(doc *settings.Document) error {
	for _, known := range []struct{ kind, keys string }{
		{"a string", "model apiKeyHelper outputStyle language"},
		{"true or false", "disableAllHooks includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers spinnerTipsEnabled"},
		{"a number", "cleanupPeriodDays"},
		{"an object", "env permissions enabledPlugins statusLine sandbox attribution"},
		{"a list", "permissions.allow permissions.deny permissions.ask permissions.additionalDirectories"},
	} {
		for key := range strings.FieldsSeq(known.keys) {
			if value := doc.Get(strings.Split(key, ".")...); value.Exists() && kindOf(value) != known.kind {
				return &settings.SyntaxError{Line: doc.Line(value), Problem: fmt.Sprintf("%q must be %s", key, known.kind)}
			}
		}
	}
	modes := []string{"default", "manual", "acceptEdits", "plan", "dontAsk", "auto", "bypassPermissions"}
	if mode := doc.Get("permissions", "defaultMode"); mode.Exists() && !slices.Contains(modes, mode.Str) {
		return &settings.SyntaxError{Line: doc.Line(mode), Problem: `"permissions.defaultMode" must be one of ` + strings.Join(modes, ", ")}
	}
	return nil
}

func kindOf(value gjson.Result) string {
	switch {
	case value.IsObject():
		return "an object"
	case value.IsArray():
		return "a list"
	case value.IsBool():
		return "true or false"
	case value.Type == gjson.Number:
		return "a number"
	case value.Type == gjson.String:
		return "a string"
	}
	return "null"
}

func surveyClaudeTrust(v *survey) {
	path := filepath.Join(cmp.Or(v.Env.Get(v.client.folderVariable), v.Env.Home()), ".claude.json")
	state, _ := v.read(path, settings.JSON)
	start := claudeStartFolder(v)
	trusted := v.insideSession
	for folder, project := range state.Get("projects").Map() {
		trusted = trusted || project.Get("hasTrustDialogAccepted").Bool() && within(start, folder)
	}
	if !trusted {
		v.distrust(sdk.Untrusted{What: "the folder " + start, Source: path, Fix: "start `claude` there once and accept its trust dialog"})
	}
}

func surveyClaudeCap(v *survey) {
	limit := sdk.BlockCap{Blocks: claudeDefaultCap, ResetByTools: true, Setting: claudeCapVariable}
	key := settings.Key{"env", claudeCapVariable}
	value, l := v.layers.lookup(key...)
	setting := value.String()
	limit.Source = l.path
	if inherited := v.Env.Get(claudeCapVariable); !value.Exists() && inherited != "" {
		setting, limit.Source = inherited, "the environment"
	}
	if blocks, err := strconv.Atoi(strings.TrimSpace(setting)); err == nil {
		limit.Blocks = blocks
	}
	if limit.Blocks <= 0 {
		return
	}
	v.facts.BlockCap = &limit
	if l.scope == managedScope {
		limit.Fix = "ask your administrator to raise it, lower --max-iterations, or use `goalhost run`"
		return
	}
	limit.Fix = "arm the goal, which raises it"
	v.raiseCap = func(blocks int) adjustment {
		return adjustment{overridingFile(v, l), key, strconv.Itoa(blocks), fmt.Sprintf("raise the block cap from %d to %d", limit.Blocks, blocks)}
	}
}
