// Package projectfs is the view of a project that every plugin gets: its
// regular files and folders, read-only, and nothing outside it.
package projectfs

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// FS is an fs.FS that follows a symbolic link only if it is relative and stays inside the project.
type FS struct{ root *os.Root }

// Open returns the view of the project at dir. The caller closes it.
func Open(dir string) (*FS, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &FS{root}, nil
}

// Close releases the project's folder.
func (p *FS) Close() error { return p.root.Close() }

// Lstat implements fs.ReadLinkFS.
func (p *FS) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(p.root.FS(), name) }

// ReadLink implements fs.ReadLinkFS.
func (p *FS) ReadLink(name string) (string, error) { return fs.ReadLink(p.root.FS(), name) }

// Open implements fs.FS. What the view leaves out is refused with fs.ErrPermission.
func (p *FS) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	refused := &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	file, err := p.root.OpenFile(name, openFlags, 0)
	if err != nil {
		// Only os.Root's own refusal to leave the folder comes without an errno.
		if _, ok := errors.AsType[syscall.Errno](err); !ok {
			return nil, refused
		}
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		_ = file.Close()
		return nil, refused
	}
	return file, nil
}
