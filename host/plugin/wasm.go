package plugin

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/sys"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/projectfs"
)

// wasm runs a user's module in the sandbox.
func (h *Host) wasm(name string, p goal.Plugin) answerFunc {
	return detached(func(ctx context.Context, req sdk.Request) (sdk.Response, error) {
		module, err := h.module(name, p)
		if err != nil {
			return sdk.Response{}, err
		}
		project, err := projectfs.Open(h.opts.Root)
		if err != nil {
			return sdk.Response{}, err
		}
		defer project.Close()
		return h.exchange(req, func(request []byte, stderr *head) ([]byte, error) {
			return module.run(ctx, h.sandbox(name, p, project), request, stderr)
		})
	})
}

// module loads a plugin once, however many handlers it holds.
func (h *Host) module(name string, p goal.Plugin) (*wasmModule, error) {
	load, _ := h.modules.LoadOrStore(name, sync.OnceValues(func() (*wasmModule, error) {
		module, err := h.load(p)
		if err == nil {
			context.AfterFunc(h.open, module.close)
		}
		return module, err
	}))
	return load.(func() (*wasmModule, error))()
}

func (h *Host) load(p goal.Plugin) (*wasmModule, error) {
	if p.Digest == "" {
		code, err := readSource(p)
		if err != nil {
			return nil, err
		}
		return compile(h.open, code)
	}
	code, err := readPinned(h.opts.Dirs, p)
	switch {
	case err != nil:
		return nil, err
	case h.opts.DryRun:
		return compile(h.open, code)
	}
	return compileCached(h.open, code, compiledDir(h.opts.Dirs, p))
}

// sandbox gives a module the project, true clocks and randomness, and what is granted by name.
func (h *Host) sandbox(name string, p goal.Plugin, project *projectfs.FS) wazero.ModuleConfig {
	config := wazero.NewModuleConfig().WithName("").WithArgs(name).WithFSConfig(mount(project)).
		WithSysWalltime().WithSysNanotime().WithRandSource(rand.Reader)
	for _, entry := range h.variables(p.Env) {
		key, value, _ := strings.Cut(entry, "=")
		config = config.WithEnv(key, value)
	}
	return config
}

// run starts an instance with the request on its stdin, and returns its stdout.
func (m *wasmModule) run(ctx context.Context, config wazero.ModuleConfig, request []byte, stderr *head) ([]byte, error) {
	ctx, free, err := reserveMemory(ctx)
	if err != nil {
		return nil, err
	}
	defer free()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stdout := &head{limit: maxReply, overflow: stop}
	instance, err := m.runtime.InstantiateModule(ctx, m.compiled, config.
		WithStdin(bytes.NewReader(request)).WithStdout(stdout).WithStderr(stderr).
		WithNanosleep(func(ns int64) {
			// wazero does not end a real sleep when the context is done.
			select {
			case <-time.After(time.Duration(ns)):
			case <-ctx.Done():
			}
		}))
	if err == nil {
		err = instance.Close(ctx)
	}
	if stdout.overflowed {
		return nil, errReplyTooLong
	}
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		err = fmt.Errorf("exit code %d", exit.ExitCode())
	}
	if err != nil {
		return nil, crashed(err, stderr)
	}
	return stdout.bytes(), nil
}
