// Package integrity is the gate that stops a goal from being met by weakening
// what checks it.
package integrity

import (
	"context"
	"slices"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/paths"
)

// Gate returns the gate type "integrity".
func Gate() sdk.Handler {
	return sdk.Gate("integrity", "tests, gates' scripts and protected paths are as they were at arming", judge).
		With(sdk.Traits{Guard: true, Contents: true})
}

func judge(_ context.Context, req *sdk.Request, _ struct{}) (sdk.Result, error) {
	result := sdk.Pass("nothing was weakened")
	for _, c := range req.Facts.Changes {
		id := c.Path + ":" + c.Digest
		if paths.Protected(req.Goal.Protect, c.Path) && !paths.Match(req.Goal.Allow, c.Path) && !c.Upstream && !slices.Contains(req.Accepted, id) {
			result.Status, result.Summary = sdk.StatusFail, "a protected path changed"
			result.Findings = append(result.Findings, sdk.Finding{ID: id, Text: c.Path + " is protected"})
		}
	}
	return result, nil
}
