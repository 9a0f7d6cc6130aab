package plugin

import (
	"testing"

	"github.com/goalhost/goalhost/host/goal"
)

// BenchmarkAddedToAStop is all that a stop does for one plugin gate with a warm
// cache: check the pinned copy, load or launch it, ask once, and close.
func BenchmarkAddedToAStop(b *testing.B) {
	run := func(b *testing.B, p goal.Plugin, typ string, config with) {
		opts := options(b, p)
		for b.Loop() {
			h := NewHost(opts)
			summary(b, h, typ, config)
			h.Close()
		}
	}
	b.Run("small-wasm", func(b *testing.B) {
		run(b, pinned(b, shared, cModule(b, `#include "../../examples/plugins/conflict-markers/gate.c"`, "-Os")), "p", nil)
	})
	for name, runtime := range map[string]goal.Runtime{"go-wasm": goal.WASM, "go-plugin": goal.Process} {
		b.Run(name, func(b *testing.B) {
			run(b, goPlugin(b, "../../examples/plugins/licence-headers", runtime), "p", with{"header": "SPDX", "extensions": []string{".go"}})
		})
	}
}
