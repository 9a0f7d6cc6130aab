package transcript

import (
	"strings"

	"github.com/tidwall/gjson"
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
	kind, said := line.Get("type").Str, line.Get("content").Str
	if kind == "error" && strings.HasPrefix(said, "[API Error") {
		return failed("", said), true
	}
	return TurnEnd{}, kind == "user" || kind == "gemini"
}
