package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/serve"
)

// shared is the state folder of the modules that are built once for all tests.
var shared env.Dirs

func TestMain(m *testing.M) {
	switch {
	case len(os.Args) == 4 && os.Args[1] == "plugin":
		serve.Main(servedHandler)
	case len(os.Args) == 4 && os.Args[1] == "host":
		actAsHost(os.Args[2], os.Args[3])
	default:
		dir, err := os.MkdirTemp("", "plugins")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		shared = env.Dirs{State: dir}
		m.Run()
	}
}

// servedHandler tells in which process it runs, and what it finds in its environment.
var servedHandler = sdk.Gate("own", "", func(context.Context, *sdk.Request, struct{}) (sdk.Result, error) {
	return sdk.Pass("%d %s", os.Getpid(), os.Getenv("SECRET")), nil
})

// actAsHost calls a plugin that hangs, so that a test can kill its host.
func actAsHost(options, pids string) {
	var opts Options
	if err := json.Unmarshal([]byte(options), &opts); err != nil {
		panic(err)
	}
	fmt.Println(NewHost(opts).Call(context.Background(), "p/child-hang", gateRequest(with{"path": pids})))
}

type with map[string]any

func gateRequest(config with) sdk.Request {
	raw, _ := json.Marshal(config)
	return sdk.Request{Op: sdk.OpGate, Config: raw}
}

func agree(context.Context, string) error { return nil }

var builds sync.Map

// goPlugin builds and pins the Go package in dir, once per test run.
func goPlugin(t testing.TB, dir string, runtime goal.Runtime) goal.Plugin {
	t.Helper()
	build, _ := builds.LoadOrStore(dir+string(runtime), sync.OnceValues(func() (map[string]goal.Plugin, error) {
		p := goal.Plugin{Runtime: runtime, Source: filepath.Join(shared.State, FileName(filepath.Base(dir), runtime))}
		if err := Build(context.Background(), os.Environ(), dir, runtime, p.Source); err != nil {
			return nil, err
		}
		return Pin(context.Background(), shared, map[string]goal.Plugin{"p": p}, agree)
	}))
	pinned, err := build.(func() (map[string]goal.Plugin, error))()
	must(t, err)
	return pinned["p"]
}

func rogue(t testing.TB, runtime goal.Runtime) goal.Plugin {
	t.Helper()
	return goPlugin(t, filepath.Join("testdata", "rogue"), runtime)
}

// cModule compiles a C program, which is quicker to build and load than a Go one.
func cModule(t testing.TB, source string) goal.Plugin {
	t.Helper()
	if _, err := exec.LookPath("clang"); err != nil {
		t.Skip("clang is not installed")
	}
	p := goal.Plugin{Runtime: goal.WASM, Source: filepath.Join(t.TempDir(), "c.wasm")}
	cmd := exec.Command("clang", "--target=wasm32-wasi", "-s", "-o", p.Source, "-x", "c", "-")
	cmd.Stdin = strings.NewReader("#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n" + source)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("clang: %v\n%s", err, output)
	}
	return p
}

// saying is a module that gives one answer to every request.
func saying(t testing.TB, answer string) goal.Plugin {
	t.Helper()
	return cModule(t, fmt.Sprintf("int main(void) { puts(%q); }", answer))
}

func pinned(t testing.TB, dirs env.Dirs, p goal.Plugin) goal.Plugin {
	t.Helper()
	plugins, err := Pin(t.Context(), dirs, map[string]goal.Plugin{"p": p}, agree)
	must(t, err)
	return plugins["p"]
}

// options are those of an empty project with the one plugin "p".
func options(t testing.TB, p goal.Plugin) Options {
	return Options{
		Dirs: shared, Root: t.TempDir(), Plugins: map[string]goal.Plugin{"p": p},
		Env: env.Env{"PATH=" + os.Getenv("PATH"), "SECRET=hunter2", "GRANTED=yes"},
	}
}

func open(t testing.TB, opts Options) *Host {
	h := NewHost(opts)
	t.Cleanup(h.Close)
	return h
}

func summary(t testing.TB, h *Host, typ string, config with) string {
	t.Helper()
	resp, err := h.Call(t.Context(), typ, gateRequest(config))
	must(t, err)
	return resp.Summary
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func writeFiles(t testing.TB, root string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o644))
	}
}
