package agent

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/skill"
	"github.com/goalhost/goalhost/host/env"
)

// Gemini is Gemini CLI.
var Gemini = Client{
	Name: "gemini", Title: "Gemini CLI", Program: "gemini", resume: "--resume",
	Folder: ".gemini", homeVariable: "GEMINI_CLI_HOME", shellVariable: "GEMINI_CLI",
	Events: []HookName{
		{Stop, "AfterAgent"}, {SessionStart, "SessionStart"}, {Prompt, "BeforeAgent"},
		{SessionEnd, "SessionEnd"}, {Notification, "Notification"},
	},
	read: readGemini, reply: geminiReply,
}

func readGemini(ev *Event, _ gjson.Result, _ env.Env) {
	// Its interface drops the context of a start after /clear, and compression has no start.
	ev.HidesEnding, ev.Forgets = ev.Hook == Stop, true
	if ev.Cause == "ToolPermission" {
		ev.Cause = PermissionPrompt
	}
	// The hook sees the prompt as the model will: after any session context, and with its command expanded.
	if _, typed, ok := strings.Cut(ev.Prompt, "</hook_context>\n\n"); ok && strings.HasPrefix(ev.Prompt, "<hook_context>") {
		ev.Prompt = typed
	}
	if _, typed, ok := strings.Cut(ev.Prompt, skill.End); ok && strings.HasPrefix(ev.Prompt, "# goalhost") {
		if ev.Prompt = strings.TrimLeft(typed, "\r\n"); ev.Prompt == "" {
			ev.Prompt = "/goalhost"
		}
	}
}

func geminiReply(hook HookName, r Reply) []byte {
	r.Instruction = markFollowUp(r.Instruction)
	return blockReply(hook, r)
}
