package source

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goalhost/goalhost/host/text"
)

const progressEvery = 2 * time.Second

// meter counts the bytes written to it, and reports while a transfer lasts. A quick one stays silent.
type meter struct {
	done, total atomic.Int64
	stopped     chan struct{}
	reporter    sync.WaitGroup
}

// startMeter reports nothing while underWay, if given, is false.
func startMeter(w io.Writer, doing string, underWay func() bool) *meter {
	m := &meter{stopped: make(chan struct{})}
	m.reporter.Go(func() {
		for elapsed := progressEvery; ; elapsed += progressEvery {
			select {
			case <-m.stopped:
				return
			case <-time.After(progressEvery):
				if underWay == nil || underWay() {
					fmt.Fprintf(w, "%s: %s%s\n", text.Line(doing, 200), m.amount(), elapsed)
				}
			}
		}
	})
	return m
}

func (m *meter) amount() string {
	const mib = 1 << 20
	switch done, total := float64(m.done.Load()), float64(m.total.Load()); {
	case total > 0:
		return fmt.Sprintf("%.1f of %.1f MiB, ", done/mib, total/mib)
	case done > 0:
		return fmt.Sprintf("%.1f MiB, ", done/mib)
	}
	return ""
}

func (m *meter) Write(p []byte) (int, error) {
	m.done.Add(int64(len(p)))
	return len(p), nil
}

func (m *meter) stop() {
	close(m.stopped)
	m.reporter.Wait()
}
