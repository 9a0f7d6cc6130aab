package preflight

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

const errPortInUse = syscall.EADDRINUSE

func listProcesses(ctx context.Context) ([]process, error) {
	output, err := exec.CommandContext(ctx, "/bin/ps", "-axww", "-o", "pid=,args=").Output()
	var processes []process
	for line := range strings.Lines(string(output)) {
		id, args, _ := strings.Cut(strings.TrimSpace(line), " ")
		if pid, err := strconv.Atoi(id); err == nil {
			processes = append(processes, process{pid, strings.Fields(args)})
		}
	}
	return processes, err
}
