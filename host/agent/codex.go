package agent

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/env"
)

// Codex is OpenAI's command line. Its payloads and replies have Claude Code's form.
var Codex = Client{
	Name: "codex", Title: "Codex", Program: "codex", resume: "resume",
	Folder: ".codex", FolderVariable: "CODEX_HOME",
	sessionVariable: "CODEX_THREAD_ID", shellVariable: "CODEX_SESSION_ID",
	Events: []HookName{
		{Stop, "Stop"}, {SessionStart, "SessionStart"}, {Prompt, "UserPromptSubmit"},
		{SessionEnd, "SessionEnd"}, {Notification, "PermissionRequest"},
	},
	read: readCodex, reply: blockReply,
}

func readCodex(ev *Event, p gjson.Result, _ env.Env) {
	// One daemon serves all of a user's windows.
	ev.SharedProcess = true
	if p.Get("hook_event_name").Str == "PermissionRequest" {
		ev.Cause, ev.Message = PermissionPrompt, cmp.Or(p.Get("tool_input.command").Str, p.Get("tool_name").Str)
	}
}
