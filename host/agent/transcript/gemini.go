package transcript

import "github.com/tidwall/gjson"

func geminiCall(entry gjson.Result) (modelCall, bool) {
	tokens := entry.Get("tokens")
	return modelCall{
		id:     entry.Get("id").Str,
		input:  int(tokens.Get("input").Int()),
		output: int(tokens.Get("output").Int() + tokens.Get("thoughts").Int()),
	}, tokens.IsObject()
}
