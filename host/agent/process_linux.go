package agent

import (
	"bytes"
	"fmt"
	"os"
)

func describeProcess(pid int) (name string, parent int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return "", 0
	}
	// The name, in brackets, may hold anything.
	open, closing := bytes.IndexByte(status, '('), bytes.LastIndexByte(status, ')')
	var state string
	if _, err := fmt.Sscan(string(status[closing+1:]), &state, &parent); err != nil || open < 0 {
		return "", 0
	}
	return string(status[open+1 : closing]), parent
}
