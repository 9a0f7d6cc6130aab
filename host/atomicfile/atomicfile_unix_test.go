//go:build unix

package atomicfile

import (
	"context"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

func TestProgramStartsAtOnceWhileOthersDo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var others sync.WaitGroup
	defer others.Wait()
	defer cancel()
	for range 4 {
		others.Go(func() {
			for ctx.Err() == nil {
				_ = exec.Command("true").Run()
			}
		})
	}
	program := filepath.Join(t.TempDir(), "program")
	for range 200 {
		if err := Write(program, []byte("#!/bin/sh\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := exec.Command(program).Run(); err != nil {
			t.Fatal(err)
		}
	}
}
