package projectfs

import (
	"context"
	"fmt"

	"github.com/goalhost/goalhost/sdk"
)

// Answer has m serve req, with the project at req.Root open as req.Project.
func Answer(ctx context.Context, m sdk.Module, req sdk.Request) sdk.Response {
	if req.Op != sdk.OpDescribe {
		project, err := Open(req.Root)
		if err != nil {
			return sdk.Response{Error: fmt.Sprintf("cannot read the project: %v; put the folder back", err)}
		}
		defer project.Close()
		req.Project = project
	}
	return m.Answer(ctx, &req)
}
