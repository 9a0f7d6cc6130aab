package preflight

import (
	"fmt"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

func blockCap(req *sdk.Request, agent *sdk.AgentFacts) sdk.Result {
	var f findings
	limits, limit := req.Goal.Limits, agent.BlockCap
	// The last iteration ends the goal, so it is never held.
	if limit != nil && limit.Blocks < limits.MaxIterations-1 {
		what := fmt.Sprintf("%s lets a hook hold %s in a row%s, and the goal allows %d iterations",
			agent.Title, stops(limit.Blocks), from(limit.Source), limits.MaxIterations)
		const overridden = "At the cap the agent ends the run as if it had succeeded."
		switch {
		case limit.ResetByTools && limit.Blocks >= limits.StallAfter:
			f.add(false, what, overridden+" A tool call resets the count, and goalhost usually sees a stall first.", limit.Fix)
		case limit.Setting == "":
			f.add(true, what, overridden+" No setting raises it.", limit.Fix)
		default:
			f.add(true, what, overridden, limit.Fix)
		}
	}
	for _, cutoff := range agent.Cutoffs {
		f.add(false, cutoff.What+from(cutoff.Source), "The stop hook is not called then, so the run goes no further and goalhost cannot say why.", cutoff.Fix)
	}
	return f.or(sdk.Pass("%s can be held for all %d iterations", agent.Title, limits.MaxIterations))
}

func hookTimeout(req *sdk.Request, agent *sdk.AgentFacts) sdk.Result {
	const killed = "The agent kills a hook that takes longer, and ends the run as if it had succeeded."
	slowest, total := gateTimes(req.Goal.Gates)
	var f findings
	for _, hook := range working(agent) {
		wait := time.Duration(hook.TimeoutSeconds) * time.Second
		what := fmt.Sprintf("%s waits %s for the stop hook%s", agent.Title, wait, from(hook.Source))
		fix := fmt.Sprintf("run `goalhost install --agent %s` to restore the hook's time-out, or lower the gates' with --timeout", agent.Name)
		switch {
		case wait <= seconds(slowest.TimeoutSeconds) && slowest.Name != "":
			f.add(true, fmt.Sprintf("%s, and %s may take %s", what, label(slowest), seconds(slowest.TimeoutSeconds)), killed, fix)
		case wait < total:
			f.add(false, fmt.Sprintf("%s, and the gates together may take %s", what, total), killed, fix)
		}
	}
	return f.or(sdk.Pass("%s waits long enough for the gates", agent.Title))
}

// gateTimes returns the gate with the longest time-out, and how long a stop
// may take. A stop usually waits for only one item, and not for a gate without a command.
func gateTimes(gates []sdk.GateSpec) (slowest sdk.GateSpec, total time.Duration) {
	var item time.Duration
	for _, gate := range gates {
		if gate.Run == "" && !gate.Traits.Judged {
			continue
		}
		if gate.TimeoutSeconds > slowest.TimeoutSeconds {
			slowest = gate
		}
		if gate.Item {
			item = max(item, seconds(gate.TimeoutSeconds))
		} else {
			total += seconds(gate.TimeoutSeconds)
		}
	}
	return slowest, total + item
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

func stops(n int) string {
	if n == 1 {
		return "1 stop"
	}
	return fmt.Sprintf("%d stops", n)
}
