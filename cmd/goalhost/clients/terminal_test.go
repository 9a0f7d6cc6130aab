package clients

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

// terminal is a client's interface, in a tmux server of its own.
type terminal struct {
	w      *world
	socket string
	pid    int
	// entered is when Enter was pressed on a line that has had no effect yet.
	entered time.Time
}

// open starts Claude Code's interface and waits until it takes input.
func (w *world) open() *terminal {
	w.t.Helper()
	term := w.launch()
	term.await("for shortcuts")
	return term
}

// launch starts the client's interface, whatever it shows first.
func (w *world) launch(flags ...string) *terminal {
	w.t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		w.t.Skip("tmux is not installed")
	}
	dir, err := os.MkdirTemp(w.Env.Get("TMPDIR"), "tmux")
	w.must(err)
	term := &terminal{w: w, socket: filepath.Join(dir, "socket")}
	// With several words tmux starts no shell, so the pane's process is the client.
	start := []string{"new-session", "-d", "-x", "200", "-y", "200", "-P", "-F", "#{pane_pid}", "env", w.program()}
	term.pid, err = strconv.Atoi(strings.TrimSpace(term.tmux(append(start, flags...)...)))
	w.must(err)
	return term
}

func (term *terminal) tmux(args ...string) string {
	term.w.t.Helper()
	return term.w.run("tmux", append([]string{"-u", "-f", os.DevNull, "-S", term.socket}, args...)...).stdout
}

// screen returns what the person sees, without blank lines.
func (term *terminal) screen() string {
	term.w.t.Helper()
	var screen strings.Builder
	for line := range strings.Lines(term.tmux("capture-pane", "-p", "-J")) {
		if line = strings.TrimSpace(line); line != "" {
			screen.WriteString(line + "\n")
		}
	}
	return screen.String()
}

// press sends a key by its tmux name, such as Escape or Enter.
func (term *terminal) press(key string) {
	term.w.t.Helper()
	term.tmux("send-keys", key)
}

// submit types a line and enters it.
func (term *terminal) submit(line string) {
	term.w.t.Helper()
	before := strings.Count(term.screen(), line)
	term.tmux("send-keys", "-l", "--", line)
	typed := time.Now()
	// An Enter that arrives with the text is taken for part of a paste.
	term.until("the typed text", func() bool {
		shown := strings.Count(term.screen(), line) > before
		if !shown && time.Since(typed) > patience/6 {
			// An interface that was starting afresh has dropped the keys.
			term.press("C-u")
			term.tmux("send-keys", "-l", "--", line)
			typed = time.Now()
		}
		return shown
	})
	term.press("Enter")
	term.entered = time.Now()
}

// await waits until the screen shows text.
func (term *terminal) await(text string) {
	term.w.t.Helper()
	term.until(strconv.Quote(text), func() bool { return term.shows(text) })
}

func (term *terminal) shows(text string) bool {
	term.w.t.Helper()
	return strings.Contains(term.screen(), text)
}

// awaitRequests waits until the model has had n requests in all.
func (term *terminal) awaitRequests(n int) {
	term.w.t.Helper()
	term.until("request "+strconv.Itoa(n), func() bool { return len(term.w.model.Requests()) >= n })
}

// awaitState waits until `goalhost status` gives a state.
func (term *terminal) awaitState(state string) {
	term.w.t.Helper()
	term.until("the state "+state, func() bool { return term.w.status("state").Str == state })
}

func (term *terminal) until(what string, holds func() bool) {
	term.w.t.Helper()
	held := eventually(func() bool {
		if !term.entered.IsZero() && time.Since(term.entered) > patience/9 {
			// A busy interface may still have taken it for part of a paste. On an empty line it does nothing.
			term.press("Enter")
			term.entered = time.Now()
		}
		return holds()
	})
	if term.entered = (time.Time{}); !held {
		term.w.t.Fatalf("waited in vain for %s; the screen shows:\n%s", what, term.screen())
	}
}

// kill ends the client as a crash would, with no hook.
func (term *terminal) kill() {
	term.w.t.Helper()
	process, err := os.FindProcess(term.pid)
	term.w.must(err)
	term.w.must(process.Signal(syscall.SIGKILL))
	eventually(term.ended)
}

// ended reports whether the client is gone, or a zombie.
func (term *terminal) ended() bool {
	_, err := os.Readlink("/proc/" + strconv.Itoa(term.pid) + "/exe")
	return err != nil
}

func TestInterfaceFollowsTheScriptWithoutGoalhost(t *testing.T) {
	w := newWorld(t, claude)
	w.model.Script(scripted.Say("Hello to you too."))
	term := w.open()

	term.submit("Hello there")

	term.await("Hello to you too.")
	w.wantText("the request", w.model.Requests()[0].Text(), "Hello there")
}
