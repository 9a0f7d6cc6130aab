package transcript

import "github.com/tidwall/gjson"

func codexCall(entry gjson.Result) (modelCall, bool) {
	info := entry.Get("payload.info")
	usage := info.Get("last_token_usage")
	return modelCall{
		// Codex repeats a count when its rate limits change; the running total tells one call from the next.
		id:     info.Get("total_token_usage").Raw,
		input:  int(usage.Get("input_tokens").Int()),
		output: int(usage.Get("output_tokens").Int()),
		window: int(info.Get("model_context_window").Int()),
	}, usage.Exists()
}

func codexTurnEnd(line gjson.Result) (TurnEnd, bool) {
	switch line.Get("payload.type").Str {
	case "turn_aborted":
		return TurnEnd{Ended: true, CutShort: true}, true
	case "task_complete":
		if failure := line.Get("payload.error"); failure.IsObject() {
			return failed(failure.Get("codex_error_info").Str, failure.Get("message").Str), true
		}
		return TurnEnd{Ended: true}, true
	case "function_call", "reasoning":
		return TurnEnd{Working: true}, true
	case "item_completed":
		// Not task_started, which comes before the prompt's hook, and would hide how the last turn ended.
		kind := line.Get("payload.item.type").Str
		return TurnEnd{Working: true}, kind == "UserMessage" || kind == "AgentMessage" || kind == "HookPrompt"
	}
	return TurnEnd{}, false
}

// codexMode uses the words of Codex's payloads, and adds one for a sandbox that lets nothing be written.
func codexMode(line gjson.Result) string {
	turn := line.Get("payload")
	switch {
	case line.Get("type").Str != "turn_context":
		return ""
	case turn.Get("collaboration_mode.mode").Str == "plan":
		return "plan"
	case turn.Get("sandbox_policy.type").Str == "read-only":
		return "read-only"
	case turn.Get("approval_policy").Str == "never":
		return "bypassPermissions"
	}
	return "default"
}
