package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

const (
	claudeFile      = "settings.json"
	claudeLocalFile = "settings.local.json"
)

var claude = client{
	Client: &agent.Claude, hooksFile: claudeFile, syntax: settings.JSON, grouped: true,
	validate: validateClaude, entry: claudeEntry,
	timeoutUnit: time.Second, defaultTimeout: 10 * time.Minute,
	skill: skillFile, skillPrefix: "/", manifests: claudeManifests,
	surveyHooks: surveyClaudeHooks, surveyRest: surveyClaude,
}

func claudeEntry(hook agent.Hook, command string) hookEntry {
	return hookEntry{Type: "command", Command: command, Timeout: seconds(timeoutOf(hook))}
}

func surveyClaudeHooks(v *survey) {
	loadClaudeLayers(v)
	v.scan(v.client, v.layers...)
	for _, plugin := range claudePlugins(v, programName) {
		v.scan(v.client, v.load(pluginHooksFile(plugin.folder), pluginScope))
	}

	surveyClaudeSwitches(v)
}

// surveyClaudeSwitches finds the settings that keep some or all hooks from running.
func surveyClaudeSwitches(v *survey) {
	managed := v.layers.at(managedScope)
	if only, l := managed.lookup("allowManagedHooksOnly"); only.Bool() && !v.keepHooksAt(managedScope) {
		v.disable("allowManagedHooksOnly", l.path, askToAddHooks)
	}
	// This one is true, or lists what only a plugin may bring.
	strict, l := managed.lookup("strictPluginOnlyCustomization")
	coversHooks := slices.ContainsFunc(strict.Array(), func(kind gjson.Result) bool { return kind.Bool() || kind.Str == "hooks" })
	if coversHooks && !v.keepHooksAt(managedScope, pluginScope) {
		v.disable("strictPluginOnlyCustomization", l.path, "load goalhost as a plugin, with `goalhost install --agent claude --plugin-dir FOLDER`, or use `goalhost run`")
	}
	switch off, l := v.layers.lookup("disableAllHooks"); {
	case !off.Bool():
	case l.scope == managedScope:
		v.disable("disableAllHooks", l.path, askToLift)
	case !v.keepHooksAt(managedScope):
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
		v.addLayer(filepath.Join(dir, v.client.Folder, claudeLocalFile), LocalScope)
	}
	v.addLayer(filepath.Join(start, v.client.Folder, claudeFile), ProjectScope)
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
	if _, err := os.Stat(filepath.Join(v.Dir, v.client.Folder)); err != nil && v.insideSession {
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

func surveyClaudeTrust(v *survey) {
	path := filepath.Join(cmp.Or(v.Env.Get(v.client.FolderVariable), v.Env.Home()), ".claude.json")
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
