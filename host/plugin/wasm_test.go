package plugin

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/projectfs"
)

func TestOneAnswerToEverythingIsAPlugin(t *testing.T) {
	h := open(t, options(t, pinned(t, shared, saying(t, `{"status":"fail","summary":"not yet"}`))))
	for _, op := range []sdk.Op{sdk.OpGate, sdk.OpPreflight, sdk.OpPolicy} {
		_, err := h.Describe(t.Context(), op, goal.Gate{Type: "p"})
		must(t, err)
		resp, err := h.Call(t.Context(), "p", sdk.Request{Op: op})
		must(t, err)
		if resp.Status != sdk.StatusFail || op == sdk.OpPolicy && fmt.Sprint(resp.KeepGoing) != "[not yet]" {
			t.Errorf("%s: got %+v", op, resp)
		}
	}
}

func TestAPassBeforeABadEndIsNoPass(t *testing.T) {
	for end, want := range map[string]string{
		`__builtin_trap();`:                         "unreachable",
		`fputs("no disk", stderr); exit(7);`:        "(exit code 7: no disk)",
		`for (;;) puts("                       ");`: "over the limit of 4 MiB",
	} {
		p := cModule(t, `int main(void) { puts("{\"status\":\"pass\"}"); fflush(stdout); `+end+` }`)
		_, err := open(t, options(t, p)).Call(t.Context(), "p", gateRequest(nil))
		wantError(t, err, want)
	}
}

// A call returns on time whatever the module does, so this runs the instance
// itself: it must end too, or it would hold up the garbage collector.
func TestEndlessModuleIsEnded(t *testing.T) {
	for name, source := range map[string]string{
		"loop":      `int main(void) { for (volatile int i = 0;; i++); }`,
		"sleep":     `int main(void) { for (;;) sleep(3600); }`,
		"log":       `int main(void) { for (;;) fputs("again\n", stderr); }`,
		"recursion": `int f(int n) { return n ? f(n-1) + f(n-1) : 1; } int main(void) { return f(99); }`,
	} {
		t.Run(name, func(t *testing.T) {
			p := cModule(t, source)
			h := open(t, options(t, p))
			module, err := h.module("p", p)
			must(t, err)
			project, err := projectfs.Open(h.opts.Root)
			must(t, err)
			defer project.Close()
			_, err = module.run(soon(t), h.sandbox("p", p, project), nil, &head{})
			wantError(t, err, "it ended without an answer")
			runtime.GC()
		})
	}
}

func TestGoModuleThatNeverAnswersIsAnError(t *testing.T) {
	h := open(t, options(t, rogue(t, goal.WASM)))
	_, err := h.Call(t.Context(), "p/hog", gateRequest(nil))
	wantError(t, err, "out of memory")
	for _, typ := range []string{"p/spin", "p/sleep"} {
		_, err := h.Call(soon(t), typ, gateRequest(nil))
		wantError(t, err, "no answer in time")
	}
}

func TestTablesHaveALimit(t *testing.T) {
	// (table 0 funcref) (func (export "_start") (if (i32.eq (table.grow (ref.null func) (i32.const 2097152)) (i32.const -1)) (then unreachable)))
	const grow = wasmHeader + "\x01\x04\x01\x60\x00\x00" + "\x03\x02\x01\x00" + "\x04\x04\x01\x70\x00\x00" + "\x07\x0a\x01\x06_start\x00\x00" +
		"\x0a\x15\x01\x13\x00\xd0\x70\x41\x80\x80\x80\x01\xfc\x0f\x00\x41\x7f\x46\x04\x40\x00\x0b\x0b"
	p := goal.Plugin{Runtime: goal.WASM, Source: t.TempDir() + "/grow.wasm"}
	must(t, os.WriteFile(p.Source, []byte(grow), 0o600))
	_, err := open(t, options(t, p)).Call(t.Context(), "p", gateRequest(nil))
	wantError(t, err, "unreachable")
}

func TestClockAndRandomnessAreReal(t *testing.T) {
	h := open(t, options(t, rogue(t, goal.WASM)))
	before := time.Now().Unix()
	if now, _ := strconv.ParseInt(summary(t, h, "p/clock", nil), 10, 64); now < before || now > time.Now().Unix() {
		t.Errorf("the module's clock says %v", time.Unix(now, 0))
	}
	if first, second := summary(t, h, "p/random", nil), summary(t, h, "p/random", nil); first == second {
		t.Errorf("two instances both drew %s", first)
	}
}

func TestModuleIsLoadedOncePerHost(t *testing.T) {
	p := saying(t, `{"status":"pass","summary":"fine"}`)
	h := open(t, options(t, p))
	summary(t, h, "p/first", nil)
	must(t, os.Remove(p.Source))
	for i := range 4 {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			if got := summary(t, h, "p/another", nil); got != "fine" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestGoModuleSearchesTenThousandFiles(t *testing.T) {
	opts := options(t, goPlugin(t, "../../examples/plugins/licence-headers", goal.WASM))
	files := map[string]string{"last.go": "package main\n"}
	for i := range 9999 {
		files[fmt.Sprintf("pkg%d/file%d.go", i%100, i)] = "// SPDX-License-Identifier: MIT\npackage pkg\n"
	}
	writeFiles(t, opts.Root, files)
	got := summary(t, open(t, opts), "p", with{"header": "SPDX", "extensions": []string{".go"}})
	if got != "no licence header in 1 of 10000 files" {
		t.Errorf("got %q", got)
	}
}

func FuzzBound(f *testing.F) {
	f.Add([]byte("\x04\x04\x01\x70\x00\x00"))
	f.Add([]byte("\x0a\x06\x01\x04\x01\x02\x7f\x0b"))
	f.Add([]byte("\x0a\x05\xff\xff\xff\xff\x0f"))
	f.Fuzz(func(t *testing.T, sections []byte) {
		bounded, err := bound(append([]byte(wasmHeader), sections...))
		if err != nil {
			return
		}
		if _, err := bound(bounded); err != nil {
			t.Errorf("the rewritten module is damaged: %v", err)
		}
	})
}
