package preflight

import (
	"context"
	"os"
	"strconv"
	"strings"
	"syscall"
)

const errPortInUse = syscall.EADDRINUSE

func listProcesses(context.Context) ([]process, error) {
	entries, err := os.ReadDir("/proc")
	var processes []process
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// A process may have ended since it was listed.
		if line, err := os.ReadFile("/proc/" + entry.Name() + "/cmdline"); err == nil {
			processes = append(processes, process{pid, strings.Split(string(line), "\x00")})
		}
	}
	return processes, err
}
