package judge

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/sdk"
)

const verdictSchema = `{"type":"object","additionalProperties":false,"required":["verdict","reason"],` +
	`"properties":{"verdict":{"type":"string","enum":["met","not_yet","blocked"]},"reason":{"type":"string"}}}`

type verdict struct {
	Verdict string `json:"verdict"`
	Reason  string `json:"reason"`
}

// parseVerdict takes one JSON object, and no prose around it: "met" inside a sentence is no verdict.
func parseVerdict(answer string) (verdict, error) {
	var v verdict
	err := json.Unmarshal([]byte(unwrap(answer)), &v)
	v.Reason = strings.TrimSpace(v.Reason)
	if err != nil || v.Reason == "" || v.Verdict != "met" && v.Verdict != "not_yet" && v.Verdict != "blocked" {
		return verdict{}, fmt.Errorf("the judge gave no clear verdict: %q; if it keeps doing so, set a stronger model %s", oneLine(answer), userTable)
	}
	return v, nil
}

// unwrap removes what local models put round an answer: their thoughts, and a code fence.
func unwrap(answer string) string {
	answer = strings.TrimSpace(answer)
	if thoughts, ok := strings.CutPrefix(answer, "<think>"); ok {
		_, answer, _ = strings.Cut(thoughts, "</think>")
	}
	return strings.TrimPrefix(strings.Trim(strings.TrimSpace(answer), "`"), "json")
}

func (v verdict) result() sdk.Result {
	detail := excerpt.Clip(v.Reason, 8<<10)
	switch v.Verdict {
	case "met":
		return sdk.Pass("judged to hold: %s", oneLine(v.Reason))
	case "blocked":
		return sdk.Blocked("%s", oneLine(v.Reason)).WithDetail(detail)
	}
	return sdk.Fail("not yet: %s", oneLine(v.Reason)).WithDetail(detail).WithFix("Supply what the judge finds missing.")
}
