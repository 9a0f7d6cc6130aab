//go:build unix

package checkout

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkStop reports the checkout's part of a stop as a multiple of one `git status`, timed in turn with it.
func BenchmarkStop(b *testing.B) {
	for _, files := range []int{10, 15_000, 150_000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			p := arm(b, inGit, ".env", "dir0")
			for i := range files {
				dir := filepath.Join(p.Root, fmt.Sprint("dir", i/50))
				p.must(os.MkdirAll(dir, 0o755))
				p.must(os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".txt")), fmt.Appendln(nil, i%100), 0o644))
			}
			// Git reads a file again for as long as it is as young as the index.
			p.sh(`git config gc.auto 0; sleep 1; save`)
			began := time.Now()
			p.must(p.Begin(b.Context()))
			b.Logf("arming took %v", time.Since(began))
			for _, turn := range []struct{ name, script string }{
				{"idle", `true`},
				{"edit", `echo $$ | tee a.txt >dir0/0.txt`},
				{"commit", `echo $$ >a.txt; git commit -qam work`},
			} {
				b.Run(turn.name, func(b *testing.B) { timeStops(b, p, turn.script) })
			}
		})
	}
}

func timeStops(b *testing.B, p *project, turn string) {
	var status time.Duration
	p.stop()
	for b.Loop() {
		b.StopTimer()
		p.sh(turn)
		began := time.Now()
		p.sh(`exec git --no-optional-locks status`)
		status += time.Since(began)
		b.StartTimer()
		p.stop()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(status), "statuses/op")
}
