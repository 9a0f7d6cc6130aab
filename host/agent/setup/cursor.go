package setup

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

const cursorDefaultLoopLimit = 5

var cursor = client{
	Client: &agent.Cursor, hooksFile: "hooks.json", syntax: settings.JSONWithComments, versioned: true, entry: cursorEntry,
	timeoutUnit: time.Second, defaultTimeout: time.Minute,
	skill: skillFile, skillPrefix: "/", manifests: cursorManifests,
	surveyHooks: surveyCursorHooks, surveyRest: surveyCursor,
}

func cursorEntry(hook agent.Hook, command string) hookEntry {
	entry := hookEntry{Command: command, Timeout: seconds(timeoutOf(hook))}
	if hook == agent.Stop {
		entry.LoopLimit = json.RawMessage("null")
	}
	return entry
}

func surveyCursorHooks(v *survey) {
	v.addLayer(v.hooksFile(v.client, ProjectScope), ProjectScope)
	v.addLayer(v.hooksFile(v.client, UserScope), UserScope)
	v.scan(v.client, v.layers...)
	v.borrow(UserScope, ProjectScope, LocalScope)
}

func surveyCursor(v *survey) {
	surveyCursorLoopLimit(v)
	surveyCursorPermissions(v)
	if v.onlyInProject() && !v.insideSession {
		v.distrust(sdk.Untrusted{What: "the workspace " + v.Project + ", as far as goalhost can see", Fix: "open it in Cursor and trust it"})
	}
	v.addSkillFolders(".agents", claude.Folder, codex.Folder)
	for _, scope := range []Scope{ProjectScope, UserScope} {
		v.addTypedOnly(commandsIn(filepath.Join(v.folder(v.client, scope), "commands"), ".md"))
	}
	v.addBuiltIn("", "compress goal help model plan resume")
}

// surveyCursorLoopLimit reports the lowest limit, since any one of the entries may be the one that serves a goal.
func surveyCursorLoopLimit(v *survey) {
	for _, r := range v.stopHooks() {
		limit := r.value.Get("loop_limit")
		if r.borrowed || limit.Raw == "null" {
			continue
		}
		blocks := cursorDefaultLoopLimit
		if limit.Exists() {
			blocks = int(limit.Int())
		}
		if v.facts.BlockCap == nil || blocks < v.facts.BlockCap.Blocks {
			v.facts.BlockCap = &sdk.BlockCap{
				Blocks: blocks, Setting: "loop_limit", Source: r.path,
				Fix: fmt.Sprintf("run `goalhost install --agent cursor --scope %s`, which lifts it", r.scope),
			}
		}
	}
}

// surveyCursorPermissions reads the command line's config. The editor keeps Auto-run where goalhost cannot see it.
func surveyCursorPermissions(v *survey) {
	path := filepath.Join(v.folder(v.client, UserScope), "cli-config.json")
	config, _ := v.read(path, settings.JSON)
	const fix = "turn Auto-run on in Cursor's settings, or start its command line with `--force`"
	mode := config.Get("approvalMode").Str
	if mode == "unrestricted" {
		v.facts.Permissions = sdk.Permissions{Mode: mode, Source: path, Effect: sdk.PermissionRuns, Reporting: sdk.PermissionRuns}
		return
	}
	v.facts.Cutoffs = append(v.facts.Cutoffs, sdk.Cutoff{What: "a command waits for approval unless Auto-run is on, which goalhost cannot see", Fix: fix})
	if slices.ContainsFunc(config.Get("permissions", "deny").Array(), func(rule gjson.Result) bool { return rule.Str == "Shell(goalhost)" }) {
		v.facts.Permissions = sdk.Permissions{Reporting: sdk.PermissionDenies, ReportingSource: path, ReportingFix: "take Shell(goalhost) off permissions.deny"}
	}
}
