package gate

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// createLog makes a gate's log afresh. The part of dir from .goalhost down is
// the project's to tamper with, so no link is followed there.
func createLog(dir, gate string) (*os.File, error) {
	if dir == "" {
		return nil, errors.New("no log is wanted")
	}
	const separator = string(filepath.Separator)
	trusted := filepath.Dir(dir)
	if i := strings.LastIndex(dir, separator+".goalhost"+separator); i >= 0 {
		trusted = dir[:i+1]
	}
	root, err := os.OpenRoot(trusted)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	path := ""
	for folder := range strings.SplitSeq(strings.Trim(dir[len(trusted):], separator), separator) {
		path = filepath.Join(path, folder)
		if err := makeFolder(root, path); err != nil {
			return nil, err
		}
	}
	path = filepath.Join(path, url.QueryEscape(gate)+".log")
	_ = root.Remove(path) // If something stays, the exclusive create says so.
	return root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func makeFolder(root *os.Root, path string) error {
	info, err := root.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return root.MkdirAll(path, 0o700)
	}
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a plain folder", path)
	}
	return err
}
