//go:build unix

package plugin

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// stampOf changes whenever the file is written or replaced: unlike the time of
// modification, the time of change cannot be set back. It is "" if unknown.
func stampOf(path string) string {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return ""
	}
	return fmt.Sprint(stat.Dev, stat.Ino, stat.Size, stat.Ctim)
}
