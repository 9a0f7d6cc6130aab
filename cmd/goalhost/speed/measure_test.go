//go:build unix

package speed

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/scratch"
)

// bench is a scratch space that fails its benchmark on any error.
type bench struct {
	*scratch.Space
	b *testing.B
}

// newBench returns a small repository, with goalhost installed.
func newBench(b *testing.B) bench {
	space, err := scratch.New(b.TempDir())
	s := bench{space, b}
	s.must(err)
	s.must(s.Write("main.go", "package main\n"))
	s.must(s.Commit("start"))
	s.run("goalhost", "install")
	return s
}

func (s bench) must(err error) {
	s.b.Helper()
	if err != nil {
		s.b.Fatal(err)
	}
}

func (s bench) run(name string, args ...string) {
	s.b.Helper()
	_, err := s.Run(name, args...)
	s.must(err)
}

// hold arms a goal that holds the session "s" for ever.
func (s bench) hold(gate string) bench {
	s.run("goalhost", "arm", "Never", "--verify", gate, "--session", "s", "--max-iterations", "999999")
	return s
}

// subject makes a command to time, which must print want.
type subject struct {
	command func() *exec.Cmd
	want    string
}

func (s bench) hook(name, session, want string) subject {
	return subject{func() *exec.Cmd { return s.Hook(s.b.Context(), name, session) }, want}
}

// heldStop edits a file before each stop, as a working agent does, so that the goal never stalls.
func (s bench) heldStop() subject {
	return subject{func() *exec.Cmd {
		s.must(s.Write("main.go", fmt.Sprintf("package main // %d\n", time.Now().UnixNano())))
		return s.Hook(s.b.Context(), "stop", "s")
	}, `"block"`}
}

func (s bench) command(want, name string, args ...string) subject {
	return subject{func() *exec.Cmd { return s.Command(s.b.Context(), name, args...) }, want}
}

func (s bench) node() subject {
	node, err := exec.LookPath("node")
	if err != nil {
		s.b.Skip("needs node")
	}
	return s.command("", "env", "-i", node, "-e", "0")
}

// medians runs the subjects in turn, so that all meet the same noise, and returns each one's median in milliseconds.
func medians(b *testing.B, subjects ...subject) []float64 {
	times := make([][]time.Duration, len(subjects))
	for b.Loop() {
		for i, s := range subjects {
			cmd, began := s.command(), time.Now()
			output, err := cmd.Output()
			times[i] = append(times[i], time.Since(began))
			if err != nil || !bytes.Contains(output, []byte(s.want)) {
				b.Fatalf("%v: %v\n%s", cmd.Args, err, output)
			}
		}
	}
	middle := make([]float64, len(subjects))
	for i, all := range times {
		slices.Sort(all)
		middle[i] = all[len(all)/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(middle[0], "ms")
	return middle
}

func compare(b *testing.B, unit string, measured, reference subject) {
	ms := medians(b, measured, reference)
	b.ReportMetric(ms[0]/ms[1], unit)
	b.ReportMetric(ms[1], "ms-reference")
}
