// Package plugin runs gate types, preflight checks and policy modules behind one
// call, whether they are linked in, WASM modules or go-plugin processes.
package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// defaultTimeout bounds a call whose context has no deadline.
const defaultTimeout = 30 * time.Second

// ErrDryRun is the answer of a native plugin that a dry run leaves unstarted.
var ErrDryRun = errors.New("a dry run starts no native plugin; leave out --dry-run to run it")

// Options are what a [Host] works with.
type Options struct {
	Dirs env.Dirs
	Env  env.Env
	// Root is the checkout that plugins see.
	Root string
	// Plugins are the user's, as [Pin] returned them. A WASM module that is not pinned is read from its source.
	Plugins map[string]goal.Plugin
	// Linked handlers run in this process.
	Linked sdk.Module
	// Served handlers run in a process of this executable, with the whole of Env.
	Served sdk.Module
	// DryRun writes nothing and starts no native plugin.
	DryRun bool
}

// Host answers requests from plugins. It is safe for concurrent use.
type Host struct {
	// Trace, if set before the first call, is shown each request as it was sent, with its answer.
	Trace func(sdk.Request, sdk.Response)
	// Log, if set likewise, is shown the start of what a plugin wrote to stderr.
	Log func(stderr string)

	opts Options
	// modules holds, by plugin name, the function that loads a WASM module once.
	modules sync.Map
	// hashed holds, by program, the function that hashes it ahead of its next launch.
	hashed sync.Map
	// ending counts the native plugins that are killed and not yet cleared up.
	ending sync.WaitGroup
	// open is done once the host is closed.
	open  context.Context
	close context.CancelFunc
}

// NewHost returns a host that costs nothing until a plugin is called.
func NewHost(opts Options) *Host {
	h := &Host{opts: opts}
	h.open, h.close = context.WithCancel(context.Background())
	return h
}

// Close releases the modules that were loaded, and returns once no plugin's process is left.
func (h *Host) Close() {
	h.close()
	h.ending.Wait()
}

// Preload starts loading the WASM modules of the given gates, and hashing their
// native plugins, so that this overlaps with whatever comes before their turn.
func (h *Host) Preload(gates ...[]goal.Gate) {
	for name, p := range Used(h.opts.Plugins, gates...) {
		if p.Runtime == goal.WASM {
			go h.module(name, p) //nolint:errcheck // The call that needs it gets the same error.
		} else {
			h.hashAhead(p)
		}
	}
}

// Call puts req to the handler of a type, having set its protocol, name and root.
// An error means that the plugin gave no valid answer in time: neither a pass nor a fail.
func (h *Host) Call(ctx context.Context, typ string, req sdk.Request) (sdk.Response, error) {
	t, err := h.resolve(req.Op, typ)
	if err != nil {
		return sdk.Response{}, err
	}
	req = t.address(req)
	resp, err := h.ask(ctx, t, req)
	if h.Trace != nil {
		h.Trace(req, resp)
	}
	return resp, err
}

func (h *Host) ask(ctx context.Context, t target, req sdk.Request) (sdk.Response, error) {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultTimeout)
		defer cancel()
	}
	resp, err := t.answer(ctx, req)
	if ctx.Err() != nil {
		return sdk.Response{}, fmt.Errorf("plugin %s gave no answer in time (%w); make it faster, or raise its `timeout`", t.plugin, ctx.Err())
	}
	if err == nil {
		resp, err = checkReply(req.Op, resp)
	}
	if err != nil {
		return sdk.Response{}, fmt.Errorf("plugin %s: %w", t.plugin, err)
	}
	return resp, nil
}

// exchange sends req to a plugin outside this process, and reads its answer.
func (h *Host) exchange(req sdk.Request, send func(request []byte, stderr *head) ([]byte, error)) (sdk.Response, error) {
	request, err := json.Marshal(req)
	if err != nil {
		return sdk.Response{}, err
	}
	stderr := &head{limit: maxLog}
	reply, err := send(request, stderr)
	if log := stderr.bytes(); h.Log != nil && len(log) > 0 {
		h.Log(string(log))
	}
	if err != nil {
		return sdk.Response{}, err
	}
	return parseReply(req.Op, reply)
}

// variables returns those of the named environment variables that are set. A dry run grants none.
func (h *Host) variables(names []string) (entries []string) {
	for _, name := range names {
		if value := h.opts.Env.Get(name); value != "" && !h.opts.DryRun {
			entries = append(entries, name+"="+value)
		}
	}
	return entries
}
