package clients

import (
	"context"
	"encoding/json"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
	"github.com/goalhost/goalhost/host/scratch"
)

// clientsVariable names the node_modules folder that holds the clients.
const clientsVariable = "GOALHOST_TEST_CLIENTS"

// patience bounds every wait. It is no measure of speed: only a failing test uses it up.
const patience = 90 * time.Second

// errNotIsolated is nil inside a network namespace that has only loopback.
var errNotIsolated = errors.New("only Linux has them")

// world is one user's machine: a scratch home and project, one real client,
// and the scripted model that it talks to. A method fails the test if it cannot do its job.
type world struct {
	*scratch.Space
	t      *testing.T
	client client
	// modules is the node_modules folder.
	modules string
	model   *scripted.Model
	// url is the model's.
	url string
	// wrapper, if set, starts each program.
	wrapper []string
}

// newWorld sets a client up as a user who trusts the project would. goalhost is on
// PATH, not yet installed. Worlds share nothing, so their tests run in parallel.
func newWorld(t *testing.T, c client) *world {
	t.Helper()
	modules := os.Getenv(clientsVariable)
	if modules == "" {
		t.Skipf("the real clients are not installed; see doc.go, and set %s", clientsVariable)
	}
	if errNotIsolated != nil {
		t.Skipf("the real clients run only in a loopback-only network namespace: %v", errNotIsolated)
	}
	t.Parallel()
	w := &world{t: t, client: c, modules: modules, model: &scripted.Model{}}
	// Not t.TempDir: its long path would not fit in the address of a client's socket.
	dir, err := os.MkdirTemp("", "world")
	w.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	w.Space, err = scratch.New(dir)
	w.must(err)
	t.Cleanup(w.endDaemons)
	server := httptest.NewServer(w.model)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	w.url = server.URL
	w.setenv("SHELL=/bin/bash", "PATH="+filepath.Join(modules, ".bin")+":"+w.Env.Get("PATH"))
	// Codex runs commands in a login shell, and /etc/profile resets PATH.
	w.write("~/.bash_profile", "PATH="+quote(w.Env.Get("PATH"))+"\n")
	c.setUp(w)
	return w
}

// endDaemons kills whatever still runs with this world's home: the interfaces of Codex and Gemini outlive their terminal.
func (w *world) endDaemons() {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range processes {
		environ, _ := os.ReadFile(filepath.Join(dir, "environ"))
		if slices.Contains(strings.Split(string(environ), "\x00"), "HOME="+w.Home) {
			pid, _ := strconv.Atoi(filepath.Base(dir))
			if process, err := os.FindProcess(pid); err == nil {
				_ = process.Kill()
			}
		}
	}
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// setenv adds KEY=value entries to the environment of all later commands.
func (w *world) setenv(entries ...string) { w.Env = append(w.Env, entries...) }

// path resolves a name that is relative to the project, or starts with "~/".
func (w *world) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(w.Home, rest)
	}
	return w.Path(name)
}

func (w *world) write(name, content string) {
	w.t.Helper()
	w.must(w.Write(w.path(name), content))
}

// read returns a file's content, or "" if there is no such file.
func (w *world) read(name string) string {
	w.t.Helper()
	data, err := os.ReadFile(w.path(name))
	if !errors.Is(err, os.ErrNotExist) {
		w.must(err)
	}
	return string(data)
}

// set puts raw JSON at a dotted key of a settings file, keeping the rest.
func (w *world) set(file, key, rawJSON string) {
	w.t.Helper()
	settings, err := sjson.SetRaw(w.read(file), key, rawJSON)
	w.must(err)
	w.write(file, settings)
}

// quote returns s as a JSON string.
func quote(s string) string {
	data, _ := json.Marshal(s)
	return string(data)
}

// outcome is how a command ended.
type outcome struct {
	stdout, stderr string
	code           int
}

func (o outcome) String() string { return o.stdout + o.stderr }

// try runs a program in the project, whatever its exit code.
func (w *world) try(name string, args ...string) outcome {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var stdout, stderr strings.Builder
	argv := slices.Concat(w.wrapper, []string{name}, args)
	cmd := w.Command(ctx, argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, 5*time.Second
	err := cmd.Run()
	if ctx.Err() != nil {
		w.t.Fatalf("%s %q did not end:\n%s%s", name, args, &stdout, &stderr)
	}
	if _, exited := errors.AsType[*exec.ExitError](err); !exited && !errors.Is(err, exec.ErrWaitDelay) {
		w.must(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// run runs a program that must succeed.
func (w *world) run(name string, args ...string) outcome {
	w.t.Helper()
	o := w.try(name, args...)
	if o.code != 0 {
		w.t.Fatalf("%s %q exited with %d:\n%s", name, args, o.code, o)
	}
	return o
}

// goalhost runs a goalhost command from the person's terminal. It must succeed.
func (w *world) goalhost(args ...string) outcome {
	w.t.Helper()
	return w.run("goalhost", args...)
}

// status returns a field of `goalhost status --json`.
func (w *world) status(path string) gjson.Result {
	w.t.Helper()
	return gjson.Get(w.goalhost("status", "--json").stdout, path)
}

// wantGoal checks the goal's state and how many stops were evaluated.
func (w *world) wantGoal(state string, iterations int) {
	w.t.Helper()
	status := w.status("@this")
	if got, n := status.Get("state").Str, int(status.Get("iteration").Int()); got != state || n != iterations {
		w.t.Fatalf("the goal is %s after %d iterations, want %s after %d:\n%s", got, n, state, iterations, w.goalhost("log"))
	}
}

// wantText checks that text, which what describes, holds each of parts.
func (w *world) wantText(what, text string, parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.t.Fatalf("%s lacks %q:\n%s", what, part, text[max(0, len(text)-6000):])
		}
	}
}

// eventually reports whether a condition came to hold.
func eventually(holds func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; time.Sleep(100 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}
