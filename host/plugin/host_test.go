package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

var bothRuntimes = []goal.Runtime{goal.WASM, goal.Process}

func TestNoAnswerIsAnError(t *testing.T) {
	for _, runtime := range bothRuntimes {
		h := open(t, options(t, rogue(t, runtime)))
		for name, want := range map[string]string{
			"exit":    "it ended without an answer",
			"panic":   "the plugin panicked: out of cheese",
			"flood":   "over the limit of 4 MiB",
			"unknown": `0 handlers fit op "gate" and name "unknown"`,
		} {
			t.Run(string(runtime)+"/"+name, func(t *testing.T) {
				_, err := h.Call(t.Context(), "p/"+name, gateRequest(nil))
				wantError(t, err, want)
			})
		}
	}
}

func TestStrayPrintLeavesTheAnswerWhole(t *testing.T) {
	for _, runtime := range bothRuntimes {
		if got := summary(t, open(t, options(t, rogue(t, runtime))), "p/chatter", nil); got != "fine" {
			t.Errorf("%s answered %q", runtime, got)
		}
	}
}

func TestOnlyGrantedVariablesArrive(t *testing.T) {
	t.Setenv("AMBIENT", "hunter2")
	for _, runtime := range bothRuntimes {
		p := rogue(t, runtime)
		p.Env = []string{"GRANTED", "UNSET"}
		got := summary(t, open(t, options(t, p)), "p/env", nil)
		if !strings.Contains(got, "GRANTED=yes") || strings.Contains(got, "hunter2") || runtime == goal.WASM && got != "[GRANTED=yes]" {
			t.Errorf("%s sees %s", runtime, got)
		}
	}
}

func TestLinkedHandlerCannotCrashOrHoldTheHost(t *testing.T) {
	h := open(t, Options{Root: t.TempDir(), Linked: sdk.Module{
		sdk.Gate("panic", "", func(context.Context, *sdk.Request, struct{}) (sdk.Result, error) { panic("oops") }),
		sdk.Gate("mute", "", func(context.Context, *sdk.Request, struct{}) (sdk.Result, error) { return sdk.Result{}, nil }),
		sdk.Gate("deaf", "", func(context.Context, *sdk.Request, struct{}) (sdk.Result, error) {
			<-t.Context().Done()
			return sdk.Pass("late"), nil
		}),
	}})
	_, err := h.Call(t.Context(), "panic", gateRequest(nil))
	wantError(t, err, "panicked: oops")
	_, err = h.Call(t.Context(), "mute", gateRequest(nil))
	wantError(t, err, `its status "" is unknown`)
	_, err = h.Call(soon(t), "deaf", gateRequest(nil))
	wantError(t, err, "no answer in time")
}

func soon(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func TestServedHandlerGetsAProcessAndTheWholeEnvironment(t *testing.T) {
	opts := options(t, goal.Plugin{})
	opts.Served = sdk.Module{servedHandler}
	got := summary(t, open(t, opts), "own", nil)
	if !strings.HasSuffix(got, " hunter2") || got == fmt.Sprint(os.Getpid(), " hunter2") {
		t.Errorf("got %q, want another process's id and the secret", got)
	}
}

func TestDescribe(t *testing.T) {
	opts := options(t, goPlugin(t, "../../examples/plugins/licence-headers", goal.WASM))
	opts.Plugins["several"], opts.Plugins["own"] = rogue(t, goal.WASM), rogue(t, goal.WASM)
	needsRun := servedHandler.With(sdk.Traits{NeedsRun: true})
	needsRun.Name = "command"
	opts.Linked = sdk.Module{servedHandler, needsRun}
	h := open(t, opts)
	const valid = `{"header":"SPDX","extensions":[".go"]}`
	for _, c := range []struct {
		op              sdk.Op
		typ, with, want string
	}{
		{sdk.OpGate, "p", valid, ""},
		{sdk.OpGate, "p/licence-headers", valid, ""},
		{sdk.OpPreflight, "p", valid, ""},
		{sdk.OpPolicy, "p", valid, "with one of: licence-headers (gate)"},
		{sdk.OpGate, "p", `{}`, "header or extensions is missing"},
		{sdk.OpGate, "p", `{"heder":"SPDX"}`, `"heder"`},
		{sdk.OpGate, "several", ``, "write the type as PLUGIN/NAME"},
		{sdk.OpGate, "nope/x", ``, "declare [plugins.nope]"},
		{sdk.OpGate, "own", ``, "rename [plugins.own]"},
		{sdk.OpGate, "command", ``, "add `run`"},
	} {
		_, err := h.Describe(t.Context(), c.op, goal.Gate{Name: "g", Type: c.typ, With: json.RawMessage(c.with)})
		if c.want == "" {
			must(t, err)
		} else {
			wantError(t, err, c.want)
		}
	}
}

func TestDryRunWritesNothingAndStartsNoProgram(t *testing.T) {
	opts := options(t, saying(t, `{"status":"pass","summary":"fine"}`))
	opts.Dirs.State, opts.DryRun, opts.Served = t.TempDir(), true, sdk.Module{servedHandler}
	opts.Plugins["native"] = goal.Plugin{Runtime: goal.Process, Source: "/bin/false"}
	h := open(t, opts)
	if got := summary(t, h, "p", nil); got != "fine" {
		t.Errorf("the WASM module answered %q", got)
	}
	for _, typ := range []string{"native", "own"} {
		_, err := h.Describe(t.Context(), sdk.OpGate, goal.Gate{Type: typ})
		must(t, err)
		_, err = h.Call(t.Context(), typ, gateRequest(nil))
		wantError(t, err, ErrDryRun.Error())
	}
	if entries, _ := os.ReadDir(opts.Dirs.State); len(entries) > 0 {
		t.Errorf("the state folder holds %v", entries)
	}
}
