//go:build unix

package proc

import (
	"bufio"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Each script prints the id of a process that must not outlive its group.
var stubborn = map[string]string{
	"a child":                     `sleep 300 & echo $!; wait`,
	"one that ignores SIGTERM":    `trap '' TERM; sleep 300 & echo $!; wait`,
	"one in a group of its own":   `bash -c 'set -m; sleep 300 & echo $!; wait'; :`,
	"one that has been suspended": `echo $$; kill -s STOP $$`,
}

func TestStopEndsEveryProcess(t *testing.T) {
	for name, script := range stubborn {
		t.Run(name, func(t *testing.T) {
			group, cmd, out := start(t, script)
			pid := readPid(t, out)
			go cmd.Wait() //nolint:errcheck // It is killed.
			group.Stop(100 * time.Millisecond)
			awaitDeath(t, pid)
		})
	}
}

func TestStopLetsAChildCleanUp(t *testing.T) {
	group, cmd, out := start(t, `sh -c 'trap "sleep 0.1; echo tidied; exit" TERM; echo $$; while :; do sleep 0.05; done'; :`)
	readPid(t, out)
	go cmd.Process.Wait() //nolint:errcheck // It is killed.
	go group.Stop(10 * time.Second)
	if line, _ := out.ReadString('\n'); line != "tidied\n" {
		t.Errorf("the child printed %q, want its clean-up", line)
	}
}

func TestClosedLifelineEndsEveryProcess(t *testing.T) {
	for name, script := range stubborn {
		t.Run(name, func(t *testing.T) {
			group, cmd, out := start(t, script)
			pid := readPid(t, out)
			go cmd.Wait() //nolint:errcheck // It is killed.
			if err := group.job.watchdog.lifeline.Close(); err != nil {
				t.Fatal(err)
			}
			awaitDeath(t, pid)
		})
	}
}

func TestIdentify(t *testing.T) {
	if self := Identify(os.Getpid()); self == "" || self != Identify(os.Getpid()) {
		t.Errorf("this process is %q, want a steady value", self)
	}
	if got := Identify(0); got != "" {
		t.Errorf("process 0 is %q, want none", got)
	}
}

func start(t *testing.T, script string) (*Group, *exec.Cmd, *bufio.Reader) {
	t.Helper()
	group, err := NewGroup()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { group.Stop(0) })
	cmd := exec.Command("/bin/sh", "-c", script)
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := group.Start(cmd); err != nil {
		t.Fatal(err)
	}
	return group, cmd, bufio.NewReader(out)
}

func readPid(t *testing.T, out *bufio.Reader) int {
	t.Helper()
	line, _ := out.ReadString('\n')
	pid, err := strconv.Atoi(strings.TrimSpace(line))
	if err != nil || Identify(pid) == "" {
		t.Fatalf("the script printed %q, want the id of a live process", line)
	}
	return pid
}

func awaitDeath(t *testing.T, pid int) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); Identify(pid) != ""; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("process %d still runs", pid)
		}
	}
}
