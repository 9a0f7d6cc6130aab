package policy

import (
	"context"
	"slices"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

// Replayed is a recorded stop, decided again.
type Replayed struct {
	Iteration int      `json:"iteration"`
	Recorded  Decision `json:"recorded"`
	Decision  Decision `json:"decision"`
}

// Differs says whether the agent or the person would have heard something else.
func (r Replayed) Differs() bool {
	was, is := r.Recorded, r.Decision
	return was.State != is.State || is.Park != "" || !slices.Equal(was.KeepGoing, is.KeepGoing) || !slices.Equal(was.Warn, is.Warn)
}

// Replay decides again each of a goal's stops whose input was kept. Each is
// decided on the history that it really had, whatever p makes of earlier ones.
func (p *Policy) Replay(ctx context.Context, events []goal.Event, inputs map[int]store.KeptInput) ([]Replayed, error) {
	var stops []Replayed
	for _, event := range events {
		if event.Kind != goal.Stopped || event.Evaluation == nil {
			continue
		}
		was := event.Evaluation
		kept, ok := inputs[was.Iteration]
		if !ok {
			continue
		}
		decision, err := p.Decide(ctx, kept.Input, kept.Modules)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			decision = Decision{State: string(goal.Errored), Reason: err.Error()}
		}
		recorded := Decision{State: string(event.State), Reason: event.Reason, Rule: was.Rule, KeepGoing: was.KeepGoing, Warn: was.Warnings}
		stops = append(stops, Replayed{Iteration: was.Iteration, Recorded: recorded, Decision: decision})
	}
	return stops, nil
}
