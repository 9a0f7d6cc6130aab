package headless

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// readClaudeLine reads `claude --output-format stream-json`. Background work
// can add turns to a run, so there may be several results; the last one counts.
func readClaudeLine(t *Turn, event gjson.Result) {
	t.session = cmp.Or(event.Get("session_id").Str, t.session)
	switch event.Get("type").Str {
	case "assistant":
		if !event.Get("is_api_error_message").Bool() {
			readClaudeMessage(t, event)
		}
	case "system":
		if event.Get("subtype").Str == "api_retry" {
			t.notice("retrying after an API error: " + event.Get("error").Str)
		}
	case "result":
		for _, denial := range event.Get("permission_denials").Array() {
			t.notice("was not permitted to use " + denial.Get("tool_name").Str)
		}
		t.failure = ""
		if event.Get("is_error").Bool() {
			t.failure = cmp.Or(event.Get("result").Str, event.Get("errors.0").Str, event.Get("subtype").Str, "an error")
		}
		t.status = int(event.Get("api_error_status").Int())
		t.loggedOut = event.Get("api_error").Str == "no_credential"
	}
}

func readClaudeMessage(t *Turn, event gjson.Result) {
	bySubagent := event.Get("parent_tool_use_id").Str != ""
	for _, block := range event.Get("message.content").Array() {
		switch kind := block.Get("type").Str; {
		case kind == "tool_use":
			t.used(block.Get("name").Str, block.Get("input"))
		case kind == "text" && !bySubagent:
			t.said(block.Get("text").Str)
		}
	}
}

// readCursorLine reads Cursor's stream, which is Claude's but for its tool calls.
func readCursorLine(t *Turn, event gjson.Result) {
	readClaudeLine(t, event)
	if event.Get("type").Str != "tool_call" || event.Get("subtype").Str != "started" {
		return
	}
	for key, call := range event.Get("tool_call").ForEach {
		if tool, ok := strings.CutSuffix(key.Str, "ToolCall"); ok {
			t.used(tool, call.Get("args"))
		}
	}
}

// readCodexLine reads `codex exec --json`. Only turn.failed is a failure: an
// error event may be a retry, and an item of that type is a warning.
func readCodexLine(t *Turn, event gjson.Result) {
	item := event.Get("item")
	switch strings.TrimSpace(event.Get("type").Str + " " + item.Get("type").Str) {
	case "thread.started":
		t.session = event.Get("thread_id").Str
	case "item.completed agent_message":
		t.said(item.Get("text").Str)
	case "item.started command_execution":
		t.used("shell", item)
	case "item.completed file_change":
		t.used("edit", item.Get("changes.0"))
	case "item.started mcp_tool_call":
		t.used(item.Get("tool").Str, item.Get("arguments"))
	case "error":
		t.notice(event.Get("message").Str)
	case "turn.failed":
		t.failure = cmp.Or(event.Get("error.message").Str, "the turn failed")
		t.loggedOut = strings.HasPrefix(t.failure, "Missing environment variable")
	}
}

// readGeminiLine reads `gemini --output-format stream-json`, whose messages come in pieces.
func readGeminiLine(t *Turn, event gjson.Result) {
	if event.Get("role").Str == "assistant" && t.pending.Len() < maxOutputLine {
		t.pending.WriteString(event.Get("content").Str)
		return
	}
	t.endMessage()
	switch event.Get("type").Str {
	case "init":
		t.session = event.Get("session_id").Str
	case "tool_use":
		t.used(event.Get("tool_name").Str, event.Get("parameters"))
	case "error":
		t.notice(event.Get("message").Str)
	case "result":
		if event.Get("status").Str != "success" {
			t.failure = cmp.Or(event.Get("error.message").Str, "the turn failed")
		}
	}
}

// readCopilotLine reads `copilot --output-format json`, which names the session only at the end.
func readCopilotLine(t *Turn, event gjson.Result) {
	data := event.Get("data")
	switch event.Get("type").Str {
	case "assistant.message":
		t.said(data.Get("content").Str)
	case "tool.execution_start":
		t.used(data.Get("toolName").Str, data.Get("arguments"))
	case "session.error":
		t.failure, t.status = data.Get("message").Str, int(data.Get("statusCode").Int())
	case "result":
		t.session = event.Get("sessionId").Str
		if event.Get("exitCode").Int() == 0 {
			t.failure = ""
		}
	}
}
