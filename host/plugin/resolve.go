package plugin

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/projectfs"
)

// answerFunc is a plugin in one of the runtimes. Its answer is not yet checked.
type answerFunc func(context.Context, sdk.Request) (sdk.Response, error)

// target is what a type names.
type target struct {
	plugin, handler string
	// root is where the plugin finds the project.
	root   string
	answer answerFunc
}

func (t target) address(req sdk.Request) sdk.Request {
	req.Protocol, req.Name, req.Root = sdk.Protocol, t.handler, t.root
	return req
}

// resolve reads a type as PLUGIN, PLUGIN/NAME or the name of a first-party handler.
func (h *Host) resolve(op sdk.Op, typ string) (target, error) {
	name, handler, _ := strings.Cut(typ, "/")
	p, declared := h.opts.Plugins[name]
	builtIn, isBuiltIn := h.firstParty(op, typ)
	switch {
	case declared && isBuiltIn:
		return target{}, fmt.Errorf("plugin %s has the name of a built-in type; rename [plugins.%s]", name, name)
	case isBuiltIn:
		return builtIn, nil
	case declared && p.Runtime == goal.WASM:
		return target{name, handler, guestRoot, h.wasm(name, p)}, nil
	case declared:
		return target{name, handler, h.opts.Root, h.process(p)}, nil
	}
	return target{}, fmt.Errorf("unknown type %q; declare [plugins.%s], or use one of: %s", typ, name, strings.Join(h.types(op), ", "))
}

func (h *Host) firstParty(op sdk.Op, typ string) (target, bool) {
	handlers := slices.Concat(h.opts.Linked, h.opts.Served)
	i, err := sdk.Pick(handlers.Descriptions(), op, typ)
	if err != nil || typ == "" {
		return target{}, false
	}
	if i >= len(h.opts.Linked) {
		return target{typ, typ, h.opts.Root, h.served(handlers[i])}, true
	}
	return target{typ, typ, h.opts.Root, linked(handlers[i])}, true
}

func (h *Host) types(op sdk.Op) []string {
	var names []string
	for _, handler := range slices.Concat(h.opts.Linked, h.opts.Served) {
		if handler.Op == op || op == sdk.OpDescribe {
			names = append(names, handler.Name)
		}
	}
	return append(names, slices.Sorted(maps.Keys(h.opts.Plugins))...)
}

// linked runs a handler in this process.
func linked(handler sdk.Handler) answerFunc {
	return detached(func(ctx context.Context, req sdk.Request) (sdk.Response, error) {
		return projectfs.Answer(ctx, sdk.Module{handler}, req), nil
	})
}

// detached returns on time even from work that does not watch its context.
func detached(answer answerFunc) answerFunc {
	type outcome struct {
		resp sdk.Response
		err  error
	}
	return func(ctx context.Context, req sdk.Request) (sdk.Response, error) {
		done := make(chan outcome, 1)
		go func() {
			resp, err := answer(ctx, req)
			done <- outcome{resp, err}
		}()
		select {
		case o := <-done:
			return o.resp, o.err
		case <-ctx.Done():
			return sdk.Response{}, ctx.Err()
		}
	}
}

// Used returns those of plugins that a gate, check or policy module names.
func Used(plugins map[string]goal.Plugin, users ...[]goal.Gate) map[string]goal.Plugin {
	used := map[string]goal.Plugin{}
	for _, g := range slices.Concat(users...) {
		name, _, _ := strings.Cut(g.Type, "/")
		if p, ok := plugins[name]; ok {
			used[name] = p
		}
	}
	return used
}
