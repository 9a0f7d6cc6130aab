//go:build unix

package speed

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"testing"
)

// referenceNode is the time of `env -i node -e 0`, in milliseconds, to which added times are scaled.
const referenceNode = 18

// BenchmarkStopWithPlugin reports what one plugin gate adds to a held stop.
func BenchmarkStopWithPlugin(b *testing.B) {
	examples, err := filepath.Abs("../../../examples/plugins")
	if err != nil {
		b.Fatal(err)
	}
	buildGo := []string{"goalhost", "plugin", "build", examples + "/licence-headers", "-o", ".built"}
	for _, c := range []struct {
		name, key string
		build     []string
	}{
		{"small-wasm", "wasm", []string{"clang", "--target=wasm32-wasi", "-Os", "-s", "-o", ".built", examples + "/conflict-markers/gate.c"}},
		{"go-wasm", "wasm", buildGo},
		{"go-plugin", "exec", append(buildGo, "--runtime", "process")},
	} {
		b.Run(c.name, func(b *testing.B) {
			if _, err := exec.LookPath("clang"); err != nil && c.build[0] == "clang" {
				b.Skip("needs clang")
			}
			s := withPlugin(b, c.key, c.build)
			ms := medians(b, s.heldStop(), newBench(b).hold("false").heldStop(), s.node())
			b.ReportMetric((ms[0]-ms[1])*referenceNode/ms[2], "ms-added")
			b.ReportMetric(ms[2], "ms-reference")
			// A plugin that gave no answer would hold the stop too, and quickly.
			if reply, err := s.heldStop().command().Output(); err != nil || bytes.Contains(reply, []byte("could not run")) {
				b.Fatalf("the plugin gave no answer: %v\n%s", err, reply)
			}
		})
	}
}

// withPlugin returns a held goal with one gate more: the plugin that build writes to .built.
func withPlugin(b *testing.B, key string, build []string) bench {
	s := newBench(b)
	s.must(s.Write(".gitignore", ".built\n"))
	s.must(s.Write(".goalhost/config.toml", `plugins.p.`+key+` = ".built"
gates = [{ name = "red", run = "false" }, { type = "p", with = { header = "SPDX", extensions = [".go"] } }]
`))
	s.run(build[0], build[1:]...)
	s.must(s.Commit("plugin"))
	s.run("goalhost", "arm", "Never", "--session", "s", "--yes", "--max-iterations", "999999")
	return s
}
