package plugin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/hashicorp/go-hclog"
	hcplugin "github.com/hashicorp/go-plugin"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/goplugin"
)

// handshakeTimeout is how long a process has to say where it listens.
const handshakeTimeout = 5 * time.Second

var errNoHandshake = errors.New("no go-plugin handshake")

// process runs a user's native plugin, once for each request.
func (h *Host) process(p goal.Plugin) answerFunc {
	// What any program needs to find its tools and folders; none of it is a secret.
	basics := []string{"PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "TZ", "SYSTEMROOT", "USERPROFILE", "TEMP", "TMP", "PATHEXT", "COMSPEC"}
	return func(ctx context.Context, req sdk.Request) (sdk.Response, error) {
		if h.opts.DryRun {
			return sdk.Response{}, ErrDryRun
		}
		program := pinnedPath(h.opts.Dirs, p)
		if err := h.verifyForLaunch(program, p.Digest); err != nil {
			return sdk.Response{}, err
		}
		return h.launch(ctx, req, h.variables(slices.Concat(basics, p.Env)), program)
	}
}

// served runs a first-party handler in a process of this executable. It is
// goalhost's own code, so it gets the whole environment and needs no consent.
func (h *Host) served(handler sdk.Handler) answerFunc {
	return func(ctx context.Context, req sdk.Request) (sdk.Response, error) {
		switch {
		case req.Op == sdk.OpDescribe:
			return linked(handler)(ctx, req)
		case h.opts.DryRun:
			return sdk.Response{}, ErrDryRun
		}
		self, err := os.Executable()
		if err != nil {
			return sdk.Response{}, err
		}
		return h.launch(ctx, req, h.opts.Env, self, "plugin", "serve", handler.Name)
	}
}

func (h *Host) launch(ctx context.Context, req sdk.Request, environ []string, program string, args ...string) (sdk.Response, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = req.Root, environ
	return h.exchange(req, func(request []byte, stderr *head) ([]byte, error) { return h.converse(ctx, cmd, request, stderr) })
}

// converse starts cmd, puts one request to it, and leaves none of its processes behind.
func (h *Host) converse(ctx context.Context, cmd *exec.Cmd, request []byte, stderr *head) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	child, err := newChild(ctx, cmd)
	if err != nil {
		return nil, err
	}
	defer child.release(&h.ending)
	client := hcplugin.NewClient(&hcplugin.ClientConfig{
		HandshakeConfig:  goplugin.Handshake(),
		Plugins:          goplugin.Plugins(),
		RunnerFunc:       child.adopt,
		SkipHostEnv:      true,
		StartTimeout:     handshakeTimeout,
		Logger:           hclog.NewNullLogger(),
		Stderr:           stderr,
		SyncStderr:       stderr,
		SyncStdout:       stderr,
		UnixSocketConfig: &hcplugin.UnixSocketConfig{TempDir: socketParent()},
		// On Windows the plugin listens on a TCP port, which other users can reach.
		AutoMTLS: runtime.GOOS == "windows",
	})
	response, err := call(client, request)
	if err == nil {
		return response, nil
	}
	cancel()
	client.Kill() // Returns once the plugin's stderr is read.
	if errors.Is(err, errNoHandshake) {
		return nil, fmt.Errorf("%w, or if it is a plain script make it a gate's `run`", crashed(err, stderr))
	}
	return nil, crashed(err, stderr)
}

func call(client *hcplugin.Client, request []byte) ([]byte, error) {
	conn, err := client.Client()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoHandshake, err)
	}
	return goplugin.Call(conn, request)
}

// socketParent keeps a socket's path within the 104 bytes that every Unix allows.
func socketParent() string {
	if runtime.GOOS != "windows" && len(os.TempDir()) > 60 {
		return "/tmp"
	}
	return os.TempDir()
}
