package checkout

import (
	"crypto/sha1" //nolint:gosec // git's name for a blob, not a signature
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// maxHashed is the size above which a file is known by its size and time alone.
const maxHashed = 64 << 20

// version identifies a file's content. It is git's mode and blob id, so that
// a working file compares with a commit's without asking git.
type version string

const absent version = "-"

const (
	modeFile       = "100644"
	modeExecutable = "100755"
	modeSymlink    = "120000"
	modeSubmodule  = "160000"
	modeUnread     = "unread"
)

func gitVersion(mode, id string) version {
	if mode == "000000" {
		return absent
	}
	return version(mode + " " + id)
}

func (v version) mode() string { mode, _, _ := strings.Cut(string(v), " "); return mode }
func (v version) id() string   { _, id, _ := strings.Cut(string(v), " "); return id }

// objectFormat is the hash that a repository names its objects by.
type objectFormat struct{ SHA256 bool }

func (f objectFormat) newObject(kind string, size int64) hash.Hash {
	h := sha1.New() //nolint:gosec // see the import
	if f.SHA256 {
		h = sha256.New()
	}
	fmt.Fprintf(h, "%s %d\x00", kind, size)
	return h
}

func (f objectFormat) emptyTree() string { return fmt.Sprintf("%x", f.newObject("tree", 0).Sum(nil)) }

func (f objectFormat) blobID(size int64, content io.Reader) (string, error) {
	h := f.newObject("blob", size)
	_, err := io.CopyBuffer(h, io.LimitReader(content, size), make([]byte, min(size+1, 64<<10)))
	return fmt.Sprintf("%x", h.Sum(nil)), err
}

// stamp is what changes in a file's metadata whenever its content does.
type stamp struct {
	Size, Modified, Changed int64
	Mode                    fs.FileMode
}

func stampOf(info fs.FileInfo) stamp {
	changed := changeTime(info)
	if changed%int64(time.Second) == 0 {
		// The file system keeps whole seconds, so this is the latest that it can mean.
		changed += int64(2 * time.Second)
	}
	return stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changed, Mode: info.Mode()}
}

type hashed struct {
	Stamp   stamp
	Version version
}

// hasher finds the versions of a checkout's files, and reads only those whose stamp is new.
type hasher struct {
	root   string
	format objectFormat
	// earlier is the cache that it was given, and known the one that it makes.
	earlier, known map[string]hashed
}

func (h *hasher) version(name string) version {
	now := fileClock()
	info, err := os.Lstat(filepath.Join(h.root, name))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && info.IsDir() {
		return absent
	}
	if err != nil {
		return modeUnread
	}
	current := stampOf(info)
	for _, cache := range []map[string]hashed{h.known, h.earlier} {
		if entry := cache[name]; entry.Stamp == current {
			h.known[name] = entry
			return entry.Version
		}
	}
	v := h.read(name, current)
	// A file written in this very tick could change again and keep its stamp.
	if current.Changed < now {
		h.known[name] = hashed{current, v}
	}
	return v
}

func (h *hasher) read(name string, s stamp) version {
	if s.Size <= maxHashed {
		if content, mode, err := openContent(h.root, name, s.Mode); err == nil {
			defer content.Close()
			if id, err := h.format.blobID(s.Size, content); err == nil {
				return gitVersion(mode, id)
			}
		}
	}
	return gitVersion(modeUnread, fmt.Sprintf("%d.%d", s.Size, s.Modified))
}

// openContent opens what git would store for a file. It never leaves root,
// and never waits on a FIFO.
func openContent(root, name string, mode fs.FileMode) (content io.ReadCloser, gitMode string, err error) {
	dir, err := os.OpenRoot(root)
	if err != nil {
		return nil, "", err
	}
	defer dir.Close()
	switch {
	case mode&fs.ModeSymlink != 0:
		target, err := dir.Readlink(name)
		return io.NopCloser(strings.NewReader(filepath.ToSlash(target))), modeSymlink, err
	case !mode.IsRegular():
		return nil, "", fs.ErrInvalid
	case mode&0o100 != 0:
		gitMode = modeExecutable
	default:
		gitMode = modeFile
	}
	content, err = dir.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	return content, gitMode, err
}
