package scaffold

import (
	"os"
	"strings"
	"testing"
)

// The tests build new projects without the network, from the modules that goalhost itself needs.
func TestTemplateRequiresGoalhostsOwnVersions(t *testing.T) {
	own, err := os.ReadFile("../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	template, err := templates.ReadFile("template/go.mod.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(template)) {
		if requirement, _, ok := strings.Cut(line, " // indirect"); ok && !strings.Contains(string(own), requirement) {
			t.Errorf("go.mod has moved on from%s; update template/go.mod.txt, and copy go.sum.txt from a new project after `go mod tidy`", requirement)
		}
	}
}
