package plugin

// wazero validates every function of a module before it looks in its cache,
// which for a Go-built one is half the cost of loading it. It never reads the
// functions again. So a module is validated and compiled whole once, and its
// machine code is filed under its outline, which a stop loads in its place.
// Should that ever miss unnoticed, the module traps: an error, never a pass.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tetratelabs/wazero"

	"github.com/goalhost/goalhost/host/version"
)

// sealFile holds the checksum of the machine code. wazero checks only part of an entry, and jumps to offsets in the rest.
const sealFile = "seal"

var errNotCached = errors.New("the module's machine code is not in the cache")

// compileCached is compile with the machine code kept in dir, which is made anew when it is damaged or stale.
func compileCached(ctx context.Context, code []byte, dir string) (*wasmModule, error) {
	m, err := loadCached(ctx, code, dir)
	if err != nil && fillCache(ctx, code, dir) == nil {
		m, err = loadCached(ctx, code, dir)
	}
	if err != nil {
		// A cache that cannot be written costs time, not the answer.
		return compile(ctx, code)
	}
	return m, nil
}

func loadCached(ctx context.Context, code []byte, dir string) (*wasmModule, error) {
	entry, before := onlyEntry(dir)
	if seal, _ := os.ReadFile(filepath.Join(dir, sealFile)); before == nil || string(seal) != sealOf(entry) {
		return nil, errNotCached
	}
	m, err := compileIn(ctx, code, outline, dir)
	if err != nil {
		return nil, err
	}
	// After a miss, as on another processor, wazero has written the outline's own machine code.
	if _, after := onlyEntry(dir); after == nil || !os.SameFile(before, after) || before.Size() != after.Size() {
		m.close()
		return nil, errNotCached
	}
	return m, nil
}

func fillCache(ctx context.Context, code []byte, dir string) error {
	scratch, err := os.MkdirTemp(filepath.Dir(dir), "compiling-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	filled := filepath.Join(scratch, "outline")
	whole, errWhole := makeEntry(ctx, code, bound, filepath.Join(scratch, "whole"))
	entry, errOutline := makeEntry(ctx, code, outline, filled)
	if err := cmp.Or(errWhole, errOutline); err != nil {
		return err
	}
	seal := []byte(sealOf(whole))
	if err := errors.Join(os.Rename(whole, entry), os.WriteFile(filepath.Join(filled, sealFile), seal, 0o600), os.RemoveAll(dir)); err != nil {
		return err
	}
	return os.Rename(filled, dir)
}

// makeEntry compiles a form of the module in the new folder dir, and returns the file that wazero wrote.
func makeEntry(ctx context.Context, code []byte, as form, dir string) (string, error) {
	m, err := compileIn(ctx, code, as, dir)
	if err != nil {
		return "", err
	}
	m.close()
	entry, info := onlyEntry(dir)
	if info == nil {
		return "", errNotCached
	}
	return entry, nil
}

func compileIn(ctx context.Context, code []byte, as form, dir string) (*wasmModule, error) {
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return nil, err
	}
	return compileAs(ctx, code, as, cache)
}

// onlyEntry returns wazero's entry under dir, or a nil info unless there is exactly one.
func onlyEntry(dir string) (path string, info fs.FileInfo) {
	if entries, _ := fs.Glob(os.DirFS(dir), "*/*"); len(entries) == 1 {
		path = filepath.Join(dir, entries[0])
		info, _ = os.Stat(path)
	}
	return path, info
}

// sealOf names this goalhost, whose [bound] shaped the entry. What cannot be read changes the sum.
func sealOf(entry string) string {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	if file, err := os.Open(entry); err == nil {
		_, _ = io.Copy(sum, file)
		_ = file.Close()
	}
	return fmt.Sprintf("v2 %s %08x\n", version.Number, sum.Sum32())
}
