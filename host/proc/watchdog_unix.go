//go:build unix

package proc

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// straysScript prints the groups, other than $groups, of the processes that
// descend from $groups. timeout(1) and many test runners start such groups.
const straysScript = `ps -A -o pid= -o ppid= -o pgid= | awk -v groups="$groups" '
	{ parent[$1] = $2; group[$1] = $3 }
	END {
		split(groups, list); for (i in list) ours[list[i]]
		for (p in parent) if (group[p] > 1 && !(group[p] in ours))
			for (a = p; a > 1 && (a in parent); a = parent[a])
				if (group[a] in ours) { print group[p]; break }
	}'`

// watchdogScript reads group ids until its input closes, which happens however
// goalhost dies. Then it kills those groups, their strays, and last its own.
const watchdogScript = `trap '' HUP INT TERM TSTP TTIN TTOU
groups=$$
while read -r id; do groups="$id $groups"; done
for id in $(` + straysScript + `) $groups; do kill -s KILL -- "-$id"; done`

// watchdog is a shell that leads a process group, and kills it when goalhost dies.
type watchdog struct {
	cmd      *exec.Cmd
	lifeline io.WriteCloser
}

func startWatchdog() (*watchdog, error) {
	cmd := exec.Command("/bin/sh", "-c", watchdogScript)
	cmd.Env = []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &watchdog{cmd: cmd, lifeline: lifeline}, cmd.Start()
}

func (w *watchdog) group() int { return w.cmd.Process.Pid }

// watch adds to the groups that die with goalhost.
func (w *watchdog) watch(groups ...int) {
	// This fails only if a command has killed the watchdog, with the rest of its group.
	_, _ = fmt.Fprintln(w.lifeline, join(groups))
}

// dismiss ends the watchdog before it can act.
func (w *watchdog) dismiss() {
	_ = w.cmd.Process.Kill()
	go w.cmd.Wait() //nolint:errcheck // Reaps it; it was killed.
}

// strayGroups runs straysScript. Where that fails, only the known groups are ended.
func strayGroups(groups []int) []int {
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", straysScript)
	cmd.Env = []string{"groups=" + join(groups)}
	out, _ := cmd.Output()
	var strays []int
	for field := range strings.FieldsSeq(string(out)) {
		if id, err := strconv.Atoi(field); err == nil && !slices.Contains(strays, id) {
			strays = append(strays, id)
		}
	}
	return strays
}

func join(ids []int) string { return strings.Trim(fmt.Sprint(ids), "[]") }
