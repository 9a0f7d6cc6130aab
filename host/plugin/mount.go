package plugin

import (
	"io/fs"
	"path"

	"github.com/tetratelabs/wazero"
	wasisys "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"
)

// guestRoot is where a WASM module finds the project.
const guestRoot = "/project"

// mount serves the confined view of the project. wazero's own directory
// mounts, the read-only one too, follow symbolic links out of the folder.
func mount(project fs.ReadLinkFS) wazero.FSConfig {
	readOnly := &sysfs.ReadFS{FS: withLinks{&sysfs.AdaptFS{FS: project}, project}}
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
