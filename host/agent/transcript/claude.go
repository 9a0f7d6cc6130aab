package transcript

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
)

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
		if line.Get("isApiErrorMessage").Bool() {
			return failed(line.Get("error").Str, line.Get("message.content.0.text").Str), true
		}
		return TurnEnd{Ended: line.Get("message.stop_reason").Str == "end_turn"}, true
	case "user":
		said := cmp.Or(line.Get("message.content").Str, line.Get("message.content.0.text").Str)
		cut := strings.HasPrefix(said, "[Request interrupted by user")
		return TurnEnd{Ended: cut, CutShort: cut}, true
	case "system":
		overridden := strings.Contains(line.Get("content").Str, agent.ClaudeCapVariable)
		return TurnEnd{Ended: overridden, Overridden: overridden}, overridden
	}
	return TurnEnd{}, false
}

func claudeMode(line gjson.Result) string { return line.Get("permissionMode").Str }
