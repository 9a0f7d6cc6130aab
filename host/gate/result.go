package gate

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// The most that a result holds: bytes of each text, and entries of each list.
const (
	maxLine     = 400
	maxFix      = 800
	maxDetail   = 2500
	maxNotes    = 50
	maxFindings = 1000
)

// finish makes a result fit to store and show, whichever plugin wrote it.
func (a *attempt) finish(r goal.Result) goal.Result {
	masker := a.masker
	line := func(s string) string { return text.Line(masker.Clean(s), maxLine) }
	detail := strings.Trim(masker.Clean(r.Detail), "\n")
	r.Name, r.Summary, r.Detail = a.gate.Name, line(r.Summary), text.Clip(detail, maxDetail)
	r.Fix = text.Clip(strings.TrimSpace(masker.Clean(r.Fix)), maxFix)
	r.Notes = slices.Clone(r.Notes[:min(len(r.Notes), maxNotes)])
	for i, note := range r.Notes {
		r.Notes[i] = line(note)
	}
	r.Findings = slices.Clone(r.Findings[:min(len(r.Findings), maxFindings)])
	for i, finding := range r.Findings {
		r.Findings[i] = sdk.Finding{ID: line(finding.ID), Text: line(finding.Text)}
	}
	if r.State = json.RawMessage(masker.Mask(string(r.State))); !json.Valid(r.State) {
		r.State = nil
	}
	switch {
	case r.Status == goal.Pass:
	case a.gate.Traits.Judged:
		// A model words the same objection differently each time.
		r.Signature = signature(r.Status, "")
	default:
		// The checkout may itself be in a temporary folder, yet its paths count.
		r.Signature = signature(r.Status, strings.ReplaceAll(withoutQuote(r.Summary, detail)+"\n"+text.Clip(detail, 4*maxDetail), a.Root, ""))
	}
	return r
}

// maskRequest returns req without secrets in the texts that people and agents wrote.
func maskRequest(req sdk.Request, masker secret.Masker) sdk.Request {
	req.Goal.Objective = masker.Mask(req.Goal.Objective)
	req.Goal.Gates = slices.Clone(req.Goal.Gates)
	for i, g := range req.Goal.Gates {
		req.Goal.Gates[i].Run = masker.Mask(g.Run)
	}
	req.Facts.Changes = slices.Clone(req.Facts.Changes)
	for i, c := range req.Facts.Changes {
		req.Facts.Changes[i].Before, req.Facts.Changes[i].After = masker.Mask(c.Before), masker.Mask(c.After)
	}
	if req.Facts.Session != nil {
		session := *req.Facts.Session
		session.LastMessage = masker.Mask(session.LastMessage)
		req.Facts.Session = &session
	}
	return req
}

// lastLines returns the end of an output, which shows where a command got to.
func lastLines(output string) string {
	const count, width = 12, 200
	var lines []string
	for rest := strings.TrimRight(output, "\n"); rest != "" && len(lines) < count; {
		i := strings.LastIndexByte(rest, '\n')
		lines, rest = append(lines, text.Clip(rest[i+1:], width)), rest[:max(i, 0)]
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}
