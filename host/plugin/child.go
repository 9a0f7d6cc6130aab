package plugin

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin/runner"

	"github.com/goalhost/goalhost/host/proc"
)

// child is a go-plugin runner whose process, with all that it starts, dies with
// its context and with goalhost. go-plugin's own hands over the host's stdin,
// and kills only the one process.
type child struct {
	ctx            context.Context
	cmd            *exec.Cmd
	group          *proc.Group
	stdout, stderr io.ReadCloser
	socketDir      string
	wait           func() error
	unwatch        func() bool
}

func newChild(ctx context.Context, cmd *exec.Cmd) (*child, error) {
	group, err := proc.NewGroup()
	if err != nil {
		return nil, err
	}
	return &child{ctx: ctx, cmd: cmd, group: group, wait: sync.OnceValue(cmd.Wait)}, nil
}

// adopt is go-plugin's RunnerFunc. Of the command that go-plugin drafts, only the handshake's variables count.
func (c *child) adopt(_ hclog.Logger, draft *exec.Cmd, socketDir string) (runner.Runner, error) {
	c.cmd.Env, c.socketDir = slices.Concat(c.cmd.Env, draft.Env), socketDir
	var errOut, errErr error
	c.stdout, errOut = c.cmd.StdoutPipe()
	c.stderr, errErr = c.cmd.StderrPipe()
	return c, cmp.Or(errOut, errErr)
}

func (c *child) Start(context.Context) error {
	if err := c.group.Start(c.cmd); err != nil {
		return err
	}
	c.unwatch = context.AfterFunc(c.ctx, func() { _ = c.Kill(c.ctx) })
	return nil
}

// Kill ends a plugin that gave no answer.
func (c *child) Kill(context.Context) error {
	c.group.Stop(0)
	// Waiting closes the pipes, which a daemon may hold; first let the last words be read.
	time.AfterFunc(100*time.Millisecond, func() { _ = c.wait() })
	return nil
}

// release kills the plugin however it fared, and clears up after it while the caller goes on.
func (c *child) release(ending *sync.WaitGroup) {
	if c.cmd.Process != nil {
		c.unwatch()
		_ = c.cmd.Process.Kill()
	}
	ending.Go(func() {
		// A group whose command is reaped is much quicker to stop.
		_ = c.wait()
		c.group.Stop(0)
		_ = os.RemoveAll(c.socketDir)
	})
}

func (c *child) Wait(context.Context) error      { return c.wait() }
func (c *child) Stdout() io.ReadCloser           { return c.stdout }
func (c *child) Stderr() io.ReadCloser           { return c.stderr }
func (c *child) Name() string                    { return c.cmd.Path }
func (c *child) ID() string                      { return c.cmd.Path }
func (c *child) Diagnose(context.Context) string { return "" }

func (c *child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
