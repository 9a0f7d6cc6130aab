package preflight

import (
	"context"
	"runtime"

	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/sdk"
)

// gather returns the facts, less git's if it also returns an error.
func gather(ctx context.Context, in Input) (sdk.Facts, error) {
	facts := sdk.Facts{
		Platform:  sdk.Platform{OS: runtime.GOOS, Arch: runtime.GOARCH},
		Session:   in.Session,
		Resources: in.Contract.Resources,
		Machine: &sdk.Machine{
			Missing:   missingPrograms(in.Contract, in.Items),
			Resources: probeResources(ctx, in.Contract, in.Others),
		},
	}
	if in.Agent.Name != "" {
		facts.Agent = &in.Agent
	}
	for _, other := range in.Others {
		facts.Machine.Goals = append(facts.Machine.Goals, sdk.OtherGoal{ID: other.ID, Here: other.Project == in.Contract.Project})
	}
	project, err := checkout.Find(in.Contract.Project)
	if err == nil {
		facts.Git, err = project.Git(ctx, in.Runner.Env)
	}
	return facts, err
}
