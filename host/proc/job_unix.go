//go:build unix

package proc

import (
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// job is the process group that its watchdog leads, and any that its commands lead.
type job struct {
	watchdog *watchdog
	groups   []int
	commands []*exec.Cmd
}

func newJob() (*job, error) {
	w, err := startWatchdog()
	if err != nil {
		return nil, err
	}
	return &job{watchdog: w, groups: []int{w.group()}}, nil
}

func (j *job) add(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: j.watchdog.group()}
	j.commands = append(j.commands, cmd)
}

func (j *job) start(cmd *exec.Cmd) error {
	j.add(cmd)
	// A background group that touches the terminal is suspended for ever; in a
	// session of its own, a password prompt fails at once.
	if hasTerminal() {
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	j.watchdog.watch(cmd.Process.Pid)
	j.groups = append(j.groups, cmd.Process.Pid)
	return nil
}

func hasTerminal() bool {
	fd, err := syscall.Open("/dev/tty", syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	return err == nil && syscall.Close(fd) == nil
}

func (j *job) stop(grace time.Duration) {
	if slices.ContainsFunc(j.commands, isRunning) {
		deadline := time.Now().Add(grace)
		j.groups = append(j.groups, strayGroups(j.groups)...)
		if grace > 0 {
			j.terminate(deadline)
		}
	}
	j.signal(syscall.SIGKILL)
	j.watchdog.dismiss()
}

func isRunning(cmd *exec.Cmd) bool {
	return cmd.Process != nil && cmd.Process.Signal(syscall.Signal(0)) == nil
}

// terminate asks the groups to end, and waits until they have or the deadline passes.
func (j *job) terminate(deadline time.Time) {
	// A group is never empty while the watchdog is in it, so one outside takes over.
	relief, err := startWatchdog()
	if err != nil {
		return
	}
	relief.watch(j.groups...)
	j.watchdog.dismiss()
	j.watchdog = relief

	j.signal(syscall.SIGTERM)
	j.signal(syscall.SIGCONT)
	for j.signal(0); len(j.groups) > 0 && time.Now().Before(deadline); j.signal(0) {
		time.Sleep(5 * time.Millisecond)
	}
}

// signal sends sig to each group, and forgets those that are gone, whose ids may be reused.
func (j *job) signal(sig syscall.Signal) {
	j.groups = slices.DeleteFunc(j.groups, func(group int) bool { return syscall.Kill(-group, sig) != nil })
}
