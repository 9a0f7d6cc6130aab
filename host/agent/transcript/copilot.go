package transcript

import (
	"strings"

	"github.com/tidwall/gjson"
)

func copilotTurnEnd(line gjson.Result) (TurnEnd, bool) {
	if line.Get("agentId").Exists() {
		return TurnEnd{}, false // A subagent's.
	}
	switch data := line.Get("data"); line.Get("type").Str {
	case "session.error":
		return failed(data.Get("errorType").Str, data.Get("message").Str), true
	case "abort":
		return TurnEnd{Ended: true, CutShort: strings.HasPrefix(data.Get("reason").Str, "user")}, true
	case "hook.end":
		held := data.Get("hookType").Str == "agentStop" && data.Get("output.decision").Str == "block"
		return TurnEnd{Held: held, Ended: held}, held
	case "user.message", "assistant.turn_start":
		return TurnEnd{Working: true}, true
	case "assistant.turn_end":
		// What Copilot calls a turn is one call of the model, so its end shows nothing.
		return TurnEnd{}, true
	}
	return TurnEnd{}, false
}
