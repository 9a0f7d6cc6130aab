// Package exit is the default gate type: a command passes if it exits with 0.
package exit

import (
	"context"
	"errors"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/sdk"
)

// Gate returns the gate type.
func Gate() sdk.Handler {
	return sdk.Gate("exit", "The command exits with 0", judge).With(sdk.Traits{NeedsRun: true})
}

func judge(_ context.Context, req *sdk.Request, _ struct{}) (sdk.Result, error) {
	switch {
	case req.Run == nil:
		return sdk.Result{}, errors.New("there is no command to judge; set the gate's `run`")
	case req.Run.ExitCode == 0:
		return sdk.Pass("exit code 0"), nil
	}
	return excerpt.Failure(req.Run), nil
}
