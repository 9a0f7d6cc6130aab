package engine

import (
	"context"
	"runtime"
	"time"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/gate"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/sdk"
)

// gateEnv is the caller's environment with the PATH of arming: a hook's own may lack the user's tools.
func (e *Engine) gateEnv(c goal.Contract) env.Env {
	if c.Path == "" {
		return e.Env
	}
	return e.Env.With("PATH", c.Path)
}

// Plugins returns a host for a contract's plugins. The caller closes it.
func (e *Engine) Plugins(c goal.Contract, root string, dryRun bool) *plugin.Host {
	return plugin.NewHost(plugin.Options{
		Dirs: e.Dirs, Env: e.gateEnv(c), Root: root, Plugins: c.Plugins, Linked: e.Linked, Served: e.Served, DryRun: dryRun,
	})
}

func (e *Engine) runner(c goal.Contract, plugins *plugin.Host, root, logs string) gate.Runner {
	return gate.Runner{
		Plugins: plugins, Op: sdk.OpGate, Root: root, LogDir: logs, Shell: c.Shell, Env: e.gateEnv(c), Keys: c.Keys,
		Concurrency: c.Concurrency, Timeout: time.Duration(c.Limits.Timeout),
		Request: func(goal.Gate) (sdk.Request, error) { return sdk.Request{Facts: baseFacts(c)}, nil },
	}
}

// runOnce runs a command outside any evaluation.
func (e *Engine) runOnce(ctx context.Context, c goal.Contract, root, logs string, g goal.Gate) goal.Result {
	plugins := e.Plugins(c, root, false)
	defer plugins.Close()
	runner := e.runner(c, plugins, root, logs)
	return runner.Run(ctx, g)
}

func baseFacts(c goal.Contract) sdk.Facts {
	return sdk.Facts{Platform: sdk.Platform{OS: runtime.GOOS, Arch: runtime.GOARCH}, Resources: c.Resources}
}
