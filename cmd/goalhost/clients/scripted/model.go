// Package scripted is a model that follows a script. It speaks the wire formats
// of Claude Code (Anthropic messages), Codex (OpenAI responses), Copilot (chat
// completions) and Gemini, and records what it was asked.
package scripted

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Step is one answer of the model.
type Step struct {
	// Text ends the turn, unless there is a Command or a Tool.
	Text string
	// Command is run by the client's shell tool.
	Command string
	// Tool is called with Input, under the name that the client knows.
	Tool  string
	Input map[string]any
	// Status makes the answer an HTTP error, whose message is Text.
	Status int
	// Tokens is the size of the context to report. A full context makes the client compact it.
	Tokens int
	// Hang withholds the answer until the client gives up.
	Hang bool
	// Choose gives the answer once the request has arrived. It may keep the client waiting.
	Choose func(Request) Step
}

// Say ends the turn with a reply.
func Say(text string) Step { return Step{Text: text} }

// Run calls the client's shell tool.
func Run(command string) Step { return Step{Command: command} }

// Call calls any of the client's tools.
func Call(tool string, input map[string]any) Step { return Step{Tool: tool, Input: input} }

// Fail answers with an HTTP error.
func Fail(status int, message string) Step { return Step{Status: status, Text: message} }

// Model is an http.Handler. Each request that offers tools takes the next
// step; when there is none left the model says "Done.". A request without
// tools is a client's side call, and is neither scripted nor recorded.
type Model struct {
	mu       sync.Mutex
	steps    []Step
	requests []Request
}

// Script replaces the steps still to come.
func (m *Model) Script(steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.steps = steps
}

// Requests returns what the model has been asked so far.
func (m *Model) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Heard reports whether any request held text.
func (m *Model) Heard(text string) bool {
	return slices.ContainsFunc(m.Requests(), func(r Request) bool { return r.Contains(text) })
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	format, known := formatOf(r.URL.Path)
	if err != nil || !known {
		http.NotFound(w, r)
		return
	}
	step, id := m.next(Request(body))
	if step.Choose != nil {
		step = step.Choose(Request(body))
	}
	switch {
	case step.Hang:
		<-r.Context().Done()
	case step.Status != 0:
		writeError(w, step)
	default:
		format(w, step, id)
	}
}

// next returns the step that answers a request, and an id for that answer.
func (m *Model) next(request Request) (Step, string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(request.Get("tools").Array()) == 0 {
		return Say("{}"), "side"
	}
	m.requests = append(m.requests, request)
	step := Say("Done.")
	if len(m.steps) > 0 {
		step, m.steps = m.steps[0], m.steps[1:]
	}
	return step, fmt.Sprint(len(m.requests))
}

// Request is the JSON body of a request.
type Request string

// Get returns the value at a gjson path.
func (r Request) Get(path string) gjson.Result { return gjson.Get(string(r), path) }

// Contains reports whether the conversation holds text.
func (r Request) Contains(text string) bool { return strings.Contains(r.Text(), text) }

// Text returns every string of the conversation, decoded and in order, without the tools' descriptions.
func (r Request) Text() string {
	var all strings.Builder
	var collect func(_, value gjson.Result) bool
	collect = func(_, value gjson.Result) bool {
		switch value.Type {
		case gjson.String:
			all.WriteString(value.Str + "\n")
		case gjson.JSON:
			value.ForEach(collect)
		}
		return true
	}
	r.Get("[messages,input,contents]").ForEach(collect)
	return all.String()
}
