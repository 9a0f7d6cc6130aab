// Package sdktest runs a plugin's handler in a test, with no host:
//
//	func TestNeedsAReadme(t *testing.T) {
//		sdktest.Run(t, gate, sdktest.Case{}).Want(sdk.StatusFail, "README.md")
//		sdktest.Run(t, gate, sdktest.Case{Files: sdktest.Files{"README.md": "Hi"}}).Want(sdk.StatusPass)
//	}
package sdktest

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goalhost/goalhost/sdk"
)

// Files is a project: slash-separated paths and their contents.
type Files map[string]string

// Case is what the host would send. The zero Case is an empty project with no config.
type Case struct {
	Files Files
	// With is the `with` table: the handler's config type, or a map.
	With  any
	Goal  sdk.Goal
	Facts sdk.Facts
	// Run is the outcome of the gate's command.
	Run *sdk.Run
	// State is an earlier answer's State.
	State    json.RawMessage
	Accepted []string
	// Input is the stop, for a policy.
	Input sdk.PolicyInput
}

// Answer is a handler's response, with assertions on it.
type Answer struct {
	sdk.Response
	t testing.TB
}

// Run puts the case to h. Request and response pass through JSON, as they do on the wire.
func Run(t testing.TB, h sdk.Handler, c Case) Answer {
	t.Helper()
	req := sdk.Request{
		Protocol: sdk.Protocol, Op: h.Op, Name: h.Name, Root: "/project", Config: encode(t, c.With),
		Goal: c.Goal, Facts: c.Facts, Run: c.Run, State: c.State, Accepted: c.Accepted,
	}
	if h.Op == sdk.OpPolicy {
		req.Input = &c.Input
	}
	req = overTheWire(t, req)
	project := fstest.MapFS{}
	for path, content := range c.Files {
		project[path] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
	}
	req.Project = project
	return Answer{overTheWire(t, sdk.Module{h}.Answer(t.Context(), &req)), t}
}

// Want fails the test unless the answer has the status, and each of texts in its summary, detail or fix.
func (a Answer) Want(status sdk.Status, texts ...string) {
	a.t.Helper()
	a.want(a.Error == "" && a.Status == status, string(status), []string{a.Summary, a.Detail, a.Fix}, texts)
}

// WantKeepGoing fails the test unless a policy holds the goal, with each of texts among its reasons.
func (a Answer) WantKeepGoing(texts ...string) {
	a.t.Helper()
	a.want(len(a.KeepGoing) > 0, "keep_going", a.KeepGoing, texts)
}

// WantNoObjection fails the test unless a policy leaves the decision to the gates.
func (a Answer) WantNoObjection() {
	a.t.Helper()
	a.want(a.Error == "" && len(a.KeepGoing)+len(a.Warn)+len(a.End) == 0, "no objection", nil, nil)
}

// WantError fails the test unless the handler could not answer, with each of texts in its error.
func (a Answer) WantError(texts ...string) {
	a.t.Helper()
	a.want(a.Error != "", "an error", []string{a.Error}, texts)
}

func (a Answer) want(ok bool, what string, said, texts []string) {
	a.t.Helper()
	if !ok {
		a.t.Errorf("want %s, got %s", what, encode(a.t, a.Response))
		return
	}
	for _, text := range texts {
		if !strings.Contains(strings.Join(said, "\n"), text) {
			a.t.Errorf("want %s with %q, got %s", what, text, encode(a.t, a.Response))
		}
	}
}

func encode(t testing.TB, v any) []byte {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func overTheWire[T any](t testing.TB, v T) (received T) {
	t.Helper()
	if err := json.Unmarshal(encode(t, v), &received); err != nil {
		t.Fatal(err)
	}
	return received
}
