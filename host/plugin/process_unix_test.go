//go:build unix

package plugin

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/proc"
)

func TestNoProcessOutlivesACall(t *testing.T) {
	h := open(t, options(t, rogue(t, goal.Process)))
	t.Run("answer", func(t *testing.T) {
		pids := filepath.Join(t.TempDir(), "pids")
		summary(t, h, "p/child-answer", with{"path": pids})
		awaitDeaths(t, pids)
	})
	t.Run("crash", func(t *testing.T) {
		pids := filepath.Join(t.TempDir(), "pids")
		_, err := h.Call(t.Context(), "p/child-crash", gateRequest(with{"path": pids}))
		wantError(t, err, "panic: lost the thread")
		awaitDeaths(t, pids)
	})
	t.Run("hang", func(t *testing.T) {
		pids := filepath.Join(t.TempDir(), "pids")
		ctx, cancel := context.WithCancel(t.Context())
		go func() { defer cancel(); awaitFile(t, pids) }()
		_, err := h.Call(ctx, "p/child-hang", gateRequest(with{"path": pids}))
		wantError(t, err, "no answer in time")
		awaitDeaths(t, pids)
	})
}

func TestNoProcessOutlivesAKilledHost(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	opts := options(t, rogue(t, goal.Process))
	encoded, err := json.Marshal(map[string]any{"Dirs": opts.Dirs, "Env": opts.Env, "Root": opts.Root, "Plugins": opts.Plugins})
	must(t, err)
	host := exec.Command(os.Args[0], "host", string(encoded), pids)
	host.Env = []string{"TMPDIR=" + shared.State}
	must(t, host.Start())
	awaitFile(t, pids)
	must(t, host.Process.Kill())
	_ = host.Wait()
	awaitDeaths(t, pids)
}

func TestProcessGetsNoStdinAndLeavesStderrQuiet(t *testing.T) {
	h := open(t, options(t, rogue(t, goal.Process)))
	streams, err := os.Create(filepath.Join(t.TempDir(), "streams"))
	must(t, err)
	defer func(stdin, stderr *os.File) { os.Stdin, os.Stderr = stdin, stderr }(os.Stdin, os.Stderr)
	os.Stdin, os.Stderr = streams, streams
	if got := summary(t, h, "p/stdin", nil); got != "true" {
		t.Error("the plugin's stdin is not the null device")
	}
	if logged, _ := os.ReadFile(streams.Name()); len(logged) > 0 {
		t.Errorf("the host logged %s", logged)
	}
}

func TestProgramThatIsNoPlugin(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		"echo hello":                 "Unrecognized remote plugin message: hello",
		"echo no config >&2; exit 1": "no config",
		"sleep 300":                  "timeout while waiting for plugin to start",
	} {
		p := goal.Plugin{Runtime: goal.Process, Source: filepath.Join(t.TempDir(), "script")}
		must(t, os.WriteFile(p.Source, []byte("#!/bin/sh\n"+script), 0o600))
		_, err := open(t, options(t, pinned(t, shared, p))).Call(t.Context(), "p", gateRequest(nil))
		wantError(t, err, want)
	}
}

func awaitFile(t *testing.T, path string) {
	await(t, path, func() bool { _, err := os.Stat(path); return err == nil })
}

func awaitDeaths(t *testing.T, pidFile string) {
	t.Helper()
	pids, err := os.ReadFile(pidFile)
	must(t, err)
	for field := range strings.FieldsSeq(string(pids)) {
		pid, err := strconv.Atoi(field)
		must(t, err)
		await(t, "the end of process "+field, func() bool { return proc.Identify(pid) == "" })
	}
}

func await(t *testing.T, what string, done func() bool) {
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("gave up waiting for %s", what)
			return
		}
	}
}
