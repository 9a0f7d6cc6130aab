package agent

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/env"
)

// CopilotCap is how many holds Copilot honours for one prompt. Nothing changes it.
const CopilotCap = 8

// Copilot is GitHub's Copilot CLI.
var Copilot = Client{
	Name: "copilot", Title: "Copilot CLI", Program: "copilot", resume: "--session-id",
	Folder: ".copilot", FolderVariable: "COPILOT_HOME",
	sessionVariable: "COPILOT_AGENT_SESSION_ID", shellVariable: "COPILOT_CLI",
	Events: []HookName{
		{Stop, "agentStop"}, {SessionStart, "sessionStart"}, {Prompt, "userPromptSubmitted"},
		{SessionEnd, "sessionEnd"}, {Notification, "notification"},
	},
	read: readCopilot, reply: copilotReply,
}

func readCopilot(ev *Event, p gjson.Result, _ env.Env) {
	// Compaction has no session start, and /new leaves a session working in the background.
	ev.Prompt, ev.Forgets, ev.SharedProcess = copilotTyped(ev.Prompt), true, true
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

func copilotReply(_ HookName, r Reply) []byte {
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
	return append(jsonLine(map[string]string{"type": "progress", "message": r.Message}), jsonLine(out)...)
}

// MostIterations returns how many iterations an agent's hooks can be held for,
// whatever its settings, or 0 for any number.
func MostIterations(name string) int {
	if name == Copilot.Name {
		return CopilotCap + 1
	}
	return 0
}
