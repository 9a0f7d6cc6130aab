// Package judge is the gate for conditions that have no exit code. A separate
// model reads the checkout, with no means to change it, and gives a verdict.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/sdk"
)

// Gate returns the gate type "judge".
func Gate() sdk.Handler {
	return sdk.Gate("judge", "A separate model reads the checkout, and says whether a condition holds", judge).
		With(sdk.Traits{Final: true, Judged: true})
}

// provider puts a question to a model, and returns its answer as JSON.
type provider func(ctx context.Context, req *sdk.Request, c Config, question string) (string, error)

func judge(ctx context.Context, req *sdk.Request, c Config) (sdk.Result, error) {
	name := c.provider()
	if name == "" && req.Facts.Agent != nil {
		name = req.Facts.Agent.Name
	}
	ask, err := providerNamed(name)
	if err != nil {
		return sdk.Result{}, err
	}
	condition := cmp.Or(strings.TrimSpace(c.Condition), req.Goal.Objective)
	answer, err := ask(ctx, req, c, question(req, condition))
	if err != nil {
		return sdk.Result{}, err
	}
	v, err := parseVerdict(answer)
	if err != nil {
		return sdk.Result{}, err
	}
	return v.result(), nil
}

func providerNamed(name string) (provider, error) {
	switch name {
	case "claude":
		return askClaude, nil
	case "codex":
		return askCodex, nil
	case "openai":
		return askEndpoint, nil
	case "":
		return nil, fmt.Errorf("the judge has no provider; %s", chooseProvider)
	}
	return nil, fmt.Errorf("%q cannot be the judge; %s", name, chooseProvider)
}
