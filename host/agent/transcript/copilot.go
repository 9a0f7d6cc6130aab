package transcript

import "github.com/tidwall/gjson"

func copilotTurnEnd(line gjson.Result) (TurnEnd, bool) {
	switch line.Get("type").Str {
	case "session.error":
		return failed(line.Get("data.errorType").Str, line.Get("data.message").Str), true
	case "user.message", "assistant.turn_start", "assistant.turn_end":
		// What Copilot calls a turn is one call of the model, so its end shows nothing.
		return TurnEnd{}, true
	}
	return TurnEnd{}, false
}
