package agent

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/sdk"
)

const (
	claudeFile      = "settings.json"
	claudeLocalFile = "settings.local.json"
)

var claudeEvents = []event{
	{Stop, "Stop"}, {SessionStart, "SessionStart"}, {Prompt, "UserPromptSubmit"},
	{SessionEnd, "SessionEnd"}, {StopFailure, "StopFailure"}, {Notification, "Notification"},
}

var claude = client{
	name: claudeName, title: "Claude Code", program: "claude", resume: "--resume",
	sessionVariable: "CLAUDE_CODE_SESSION_ID", shellVariable: "CLAUDECODE",
	folder: ".claude", folderVariable: "CLAUDE_CONFIG_DIR", hooksFile: claudeFile,
	syntax: settings.JSON, events: claudeEvents, grouped: true,
	validate: validateClaude, entry: claudeEntry,
	timeoutUnit: time.Second, defaultTimeout: 10 * time.Minute,
	skill: skillFile, skillPrefix: "/", manifests: claudeManifests,
	read: readClaude, reply: claudeReply, call: claudeCall,
	mode: claudeMode, turnEnd: claudeTurnEnd, transcripts: "projects/*/",
	surveyHooks: surveyClaudeHooks, surveyRest: surveyClaude,
}

func claudeEntry(hook Hook, command string) hookEntry {
	return hookEntry{Type: "command", Command: command, Timeout: seconds(timeoutOf(hook))}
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

func claudeReply(hook Hook, r Reply) []byte { return blockReply(eventName(claudeEvents, hook), r) }

func claudeCall(entry gjson.Result) (modelCall, bool) {
	usage := entry.Get("message.usage")
	if !usage.Exists() || entry.Get("isSidechain").Bool() {
		return modelCall{}, false
	}
	input := usage.Get("input_tokens").Int() + usage.Get("cache_read_input_tokens").Int() + usage.Get("cache_creation_input_tokens").Int()
	return modelCall{id: entry.Get("message.id").Str, input: int(input), output: int(usage.Get("output_tokens").Int())}, input > 0
}

func claudeTurnEnd(line gjson.Result) (TurnEnd, bool) {
	switch line.Get("type").Str {
	case "assistant":
		return TurnEnd{Ended: line.Get("message.stop_reason").Str == "end_turn" || line.Get("isApiErrorMessage").Bool()}, true
	case "user":
		said := firstString(line, "message.content", "message.content.0.text")
		cut := strings.HasPrefix(said, "[Request interrupted by user")
		return TurnEnd{Ended: cut, CutShort: cut}, true
	case "system":
		overridden := strings.Contains(line.Get("content").Str, claudeCapVariable)
		return TurnEnd{Ended: overridden, Overridden: overridden}, overridden
	}
	return TurnEnd{}, false
}

func claudeMode(line gjson.Result) string { return line.Get("permissionMode").Str }
