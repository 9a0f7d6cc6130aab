//go:build unix

package speed

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

func BenchmarkHeldStop(b *testing.B) {
	s := newBench(b).hold("false")
	compare(b, "×node", s.heldStop(), s.node())
}

func (s bench) store() store.Store {
	dirs, err := s.Env.Dirs()
	s.must(err)
	return store.Store{Dir: dirs.State}
}

func (s bench) append(l *store.Ledger, e goal.Event) {
	_, err := l.Append(time.Now(), func(*goal.Goal) (goal.Event, error) { return e, nil })
	s.must(err)
}

func withOldGoals(b *testing.B) bench {
	s := newBench(b)
	for i := range 1000 {
		l, err := s.store().Create(store.NewID(time.Now()))
		s.must(err)
		contract := goal.Contract{ID: l.ID, Objective: "Old", Project: s.Project, Repo: s.Project}
		s.append(l, goal.Event{Kind: goal.Armed, By: goal.Person, State: goal.Met, Contract: &contract, Owner: &goal.Owner{Session: fmt.Sprint(i)}})
	}
	return s
}

func BenchmarkIdleHookWithOldGoals(b *testing.B) {
	s := withOldGoals(b)
	for _, hook := range []string{"stop", "session-start", "prompt"} {
		b.Run(hook, func(b *testing.B) { compare(b, "×node", s.hook(hook, "idle", ""), s.node()) })
	}
}

// withEvents returns a held goal whose ledger has n events, nearly all of them stops.
func withEvents(b *testing.B, n int) bench {
	s := newBench(b).hold("false")
	s.must(s.heldStop().command().Run())
	ids, err := s.store().IDs()
	s.must(err)
	l, err := s.store().Open(ids[0])
	s.must(err)
	for l.Goal.Seq < n {
		evaluation := l.Goal.Last
		evaluation.Iteration++
		evaluation.Past.Content = fmt.Sprint(evaluation.Iteration)
		s.append(l, goal.Event{Kind: goal.Stopped, By: goal.Host, State: goal.Active, Evaluation: &evaluation})
	}
	return s
}

func BenchmarkLongLedger(b *testing.B) {
	long, short := withEvents(b, 10_000), withEvents(b, 10)
	b.Run("status", func(b *testing.B) {
		compare(b, "×short", long.command("active", "goalhost", "status"), short.command("active", "goalhost", "status"))
	})
	b.Run("resume-block", func(b *testing.B) {
		compare(b, "×short", long.hook("session-start", "s", "Objective"), short.hook("session-start", "s", "Objective"))
	})
	b.Run("stop", func(b *testing.B) { compare(b, "×short", long.heldStop(), short.heldStop()) })
}

func BenchmarkLargeRepository(b *testing.B) {
	for _, files := range []int{15_000, 150_000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			small, large := newBench(b).hold("false"), newBench(b)
			for i := range files {
				large.must(large.Write(fmt.Sprintf("dir%d/%d.txt", i/50, i), fmt.Sprintln(i%100)))
			}
			// Git reads a file again for as long as it is as young as the index.
			time.Sleep(time.Second)
			large.run("git", "config", "gc.auto", "0")
			large.must(large.Commit("files"))
			ms := medians(b, large.hold("false").heldStop(), small.heldStop(), large.command("", "git", "status"))
			b.ReportMetric((ms[0]-ms[1])/ms[2], "git-statuses-more")
		})
	}
}

func BenchmarkFlood(b *testing.B) {
	const flood = `yes 'ok  example.com/project/package  0.012s  coverage: 81.2% of statements' | head -c 500000000`
	s := newBench(b)
	s.must(s.Write("flood.sh", flood+"; exit 1"))
	s.hold("sh flood.sh")
	var last *exec.Cmd
	stop := subject{func() *exec.Cmd { last = s.heldStop().command(); return last }, `"block"`}
	compare(b, "×cat", stop, s.command("", "sh", "-c", "sh flood.sh | cat >/dev/null"))
	peak := float64(last.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	b.ReportMetric(peak, "MB-peak")
}

// BenchmarkCommands times what a person or an agent types, on the largest goals and stores.
func BenchmarkCommands(b *testing.B) {
	items := newBench(b)
	items.must(items.Write("PLAN.md", strings.Repeat("- [ ] Do one of many things — verify: `grep -q done main.go`\n", goal.MaxItems)))
	items.run("goalhost", "arm", "Many", "--worklist", "PLAN.md", "--session", "s")
	for name, s := range map[string]bench{"items": items, "events": withEvents(b, 10_000), "goals": withOldGoals(b).hold("false")} {
		for _, line := range []string{
			"status", "status --all", "status --line", "status --resume", "item list", "note --now x", "checkpoint", "check",
			"log", "log --json", "log --turn last", "report", "report --markdown", "arm Next --verify false --dry-run",
		} {
			b.Run(name+"/"+line, func(b *testing.B) {
				// A failing check is still timed.
				medians(b, s.command("", "sh", "-c", "goalhost "+line+" || test '"+line+"' = check"))
			})
		}
	}
}
