package project

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/goalhost/goalhost/sdk"
)

// lateBaseline is the finding of a gate that could not be measured at arming.
const lateBaseline = "late-baseline"

// MaySetBaseline reports whether a gate that has no baseline may take one now.
// After arming that needs a person, since the agent may have lowered the bar.
func MaySetBaseline(req *sdk.Request) bool {
	return req.Goal.Iteration == 0 || slices.Contains(req.Accepted, lateBaseline)
}

// NoBaseline asks a person whether the present reading may serve as the baseline.
func NoBaseline(reading string) sdk.Result {
	result := sdk.Blocked("nothing was measured at arming, so there is no baseline")
	result.Findings = []sdk.Finding{{ID: lateBaseline, Text: "the baseline would be today's reading, " + reading}}
	return result.WithFix("a person can take today's reading as the baseline with `goalhost accept`")
}

// Digest stands for a text in a gate's state, where the host would mask any secret in the text itself.
func Digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// Unaccepted removes the findings that a person has accepted.
func Unaccepted(req *sdk.Request, findings []sdk.Finding) []sdk.Finding {
	return slices.DeleteFunc(findings, func(f sdk.Finding) bool { return slices.Contains(req.Accepted, f.ID) })
}
