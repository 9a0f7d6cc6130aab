package plugin

import (
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/tetratelabs/wazero"
	wasisys "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"

	"github.com/goalhost/goalhost/sdk/projectfs"
)

// guestRoot is where a WASM module finds the project.
const guestRoot = "/project"

// maxOpenFiles keeps a module from using up the descriptors that goalhost needs for its ledger.
const maxOpenFiles = 512

// mount serves the confined view of the project. wazero's own directory
// mounts, the read-only one too, follow symbolic links out of the folder.
func mount(project *projectfs.FS) wazero.FSConfig {
	readOnly := &sysfs.ReadFS{FS: withLinks{&sysfs.AdaptFS{FS: &rationed{project: project}}, project}}
	return wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(readOnly, guestRoot)
}

// withLinks lets a module tell a symbolic link, as handlers in the other runtimes can.
type withLinks struct {
	wasisys.FS
	project fs.ReadLinkFS
}

func (l withLinks) Lstat(name string) (sys.Stat_t, wasisys.Errno) {
	info, err := l.project.Lstat(path.Clean(name))
	if err != nil {
		return sys.Stat_t{}, wasisys.UnwrapOSError(err)
	}
	return sys.NewStat_t(info), 0
}

func (l withLinks) Readlink(name string) (string, wasisys.Errno) {
	target, err := l.project.ReadLink(path.Clean(name))
	return target, wasisys.UnwrapOSError(err)
}

// rationed counts the open files of one instance, which runs on one goroutine.
type rationed struct {
	project *projectfs.FS
	open    int
}

func (r *rationed) Open(name string) (fs.File, error) {
	if r.open >= maxOpenFiles {
		return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.EMFILE}
	}
	file, err := r.project.Open(name)
	if err != nil {
		return nil, err
	}
	r.open++
	return rationedFile{file.(*os.File), r}, nil
}

type rationedFile struct {
	*os.File
	from *rationed
}

func (f rationedFile) Close() error {
	f.from.open--
	return f.File.Close()
}
