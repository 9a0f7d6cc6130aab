package proc

// Identify returns a value that stays the same while the process runs, and
// differs for a later process with the same id. It is "" if none is running.
func Identify(pid int) string {
	if pid <= 0 {
		return ""
	}
	return startTime(pid)
}
