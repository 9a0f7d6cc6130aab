package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

const (
	// maxLastMessage bounds what gates and policies see of the agent's reply.
	maxLastMessage      = 32 << 10
	policyModuleTimeout = 30 * time.Second
)

// policyInput is what is known before any gate has run.
func policyInput(g *goal.Goal, iteration int, event sdk.PolicyEvent, now time.Time) sdk.PolicyInput {
	event.BackgroundTasks = append([]sdk.BackgroundTask{}, event.BackgroundTasks...)
	accepted := []string{}
	for _, finding := range g.Accepted {
		accepted = append(accepted, finding.Text)
	}
	return sdk.PolicyInput{
		Goal: sdk.PolicyGoal{
			Objective: g.Objective, Iteration: iteration, Limits: g.Limits.ForPlugins(),
			SecondsLeft: g.TimeLeft(now).Seconds(), OnBlockedItem: string(g.OnBlockedItem), Accepted: accepted,
		},
		Event: event, Gates: []sdk.PolicyGate{}, Items: []sdk.PolicyItem{}, Changes: []string{},
		History: append([]sdk.PastStop{}, g.History...), Now: now.Format(time.RFC3339),
	}
}

// policyEvent is a stop as policies see it, with the cursor from which to count tokens next time.
func (e *Engine) policyEvent(g *goal.Goal, ev agent.Event) (sdk.PolicyEvent, json.RawMessage) {
	event := sdk.PolicyEvent{Agent: ev.Agent, LastMessage: text.Clip(e.Mask(ev.Message), maxLastMessage), Usage: g.Last.Usage}
	for _, task := range ev.Background {
		task.Description = text.Line(e.Mask(task.Description), 200)
		event.BackgroundTasks = append(event.BackgroundTasks, task)
	}
	cursor := transcript.Bookmark{After: g.ArmedAt}
	_ = json.Unmarshal(g.Last.UsageCursor, &cursor) // There is none before the first stop.
	usage, cursor, err := transcript.ReadUsage(ev.Agent, ev.Transcript, cursor)
	if err != nil || usage == (sdk.Usage{}) {
		return event, g.Last.UsageCursor
	}
	usage.ContextWindow = max(usage.ContextWindow, ev.ContextWindow)
	if before := g.Last.Usage; before != nil {
		usage.InputTokens += before.InputTokens
		usage.OutputTokens += before.OutputTokens
	}
	event.Usage = &usage
	next, _ := json.Marshal(cursor)
	return event, next
}

// question is what the policies are asked once the gates have run.
func (r *round) question(ctx context.Context, event sdk.PolicyEvent, now time.Time) (q store.KeptInput, err error) {
	in := policyInput(&r.goal, r.iteration, event, now)
	in.Goal.Objective, in.Gates, in.Content = r.forPlugins.Objective, r.policyGates(), r.seen.Content
	_, judged := r.goal.Judge()
	for _, item := range r.goal.Items {
		in.Items = append(in.Items, sdk.PolicyItem{
			ID: item.ID, Title: item.Title, Status: string(item.Status), Blocker: item.Blocker,
			Gated: item.Verify != "" || judged, Fresh: item.Settled || fresh(r.results[item.GateName()]),
		})
	}
	for _, change := range r.seen.Changes {
		in.Changes = append(in.Changes, change.Path)
	}
	// Counting lines reads every changed file, and only a user's policy looks at the count.
	if len(r.goal.Rego)+len(r.goal.PolicyModules) > 0 {
		if in.ChangedLines, err = r.seen.ChangedLines(ctx); err != nil {
			return q, err
		}
	}
	q.Input = in
	q.Modules, err = r.askModules(ctx, &in)
	return q, err
}

func (r *round) askModules(ctx context.Context, in *sdk.PolicyInput) (all sdk.Verdict, err error) {
	for _, module := range r.goal.PolicyModules {
		resp, err := r.askModule(ctx, module, in)
		if err != nil {
			return all, fmt.Errorf("the policy %s failed: %w", module.Name, err)
		}
		all.KeepGoing, all.Warn, all.End = slices.Concat(all.KeepGoing, resp.KeepGoing), slices.Concat(all.Warn, resp.Warn), slices.Concat(all.End, resp.End)
	}
	return all, nil
}

func (r *round) askModule(ctx context.Context, module goal.Gate, in *sdk.PolicyInput) (sdk.Response, error) {
	req, err := r.runner.Request(module)
	if err != nil {
		return sdk.Response{}, err
	}
	req.Op, req.Config, req.Input = sdk.OpPolicy, module.With, in
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(time.Duration(module.Timeout), policyModuleTimeout))
	defer cancel()
	return r.runner.Plugins.Call(ctx, module.Type, req)
}

func (r *round) policyGates() []sdk.PolicyGate {
	gates := []sdk.PolicyGate{}
	add := func(name string, required bool) {
		result := r.results[name]
		gates = append(gates, sdk.PolicyGate{
			Name: name, Status: string(result.Status), Summary: result.Summary, Measure: result.Measure,
			Required: required, Fresh: fresh(result), Signature: result.Signature,
		})
	}
	for _, gate := range r.goal.Gates {
		add(gate.Name, !gate.Optional)
	}
	if r.inHand != "" {
		add(goal.Item{ID: r.inHand}.GateName(), true)
	}
	return gates
}

// past is what later stops will remember of this one.
func (r *round) past() sdk.PastStop {
	return sdk.PastStop{
		Iteration: r.iteration, Content: r.seen.Content, Gates: r.policyGates(),
		Item: r.inHand, ItemsPassed: len(r.goal.ItemsThatAre(goal.ItemPassed)),
	}
}
