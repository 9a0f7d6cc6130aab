package transcript

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
)

func geminiCall(entry gjson.Result) (modelCall, bool) {
	tokens := entry.Get("tokens")
	return modelCall{
		id:     entry.Get("id").Str,
		input:  int(tokens.Get("input").Int()),
		output: int(tokens.Get("output").Int() + tokens.Get("thoughts").Int()),
	}, tokens.IsObject()
}

func geminiTurnEnd(line gjson.Result) (TurnEnd, bool) {
	said := line.Get("content").Str
	switch line.Get("type").Str {
	case "error":
		return failed("", said), strings.HasPrefix(said, "[API Error")
	case "info":
		return TurnEnd{Ended: true, CutShort: true}, said == "Request cancelled."
	case "user":
		// After Esc, Gemini still records a tool's result or a hold, and does nothing with it.
		typed := line.Get("content.0.text").Str
		return TurnEnd{}, typed != "" && !strings.HasPrefix(typed, agent.FollowUpMark)
	case "gemini":
		return TurnEnd{}, line.Get("toolCalls.0.status").Str != "cancelled"
	}
	return TurnEnd{}, false
}
