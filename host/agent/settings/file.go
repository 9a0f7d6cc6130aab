package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/goalhost/goalhost/host/atomicfile"
)

// MaxSize is the most bytes that a settings file may have.
const MaxSize = 64 << 20

// maxLinks bounds a chain of symbolic links, as the system does.
const maxLinks = 40

// Content is a file's exact bytes, or its absence.
type Content struct {
	Text   string
	Exists bool
}

// Read returns a file's content. A missing file is no error.
func Read(path string) (Content, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return Content{}, nil
	case err != nil:
		return Content{}, fmt.Errorf("%w; make it readable", err)
	case !info.Mode().IsRegular():
		return Content{}, fmt.Errorf("%s is not a regular file; move it away", path)
	case info.Size() > MaxSize:
		return Content{}, fmt.Errorf("%s has %d bytes and the limit is %d; make it smaller", path, info.Size(), MaxSize)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Content{}, fmt.Errorf("%w; make it readable", err)
	}
	return Content{Text: string(data), Exists: true}, nil
}

// target follows symbolic links to the file that is to be replaced, which need not exist yet.
func target(path string) string {
	for range maxLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(path), link)
		}
		path = link
	}
	return path
}

// write replaces a file atomically and keeps its mode.
func write(path, text string, folderMode, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(text), mode)
}

// missingFolders lists the folders that writing a file would make.
func missingFolders(path string) []string {
	dir := filepath.Dir(path)
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) || dir == path {
		return nil
	}
	return append(missingFolders(dir), dir)
}
