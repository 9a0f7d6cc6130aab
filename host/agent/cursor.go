package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/sdk"
)

const cursorDefaultLoopLimit = 5

// cursor follows Cursor's documentation: its client cannot be run against a scripted model.
var cursor = client{
	name: cursorName, title: "Cursor", program: "cursor-agent", resume: "--resume",
	sessionVariable: "CURSOR_CONVERSATION_ID", shellVariable: "CURSOR_AGENT",
	folder: ".cursor", hooksFile: "hooks.json",
	syntax: settings.JSONWithComments, versioned: true, entry: cursorEntry,
	events:      []event{{Stop, "stop"}, {SessionStart, "sessionStart"}, {Prompt, "beforeSubmitPrompt"}, {SessionEnd, "sessionEnd"}},
	timeoutUnit: time.Second, defaultTimeout: time.Minute,
	skill: skillFile, skillPrefix: "/", manifests: cursorManifests,
	read: readCursor, reply: cursorReply,
	surveyHooks: surveyCursorHooks, surveyRest: surveyCursor,
}

func cursorEntry(hook Hook, command string) hookEntry {
	entry := hookEntry{Command: command, Timeout: seconds(timeoutOf(hook))}
	if hook == Stop {
		entry.LoopLimit = json.RawMessage("null")
	}
	return entry
}

func readCursor(ev *Event, p gjson.Result, environ env.Env) {
	ev.ID = cmp.Or(p.Get("conversation_id").Str, ev.ID)
	// The user's hooks run in ~/.cursor, so the hook's own folder says nothing.
	ev.Cwd = cmp.Or(ev.Cwd, cursorPath(p.Get("workspace_roots.0").Str), environ.Get("CURSOR_PROJECT_DIR"))
	if ev.Hook == SessionStart {
		ev.Cause = cmp.Or(ev.Cause, "startup")
	}
	if status := p.Get("status").Str; ev.Hook == Stop && status != "" && status != "completed" {
		ev.Aborted, ev.Failed, ev.Cause = status == "aborted", status != "aborted", status
	}
}

// cursorPath drops the slash that Cursor puts before a Windows drive.
func cursorPath(path string) string {
	if rest := strings.TrimPrefix(path, "/"); filepath.VolumeName(rest) != "" {
		return filepath.Clean(rest)
	}
	return path
}

// cursorReply drops a message except at a handled prompt, the only place where Cursor shows one.
func cursorReply(hook Hook, r Reply) []byte {
	var out struct {
		FollowUp string `json:"followup_message,omitempty"`
		Continue *bool  `json:"continue,omitempty"`
		Message  string `json:"user_message,omitempty"`
		Context  string `json:"additional_context,omitempty"`
	}
	out.FollowUp, out.Context = markFollowUp(r.Instruction), r.Context
	if hook == Prompt {
		out.Continue = new(!r.Handled)
	}
	if r.Handled {
		out.Message = r.Message
	}
	if reply := jsonLine(out); reply != nil {
		return reply
	}
	return []byte("{}\n")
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
	v.addSkillFolders(".agents", claude.folder, codex.folder)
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
