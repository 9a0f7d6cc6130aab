package policy

import (
	"context"
	"fmt"
	"runtime/metrics"
	"time"
)

// The bounds of one query.
const (
	evalTimeout = 5 * time.Second
	maxHeap     = 1 << 30
)

// bounded returns a context that ends, with the cause, when a query has run
// too long or grown too large. A hook that the system kills could tell nobody.
func bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		start, ticker := time.Now(), time.NewTicker(50*time.Millisecond)
		defer ticker.Stop()
		heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if metrics.Read(heap); heap[0].Value.Uint64() > maxHeap {
				cancel(fmt.Errorf("it used more than %d MiB", maxHeap>>20))
			} else if time.Since(start) > evalTimeout {
				cancel(fmt.Errorf("it ran for more than %s", evalTimeout))
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
