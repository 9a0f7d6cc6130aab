package agent

import (
	"os"
	"slices"
)

// clientProcess returns the process that started this hook, looking through the
// shell that ran its command. It is 0 when unknown.
func clientProcess() int {
	pid := os.Getppid()
	name, parent := describeProcess(pid)
	switch {
	case name == "":
		return 0
	case slices.Contains([]string{"sh", "bash", "dash", "zsh", "fish", "ksh", "ash", "tcsh", "nu", "pwsh"}, name):
		return parent
	}
	return pid
}
