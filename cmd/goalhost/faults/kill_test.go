//go:build unix

package faults

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/goal"
)

// killRepeatedly kills the command that next returns at a random moment of its
// usual running time, and has check look at what it printed and left behind.
// GOALHOST_TEST_KILLS is the number of kills across the four tests.
func killRepeatedly(t *testing.T, next func(i int) *exec.Cmd, check func(output string)) {
	kills, err := strconv.Atoi(os.Getenv("GOALHOST_TEST_KILLS"))
	if err != nil {
		kills = 100
	}
	random := rand.New(rand.NewPCG(1, 2))
	usual := time.Minute
	for i, killed := 0, 0; killed < kills/4; i++ {
		var output bytes.Buffer
		cmd := next(i)
		cmd.Stdout, cmd.Stderr = &output, &output
		began := time.Now()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// Every fourth run is spared: it must work whatever was left behind, and gives the usual time.
		killer := time.AfterFunc(time.Duration(random.Int64N(int64(usual))), func() { _ = cmd.Process.Kill() })
		if i%4 == 0 {
			killer.Stop()
		}
		err := cmd.Wait()
		killer.Stop()
		switch {
		case err == nil:
			usual = time.Since(began)
		case cmd.ProcessState.Exited():
			t.Fatalf("run %d: %v\n%s", i, err, &output)
		default:
			killed++
		}
		check(output.String())
	}
}

func TestKilledStopsLoseNoCountedTurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.goalhost("arm", "Never", "--verify", "false", "--session", "s", "--max-iterations", "9999", "--stall-after", "9999")
	counted := 0
	killRepeatedly(t, func(int) *exec.Cmd { return w.Hook(t.Context(), "stop", "s") }, func(reply string) {
		s := w.status()
		held := strings.Contains(reply, `"block"`)
		if s.State != goal.Active || s.Iteration < counted || s.Iteration > counted+1 || held && s.Iteration == counted || reply != "" && !held {
			t.Fatalf("after turn %d the goal is %s at turn %d (%s); the reply was %q", counted, s.State, s.Iteration, s.Reason, reply)
		}
		counted = s.Iteration
	})
	if turns := strings.Count(w.goalhost("log", "--json"), `"kind":"stop"`); turns != counted {
		t.Errorf("the ledger has %d turns, want %d", turns, counted)
	}
}

// userSettings writes Claude Code settings, and returns a check that they are still whole.
func userSettings(w world) (check func()) {
	path := filepath.Join(w.Home, ".claude", "settings.json")
	w.must(w.Write(path, `{"model": "mine"}`))
	return func() {
		data, err := os.ReadFile(path)
		var settings struct{ Model string }
		if err != nil || json.Unmarshal(data, &settings) != nil || settings.Model != "mine" {
			w.t.Fatalf("the settings are damaged: %v\n%s", err, data)
		}
	}
}

func TestKilledArmingLeavesAWholeGoalOrNone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	checkSettings, session := userSettings(w), ""
	killRepeatedly(t, func(i int) *exec.Cmd {
		// A larger limit each time has arming edit the settings each time.
		session = fmt.Sprint("s", i)
		return w.Command(t.Context(), "goalhost", "arm", "Never", "--verify", "false", "--session", session, "--max-iterations", strconv.Itoa(20+i))
	}, func(output string) {
		checkSettings()
		reply, err := w.Hook(t.Context(), "stop", session).Output()
		w.must(err)
		held := strings.Contains(string(reply), `"block"`)
		if acknowledged := strings.Contains(output, "Armed goal"); !held && (acknowledged || len(reply) > 0) {
			t.Fatalf("arm printed %q, and the stop %q", output, reply)
		}
	})
}

func TestKilledInstallsLeaveTheSettingsWhole(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	checkSettings := userSettings(w)
	killRepeatedly(t, func(i int) *exec.Cmd {
		return w.Command(t.Context(), "goalhost", []string{"install", "uninstall"}[i/3%2])
	}, func(string) { checkSettings() })
}

func TestKilledBundleInstallsLeaveTheOldBundleOrTheNew(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	version, installed := "", ""
	killRepeatedly(t, func(i int) *exec.Cmd {
		version = fmt.Sprintf("1.0.%d", i)
		w.must(w.Write("team/bundle.toml", fmt.Sprintf("format = 1\nname = 'team'\nversion = '%s'\ndescription = 'x'\n[limits]\nmax_iterations = 5\n", version)))
		return w.Command(t.Context(), "goalhost", "bundle", "install", "./team", "--yes")
	}, func(output string) {
		verified := w.goalhost("bundle", "verify")
		if strings.HasPrefix(verified, "team "+version+":") {
			installed = version
		} else if strings.Contains(output, "Installed") || !strings.HasPrefix(verified, "team "+installed+":") {
			t.Fatalf("over %s, install printed %q, and verify %q", installed, output, verified)
		}
	})
}
