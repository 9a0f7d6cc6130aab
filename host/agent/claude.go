package agent

import (
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/sdk"
)

// ClaudeCapVariable sets how many holds in a row Claude Code honours.
const ClaudeCapVariable = "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP"

// Claude is Claude Code.
var Claude = Client{
	Name: "claude", Title: "Claude Code", Program: "claude", resume: "--resume",
	Folder: ".claude", FolderVariable: "CLAUDE_CONFIG_DIR",
	sessionVariable: "CLAUDE_CODE_SESSION_ID", shellVariable: "CLAUDECODE",
	Events: []HookName{
		{Stop, "Stop"}, {SessionStart, "SessionStart"}, {Prompt, "UserPromptSubmit"},
		{SessionEnd, "SessionEnd"}, {StopFailure, "StopFailure"}, {Notification, "Notification"},
	},
	read: readClaude, reply: blockReply,
}

func readClaude(ev *Event, p gjson.Result, environ env.Env) {
	ev.PID = claudePID(environ)
	ev.Attended = environ.Get("CLAUDE_CODE_SESSION_ATTENDED") == "1"
	ev.ContextWindow = int(p.Get("context_window.context_window_size").Int())
	for _, task := range p.Get("background_tasks").Array() {
		ev.Background = append(ev.Background, sdk.BackgroundTask{
			Type: task.Get("type").Str, Status: task.Get("status").Str, Description: task.Get("description").Str,
		})
	}
	for _, cron := range p.Get("session_crons").Array() {
		ev.Scheduled = append(ev.Scheduled, normaliseCommand(cron.Get("prompt").Str))
	}
}

func claudePID(environ env.Env) int {
	pid, _ := strconv.Atoi(environ.Get("CLAUDE_PID"))
	return max(pid, 0)
}
