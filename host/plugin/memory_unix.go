//go:build unix

package plugin

import (
	"context"
	"fmt"
	"syscall"

	"github.com/tetratelabs/wazero/experimental"
)

// reserveMemory gives an instance address space for its whole limit, of which it
// pays only for the pages that it touches. wazero's own memory is copied as it
// grows, which is slow and takes several times the limit. Call free once the instance has ended.
func reserveMemory(ctx context.Context) (_ context.Context, free func(), _ error) {
	space, err := syscall.Mmap(-1, 0, maxMemory, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil, nil, fmt.Errorf("no room for its memory: %w; raise the limit on virtual memory", err)
	}
	allocate := func(_, _ uint64) experimental.LinearMemory { return reserved(space) }
	return experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(allocate)), func() { _ = syscall.Munmap(space) }, nil
}

type reserved []byte

func (r reserved) Reallocate(size uint64) []byte { return r[:size] }

// Free does nothing, since wazero may call it while the instance still runs.
func (reserved) Free() {}
