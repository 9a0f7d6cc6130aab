package plugin

import (
	"context"
	"errors"
	"fmt"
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

// compile turns a WASI command into machine code.
func compile(ctx context.Context, code []byte) (*wasmModule, error) {
	return compileAs(ctx, code, bound, nil)
}

// form is [bound] or [outline].
type form func(code []byte) ([]byte, error)

// compileAs compiles a form of the module, through cache unless that is nil.
func compileAs(ctx context.Context, code []byte, as form, cache wazero.CompilationCache) (*wasmModule, error) {
	m := &wasmModule{runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().
		WithMemoryLimitPages(maxMemory/pageSize).
		WithCloseOnContextDone(true).
		WithDebugInfoEnabled(false).
		WithCompilationCache(cache))}
	if err := m.load(ctx, code, as); err != nil {
		m.close()
		return nil, fmt.Errorf("not a usable WASM module (%w); build a WASI preview 1 command, or declare a native plugin with `exec`", err)
	}
	return m, nil
}

func (m *wasmModule) load(ctx context.Context, code []byte, as form) (err error) {
	if code, err = as(code); err != nil {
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
