package agent

import (
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/sdk"
)

// copilotCap is how many holds Copilot honours for one prompt. Nothing changes it.
const copilotCap = 8

var copilot = client{
	name: copilotName, title: "Copilot CLI", program: "copilot", resume: "--session-id",
	sessionVariable: "COPILOT_AGENT_SESSION_ID", shellVariable: "COPILOT_CLI",
	folder: ".copilot", folderVariable: "COPILOT_HOME", projectFolder: ".github", hooksFile: "hooks/goalhost.json",
	syntax: settings.JSON, versioned: true, entry: copilotEntry,
	events: []event{
		{Stop, "agentStop"}, {SessionStart, "sessionStart"}, {Prompt, "userPromptSubmitted"},
		{SessionEnd, "sessionEnd"}, {Notification, "notification"},
	},
	timeoutUnit: time.Second, defaultTimeout: 30 * time.Second,
	skill: skillFile, skillPrefix: "/",
	read: readCopilot, reply: copilotReply,
	surveyHooks: surveyCopilotHooks, surveyRest: surveyCopilot,
}

func copilotEntry(hook Hook, command string) hookEntry {
	entry := hookEntry{Type: "command", Bash: command, TimeoutSec: seconds(timeoutOf(hook))}
	if runtime.GOOS == "windows" {
		entry.Bash, entry.PowerShell = "", command
	}
	return entry
}

func readCopilot(ev *Event, p gjson.Result, _ env.Env) {
	ev.Prompt = copilotTyped(ev.Prompt)
	// A subagent's stop has its own id beside its parent's transcript.
	ev.Subagent = ev.Subagent || ev.Transcript != "" && !strings.Contains(ev.Transcript, ev.ID)
	reason := firstString(p, "stopReason", "stop_reason")
	ev.Aborted = strings.HasPrefix(reason, "abort") || strings.HasPrefix(reason, "cancel")
	ev.Failed = ev.Failed || reason == "error"
}

// copilotTyped recovers the command from the skill that Copilot's interface expands it to.
func copilotTyped(prompt string) string {
	if !strings.HasPrefix(prompt, `The user explicitly invoked the "/goalhost" skill.`) {
		return prompt
	}
	_, arguments, ok := strings.Cut(prompt, "\n\nARGUMENTS: ")
	if !ok {
		return "/goalhost"
	}
	return "/goalhost " + strings.TrimSuffix(arguments, "\n</skill-context>")
}

func copilotReply(_ Hook, r Reply) []byte {
	var out struct {
		Decision string `json:"decision,omitempty"`
		Reason   string `json:"reason,omitempty"`
		Context  string `json:"additionalContext,omitempty"`
		Handled  bool   `json:"handled,omitempty"`
		Response string `json:"responseContent,omitempty"`
	}
	out.Reason, out.Context = markFollowUp(r.Instruction), r.Context
	if out.Reason != "" {
		out.Decision = "block"
	}
	if r.Handled {
		// Copilot renders the response as Markdown, which would run its lines together.
		out.Handled, out.Response = true, "~~~~\n"+r.Message+"\n~~~~"
	}
	if r.Handled || r.Message == "" {
		return jsonLine(out)
	}
	// Copilot shows a progress line to the person, and takes it out before it reads the reply.
	return append(jsonLine(object{"type": "progress", "message": r.Message}), jsonLine(out)...)
}

func surveyCopilotHooks(v *survey) {
	for _, scope := range []Scope{UserScope, ProjectScope} {
		hooks := v.load(v.hooksFile(v.client, scope), scope)
		v.scan(v.client, hooks)
		if hooks.Get("disableAllHooks").Bool() {
			v.disable("disableAllHooks", hooks.path, "remove it")
		}
	}
	v.borrow(ProjectScope, LocalScope)

	project, user := filepath.Join(v.folder(v.client, ProjectScope), "copilot"), v.folder(v.client, UserScope)
	for _, l := range []layer{
		{path: filepath.Join(project, "settings.local.json"), scope: LocalScope},
		{path: filepath.Join(project, "settings.json"), scope: ProjectScope},
		{path: filepath.Join(user, "settings.json"), scope: UserScope},
		{path: filepath.Join(user, "config.json"), scope: UserScope},
	} {
		l.Document, _ = v.read(l.path, settings.JSONWithComments)
		v.layers = append(v.layers, l)
	}
	if off, l := v.layers.lookup("disableAllHooks"); off.Bool() {
		v.disable("disableAllHooks", l.path, "remove it")
	}
}

func surveyCopilot(v *survey) {
	v.facts.BlockCap = &sdk.BlockCap{Blocks: copilotCap, Fix: "use `goalhost run --agent copilot`, which has no cap, or arm with --max-iterations 9"}

	allowAll := v.Env.Get("COPILOT_ALLOW_ALL") == "true"
	config := v.layers[len(v.layers)-1]
	trusted := allowAll || v.Env.Get("GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS") == "true"
	for _, folder := range config.Get("trustedFolders").Array() {
		trusted = trusted || within(v.Dir, folder.Str)
	}
	if !trusted && v.onlyInProject() {
		v.distrust(sdk.Untrusted{
			What: "the folder " + v.Project, Source: config.path, Silent: true,
			Fix: "start `copilot` there and trust the folder for good, or run `goalhost install --agent copilot`, as the user's hooks need no trust",
		})
	}

	switch fix := "start Copilot with `--allow-all-tools`; goalhost cannot see that flag"; {
	case allowAll:
		v.facts.Permissions = sdk.Permissions{Mode: "allow-all", Source: "COPILOT_ALLOW_ALL", Effect: sdk.PermissionRuns, Reporting: sdk.PermissionRuns}
	case !v.insideSession:
		v.facts.Permissions = sdk.Permissions{
			Mode: "default", Effect: sdk.PermissionAsks, Fix: fix,
			Reporting: sdk.PermissionAsks, ReportingFix: "start Copilot with `--allow-tool 'shell(goalhost:*)'`",
		}
	}

	v.addSkillFolders(".agents", claude.folder)
	v.addBuiltIn("", "autopilot clear compact delegate diff goal help init model plan resume review skills usage")
}

// MostIterations returns how many iterations an agent's hooks can be held for,
// whatever its settings, or 0 for any number.
func MostIterations(name string) int {
	if name == copilotName {
		return copilotCap + 1
	}
	return 0
}
