package sdk

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
)

// Module is a plugin: the handlers that it offers.
type Module []Handler

// Handler is one gate type, check or policy. Make one with [Gate], [Check] or [Policy].
type Handler struct {
	Description
	// bind decodes a config and returns the handler ready to answer with it.
	bind func(config json.RawMessage) (answerFunc, error)
}

type answerFunc func(context.Context, *Request) (Response, error)

// Gate makes a gate type whose `with` table decodes into C. Unknown keys are
// refused at arming, and so is a config whose Validate method, if C has one, fails.
func Gate[C any](name, summary string, judge func(context.Context, *Request, C) (Result, error)) Handler {
	return handler(Description{Name: name, Op: OpGate, Summary: summary}, judge, resultResponse)
}

// Check makes a preflight check. Its config is handled as for [Gate].
func Check[C any](name, summary string, check func(context.Context, *Request, C) (Result, error)) Handler {
	return handler(Description{Name: name, Op: OpPreflight, Summary: summary}, check, resultResponse)
}

// Policy makes a stop policy. Its config is handled as for [Gate].
func Policy[C any](name, summary string, decide func(context.Context, *Request, C) (Verdict, error)) Handler {
	return handler(Description{Name: name, Op: OpPolicy, Summary: summary}, decide,
		func(v Verdict) Response { return Response{Verdict: v} })
}

// With returns h with the given traits.
func (h Handler) With(traits Traits) Handler { h.Traits = traits; return h }

func resultResponse(r Result) Response { return Response{Result: r} }

func handler[C, A any](d Description, fn func(context.Context, *Request, C) (A, error), wrap func(A) Response) Handler {
	return Handler{Description: d, bind: func(raw json.RawMessage) (answerFunc, error) {
		config, err := decodeConfig[C](raw)
		if err != nil {
			return nil, fmt.Errorf("bad `with` table: %w", err)
		}
		return func(ctx context.Context, req *Request) (Response, error) {
			answer, err := fn(ctx, req, config)
			return wrap(answer), err
		}, nil
	}}
}

// Answer serves one request. Describing without a name lists the handlers;
// with a name it also checks that handler's config. A handler's panic is an error.
func (m Module) Answer(ctx context.Context, req *Request) (resp Response) {
	defer func() {
		if cause := recover(); cause != nil {
			resp = Response{Error: fmt.Sprintf("the plugin panicked: %v; report this to its author", cause)}
		}
	}()
	resp, err := m.answer(ctx, req)
	if err != nil {
		return Response{Error: err.Error()}
	}
	return resp
}

func (m Module) answer(ctx context.Context, req *Request) (Response, error) {
	if req.Protocol != Protocol {
		return Response{}, fmt.Errorf("the host speaks protocol %d and this plugin %d; rebuild the plugin", req.Protocol, Protocol)
	}
	if req.Op == OpDescribe && req.Name == "" {
		return Response{Handlers: m.Descriptions()}, nil
	}
	i, err := Pick(m.Descriptions(), req.Op, req.Name)
	if err != nil {
		return Response{}, err
	}
	answer, err := m[i].bind(req.Config)
	if err != nil {
		return Response{}, err
	}
	if req.Op == OpDescribe {
		return Response{Handlers: []Description{m[i].Description}}, nil
	}
	return answer(ctx, req)
}

// Descriptions describes the module's handlers, in order.
func (m Module) Descriptions() []Description {
	descriptions := make([]Description, len(m))
	for i, h := range m {
		descriptions[i] = h.Description
	}
	return descriptions
}

// Pick returns the index of the one handler that serves op under name; an empty
// name fits any. Where no check fits, a gate type may serve as one.
func Pick(handlers []Description, op Op, name string) (int, error) {
	fitting := fit(handlers, op, name)
	if len(fitting) == 0 && op == OpPreflight {
		fitting = fit(handlers, OpGate, name)
	}
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	var offered []string
	for _, h := range handlers {
		offered = append(offered, fmt.Sprintf("%s (%s)", h.Name, h.Op))
	}
	return 0, fmt.Errorf("%d handlers fit op %q and name %q; write the type as PLUGIN/NAME, with one of: %s",
		len(fitting), op, name, strings.Join(offered, ", "))
}

func fit(handlers []Description, op Op, name string) (indexes []int) {
	for i, h := range handlers {
		if (op == OpDescribe || h.Op == op) && (name == "" || h.Name == name) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
