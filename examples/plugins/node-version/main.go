// Command node-version is a WASM preflight check: the Node on PATH is the one
// that .nvmrc names. A module cannot start programs, so the host runs
// `node --version` and hands it the outcome.
package main

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(check) }

var check = sdk.Check("node-version", "Node is the version that .nvmrc names", inspect).With(sdk.Traits{NeedsRun: true})

func inspect(_ context.Context, req *sdk.Request, _ struct{}) (sdk.Result, error) {
	nvmrc, err := fs.ReadFile(req.Project, ".nvmrc")
	if errors.Is(err, fs.ErrNotExist) {
		return sdk.Warn("there is no .nvmrc").WithFix("Write the project's Node version to .nvmrc."), nil
	}
	if err != nil {
		return sdk.Result{}, err
	}
	want, have := version(string(nvmrc)), version(req.Run.Output)
	switch {
	case want == "" || want[0] < '0' || want[0] > '9':
		return sdk.Warn(".nvmrc names %q, which is no version number", want), nil
	case !strings.HasPrefix(have+".", want+"."):
		return sdk.Fail("Node is %s and .nvmrc names %s", have, want).WithFix("Run `nvm use`, then arm again."), nil
	}
	return sdk.Pass("Node is %s", have), nil
}

func version(text string) string { return strings.TrimLeft(strings.TrimSpace(text), "\ufeffv") }
