// Quickstart shows one goal going from red to met. It needs only Go and git:
//
//	go run ./examples/quickstart
//
// goalhost is the real binary, reached through the hook commands that
// `goalhost install` registers. The agent is a stand-in that follows a script.
// Everything happens in a scratch home and project, which are removed afterwards.
package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/goalhost/goalhost/host/scratch"
)

func main() {
	if err := run(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "quickstart:", err)
		os.Exit(1)
	}
}

func run(out io.Writer) error {
	dir, err := os.MkdirTemp("", "goalhost-quickstart")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fmt.Fprintln(out, "Building goalhost; the first time takes a minute or two.")
	space, err := scratch.New(dir)
	if err != nil {
		return err
	}
	checkout, err := scratch.Checkout()
	if err != nil {
		return err
	}
	d := &demo{Space: space, out: out}
	story(d, filepath.Join(checkout, "examples", "plugins", "licence-headers"))
	return d.err
}

func story(d *demo, pluginSource string) {
	d.heading("A project with a bug and two gates: its tests, and a WASM module that wants licence headers")
	d.write("go.mod", goMod)
	d.write("sum.go", buggySum)
	d.write("sum_test.go", sumTest)
	d.write(".goalhost/config.toml", config)
	d.goalhost("plugin", "build", pluginSource, "-o", "tools/licence-headers.wasm")
	d.commit()

	d.heading("The person installs the hooks and arms a goal")
	d.trustProject()
	d.goalhostQuietly("install", "--agent", "claude")
	d.goalhost("arm", "Make Add add")

	d.heading("The agent starts, changes nothing, and says that it is done")
	d.startSession()
	d.endTurn("All done!", held)

	d.heading("It fixes the bug")
	d.write("sum.go", mendedSum)
	d.endTurn("Fixed. The tests pass now.", held)

	d.heading("It adds the licence header")
	d.write("sum.go", licence+mendedSum)
	d.endTurn("I added the header.", letGo)

	d.heading("The record")
	d.goalhost("status")
}

const (
	goMod     = "module example.com/sum\n\ngo 1.21\n"
	licence   = "// SPDX-License-Identifier: MIT\n\n"
	buggySum  = "package sum\n\nfunc Add(a, b int) int { return a - b }\n"
	mendedSum = "package sum\n\nfunc Add(a, b int) int { return a + b }\n"
	sumTest   = licence + `package sum

import "testing"

func TestAdd(t *testing.T) {
	if got := Add(2, 3); got != 5 {
		t.Errorf("Add(2, 3) = %d, want 5", got)
	}
}
`
	config = `[plugins.licence-headers]
wasm = "tools/licence-headers.wasm"

[[gates]]
name = "tests"
run = "go test ./..."

[[gates]]
name = "licence-headers"
type = "licence-headers"
with = { header = "SPDX", extensions = [".go"] }
needs = ["tests"]
`
)
