package agent

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/env"
)

// Cursor follows Cursor's documentation: its client cannot be run against a scripted model.
var Cursor = Client{
	Name: "cursor", Title: "Cursor", Program: "cursor-agent", resume: "--resume", Folder: ".cursor",
	sessionVariable: "CURSOR_CONVERSATION_ID", shellVariable: "CURSOR_AGENT",
	Events: []HookName{
		{Stop, "stop"}, {SessionStart, "sessionStart"}, {Prompt, "beforeSubmitPrompt"},
		{SessionEnd, "sessionEnd"},
	},
	read: readCursor, reply: cursorReply,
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
func cursorReply(hook HookName, r Reply) []byte {
	var out struct {
		FollowUp string `json:"followup_message,omitempty"`
		Continue *bool  `json:"continue,omitempty"`
		Message  string `json:"user_message,omitempty"`
		Context  string `json:"additional_context,omitempty"`
	}
	out.FollowUp, out.Context = markFollowUp(r.Instruction), r.Context
	if hook.Hook == Prompt {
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
