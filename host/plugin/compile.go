package plugin

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const (
	// maxMemory is a WASM module's memory limit, in bytes.
	maxMemory = 512 << 20
	pageSize  = 64 << 10
)

// wasmModule is a compiled module. Each request gets a new instance of it.
type wasmModule struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
}

func (m *wasmModule) close() { _ = m.runtime.Close(context.Background()) }

// compile turns a WASI command into machine code, through cache unless that is nil.
func compile(ctx context.Context, code []byte, cache wazero.CompilationCache) (*wasmModule, error) {
	m := &wasmModule{runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().
		WithMemoryLimitPages(maxMemory/pageSize).
		WithCloseOnContextDone(true).
		WithDebugInfoEnabled(false).
		WithCompilationCache(cache))}
	if err := m.load(ctx, code); err != nil {
		m.close()
		return nil, fmt.Errorf("not a usable WASM module (%w); build a WASI preview 1 command, or declare a native plugin with `exec`", err)
	}
	return m, nil
}

func (m *wasmModule) load(ctx context.Context, code []byte) (err error) {
	if code, err = bound(code); err != nil {
		return err
	}
	m.compiled, err = m.runtime.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), code)
	if err != nil {
		return err
	}
	if m.compiled.ExportedFunctions()["_start"] == nil {
		return errors.New("it exports no _start")
	}
	_, err = wasi_snapshot_preview1.Instantiate(ctx, m.runtime)
	return err
}

// compileCached is compile with the machine code kept in dir. wazero checks only
// part of an entry, and jumps to offsets in the rest, so dir is sealed with a
// checksum and made anew when that does not match.
func compileCached(ctx context.Context, code []byte, dir string) (*wasmModule, error) {
	sealPath := filepath.Join(dir, "seal")
	seal, _ := os.ReadFile(sealPath)
	intact := string(seal) == checksum(dir)
	if !intact && os.RemoveAll(dir) != nil {
		return compile(ctx, code, nil)
	}
	var m *wasmModule
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err == nil {
		m, err = compile(ctx, code, cache)
	}
	if err != nil {
		// A cache that cannot be written costs time, not the answer.
		return compile(ctx, code, nil)
	}
	if !intact {
		_ = os.WriteFile(sealPath, []byte(checksum(dir)), 0o600)
	}
	return m, nil
}

// checksum covers wazero's entries under dir. What cannot be read changes the sum.
func checksum(dir string) string {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	entries, _ := fs.Glob(os.DirFS(dir), "*/*")
	for _, entry := range entries {
		if file, err := os.Open(filepath.Join(dir, entry)); err == nil {
			_, _ = io.Copy(sum, file)
			_ = file.Close()
		}
	}
	return fmt.Sprintf("v1 %08x\n", sum.Sum32())
}
