package gate

import (
	"context"
	"maps"
	"slices"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/sdk"
)

// RunAll returns a result for each gate, in order. A gate starts once all that
// it needs have passed, and is skipped if one has not. A gate in known is not
// run, and that result stands for it.
func (r Runner) RunAll(ctx context.Context, gates []goal.Gate, known map[string]goal.Result) []goal.Result {
	s := schedule{Runner: r, results: map[string]goal.Result{}, finished: make(chan goal.Result, len(gates))}
	maps.Copy(s.results, known)
	// One gate may print a file in which another has left its secret.
	environ := slices.Clone(r.Env)
	for _, g := range gates {
		environ = append(environ, ownEnv(g)...)
		if _, ok := known[g.Name]; !ok {
			s.waiting = append(s.waiting, g)
		}
	}
	s.masker = secret.From(environ, r.Keys...)

	for s.startReady(ctx); s.running > 0; s.startReady(ctx) {
		s.record(<-s.finished)
	}
	results := make([]goal.Result, len(gates))
	for i, g := range gates {
		result, ok := s.results[g.Name]
		if !ok {
			result = goal.Result{Name: g.Name, Status: goal.Skipped, Summary: "waits for " + s.unmetNeed(g)}
		}
		results[i] = result
	}
	return results
}

// schedule is the progress of one [Runner.RunAll].
type schedule struct {
	Runner
	masker   secret.Masker
	waiting  []goal.Gate
	running  int
	finished chan goal.Result
	results  map[string]goal.Result
}

func (s *schedule) startReady(ctx context.Context) {
	for s.running < max(s.Concurrency, 1) {
		i := slices.IndexFunc(s.waiting, func(g goal.Gate) bool { return s.unmetNeed(g) == "" })
		if i < 0 {
			return
		}
		s.start(ctx, s.waiting[i])
		s.waiting = slices.Delete(s.waiting, i, i+1)
	}
}

// unmetNeed names a gate that g needs and that has not passed, or returns "".
func (s *schedule) unmetNeed(g goal.Gate) string {
	for _, need := range g.Needs {
		if s.results[need].Status != goal.Pass {
			return need
		}
	}
	return ""
}

func (s *schedule) start(ctx context.Context, g goal.Gate) {
	if s.Started != nil {
		s.Started(g.Name)
	}
	s.running++
	a := s.newAttempt(g, s.masker)
	var req sdk.Request
	if s.Request != nil {
		var err error
		if req, err = s.Request(g); err != nil {
			s.finished <- a.finish(couldNotRun(err))
			return
		}
	}
	go func() { s.finished <- a.finish(a.run(ctx, req)) }()
}

func (s *schedule) record(result goal.Result) {
	s.running--
	s.results[result.Name] = result
	if s.Finished != nil {
		s.Finished(result)
	}
}
