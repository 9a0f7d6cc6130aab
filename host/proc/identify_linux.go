package proc

import (
	"bytes"
	"fmt"
	"os"
	"strings"
)

// startTime is in clock ticks since boot, so setting the clock does not move it.
func startTime(pid int) string {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return ""
	}
	// The fields are counted from the end of the program's name, which may hold anything.
	const state, started = 0, 19
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= started || fields[state] == "Z" || fields[state] == "X" {
		return ""
	}
	return fields[started]
}
