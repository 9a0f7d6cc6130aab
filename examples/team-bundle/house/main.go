// Command house is the WASM module of the example bundle: a preflight check and a gate.
package main

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() {
	serve.Main(
		sdk.Check("branch", "the work is not on a protected branch", checkBranch),
		sdk.Gate("todos", "each TODO in a changed file names its ticket", judgeTodos),
	)
}

type branchConfig struct {
	Protected []string `json:"protected"`
}

func checkBranch(_ context.Context, req *sdk.Request, c branchConfig) (sdk.Result, error) {
	if git := req.Facts.Git; git != nil && slices.Contains(c.Protected, git.Branch) {
		return sdk.Fail("%s is a protected branch", git.Branch).WithFix("Run `git switch -c NAME`, then arm again."), nil
	}
	return sdk.Pass("the branch is not protected"), nil
}

type todosConfig struct {
	Tracker string `json:"tracker"`
}

func judgeTodos(_ context.Context, req *sdk.Request, c todosConfig) (sdk.Result, error) {
	var loose []string
	for _, change := range req.Facts.Changes {
		// A deleted file or a submodule has no lines.
		if info, err := fs.Stat(req.Project, change.Path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		content, err := fs.ReadFile(req.Project, change.Path)
		if err != nil {
			return sdk.Result{}, err
		}
		for i, line := range strings.Split(string(content), "\n") {
			if strings.Contains(line, "TODO") && !strings.Contains(line, "TODO("+c.Tracker+"-") {
				loose = append(loose, fmt.Sprintf("%s:%d: %s", change.Path, i+1, strings.TrimSpace(line)))
			}
		}
	}
	if len(loose) == 0 {
		return sdk.Pass("each TODO names its ticket"), nil
	}
	return sdk.Fail("TODOs without a ticket: %d", len(loose)).
		WithDetail(strings.Join(loose, "\n")).
		WithMeasure(float64(len(loose))).
		WithFix("Do the work, or write TODO(" + c.Tracker + "-NUMBER)."), nil
}
