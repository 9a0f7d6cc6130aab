package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/scratch"
)

// BenchmarkStopWithPlugin times whole held stops. What a runtime adds is its time less that of "none".
func BenchmarkStopWithPlugin(b *testing.B) {
	examples, err := filepath.Abs("../../examples/plugins")
	if err != nil {
		b.Fatal(err)
	}
	const gate = "\n[[gates]]\nname = 'p'\ntype = 'p'\nwith = { header = 'SPDX', extensions = ['.go'] }\n"
	buildGo := []string{"goalhost", "plugin", "build", examples + "/licence-headers", "-o", ".built"}
	for _, c := range []struct {
		name, config string
		build        []string
	}{
		{"none", "", []string{"git", "version"}},
		{"small-wasm", "[plugins.p]\nwasm = '.built'" + gate, []string{"clang", "--target=wasm32-wasi", "-Os", "-s", "-o", ".built", examples + "/conflict-markers/gate.c"}},
		{"go-wasm", "[plugins.p]\nwasm = '.built'" + gate, buildGo},
		{"go-plugin", "[plugins.p]\nexec = '.built'" + gate, append(buildGo, "--runtime", "process")},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkHeldStop(b, c.config, c.build) })
	}
}

func benchmarkHeldStop(b *testing.B, config string, build []string) {
	must := func(_ any, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	space, err := scratch.New(b.TempDir())
	must(nil, err)
	must(nil, space.Write(".gitignore", ".built\n"))
	must(nil, space.Write(".goalhost/config.toml", "[[gates]]\nname = 'red'\nrun = 'false'\n"+config))
	must(space.Run(build[0], build[1:]...))
	must(nil, space.Commit("start"))
	must(space.Run("goalhost", "arm", "Stay red", "--session", "s1", "--yes", "--max-iterations", "5000", "--stall-after", "5000"))
	payload := fmt.Sprintf(`{"hook_event_name":"Stop","session_id":"s1","cwd":%q,"transcript_path":%q}`, space.Project, os.DevNull)
	for b.Loop() {
		stop := space.Command(b.Context(), "goalhost", "hook", "stop")
		stop.Stdin = strings.NewReader(payload)
		if reply, err := stop.Output(); err != nil || !strings.Contains(string(reply), `"block"`) || strings.Contains(string(reply), "could not run") {
			b.Fatalf("the stop was not held by its gates: %v\n%s", err, reply)
		}
	}
}
