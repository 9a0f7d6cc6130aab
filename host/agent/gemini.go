package agent

import (
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/env"
)

var geminiEvents = []event{
	{Stop, "AfterAgent"}, {SessionStart, "SessionStart"}, {Prompt, "BeforeAgent"},
	{SessionEnd, "SessionEnd"}, {Notification, "Notification"},
}

var gemini = client{
	name: geminiName, title: "Gemini CLI", program: "gemini", resume: "--resume",
	shellVariable: "GEMINI_CLI",
	folder:        ".gemini", folderVariable: "GEMINI_CLI_HOME", hooksFile: "settings.json",
	syntax: settings.JSONWithComments, events: geminiEvents, grouped: true, entry: geminiEntry,
	timeoutUnit: time.Millisecond, defaultTimeout: time.Minute,
	skill: geminiCommandFile, skillPrefix: "/",
	read: readGemini, reply: geminiReply, call: geminiCall,
	surveyHooks: surveyGeminiHooks, surveyRest: surveyGemini,
}

func geminiEntry(hook Hook, command string) hookEntry {
	return hookEntry{Name: programName + "-" + string(hook), Type: "command", Command: command, Timeout: timeoutOf(hook).Milliseconds()}
}

// geminiCommandFile has no {{args}}, so Gemini appends the line exactly as the person typed it.
func geminiCommandFile(body string) file {
	escaped := strings.NewReplacer(`\`, `\\`, `"""`, `""\"`).Replace(body)
	return file{"commands/goalhost.toml", fmt.Sprintf("description = %q\nprompt = \"\"\"\n%s\"\"\"\n", skillDescription, escaped)}
}

func readGemini(ev *Event, _ gjson.Result, _ env.Env) {
	if ev.Cause == "ToolPermission" {
		ev.Cause = "permission_prompt"
	}
	// The hook sees the prompt as the model will: after any session context, and with its command expanded.
	if _, typed, ok := strings.Cut(ev.Prompt, "</hook_context>\n\n"); ok && strings.HasPrefix(ev.Prompt, "<hook_context>") {
		ev.Prompt = typed
	}
	if _, typed, ok := strings.Cut(ev.Prompt, skillEnd); ok && strings.HasPrefix(ev.Prompt, "# goalhost") {
		if ev.Prompt = strings.TrimLeft(typed, "\r\n"); ev.Prompt == "" {
			ev.Prompt = "/goalhost"
		}
	}
}

func geminiReply(hook Hook, r Reply) []byte {
	r.Instruction = markFollowUp(r.Instruction)
	return blockReply(eventName(geminiEvents, hook), r)
}

func geminiCall(entry gjson.Result) (modelCall, bool) {
	tokens := entry.Get("tokens")
	return modelCall{
		id:     entry.Get("id").Str,
		input:  int(tokens.Get("input").Int()),
		output: int(tokens.Get("output").Int() + tokens.Get("thoughts").Int()),
	}, tokens.IsObject()
}
