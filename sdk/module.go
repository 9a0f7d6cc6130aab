package sdk

import (
	"bytes"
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

func decodeConfig[C any](raw json.RawMessage) (C, error) {
	var config C
	if len(raw) > 0 {
		dec := json.NewDecoder(bytes.NewReader(raw))
		dec.DisallowUnknownFields()
		if err := dec.Decode(&config); err != nil {
			return config, err
		}
	}
	if v, ok := any(&config).(interface{ Validate() error }); ok {
		return config, v.Validate()
	}
	return config, nil
}

// Answer serves one request. Describing without a name lists the handlers;
// with a name it also checks that handler's config.
func (m Module) Answer(ctx context.Context, req *Request) Response {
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
		var resp Response
		for _, h := range m {
			resp.Handlers = append(resp.Handlers, h.Description)
		}
		return resp, nil
	}
	h, err := m.find(req.Op, req.Name)
	if err != nil {
		return Response{}, err
	}
	answer, err := h.bind(req.Config)
	if err != nil {
		return Response{}, err
	}
	if req.Op == OpDescribe {
		return Response{Handlers: []Description{h.Description}}, nil
	}
	return answer(ctx, req)
}

func (m Module) find(op Op, name string) (Handler, error) {
	var fitting []Handler
	var names []string
	for _, h := range m {
		names = append(names, fmt.Sprintf("%s (%s)", h.Name, h.Op))
		if (op == OpDescribe || h.Op == op) && (name == "" || h.Name == name) {
			fitting = append(fitting, h)
		}
	}
	if len(fitting) != 1 {
		return Handler{}, fmt.Errorf("no single %s is named %q; pick one of: %s", op, name, strings.Join(names, ", "))
	}
	return fitting[0], nil
}
