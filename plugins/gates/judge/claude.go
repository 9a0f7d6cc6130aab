package judge

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/goalhost/goalhost/sdk"
)

// askClaude asks Claude Code, which is given no tool that writes or runs anything.
func askClaude(ctx context.Context, req *sdk.Request, c Config, question string) (string, error) {
	args := []string{
		"--print", "--output-format", "json", "--json-schema", verdictSchema, "--no-session-persistence",
		"--tools", "Read,Grep,Glob", "--permission-mode", "dontAsk", "--strict-mcp-config",
		// The agent can write the project's settings and CLAUDE.md, so the judge loads neither.
		"--setting-sources", "user", "--safe-mode", "--settings", `{"disableAllHooks":true}`,
	}
	if c.Model != "" {
		args = append(args, "--model="+c.Model)
	}
	output, err := runClient(ctx, req.Root, instructions+"\n"+question, "claude", args...)
	result := claudeResult(output)
	if result.IsError {
		return "", clientFailure("claude", cmp.Or(result.Text, result.Subtype))
	}
	return cmp.Or(string(result.Verdict), result.Text), err
}

type claudeEvent struct {
	IsError bool            `json:"is_error"`
	Subtype string          `json:"subtype"`
	Text    string          `json:"result"`
	Verdict json.RawMessage `json:"structured_output"`
}

// claudeResult reads the result, which comes last in a list of events for a user who has set `verbose`.
func claudeResult(output []byte) claudeEvent {
	var events []claudeEvent
	if json.Unmarshal(output, &events) == nil && len(events) > 0 {
		return events[len(events)-1]
	}
	var result claudeEvent
	if json.Unmarshal(output, &result) != nil {
		return claudeEvent{}
	}
	return result
}
