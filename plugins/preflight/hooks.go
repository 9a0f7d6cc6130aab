package preflight

import (
	"fmt"

	"github.com/goalhost/goalhost/sdk"
)

const unheld = "Without its stop hook goalhost runs no gate, and the run ends at the agent's first stop with no message."

func hooks(req *sdk.Request, agent *sdk.AgentFacts) sdk.Result {
	var f findings
	if agent.HooksDisabledBy != "" {
		f.add(true, "hooks are switched off by "+agent.HooksDisabledBy, unheld, agent.HooksDisabledFix)
	}
	for _, file := range agent.DroppedFiles {
		place := file.Source
		if file.Line > 0 {
			place = fmt.Sprintf("%s:%d", place, file.Line)
		}
		f.add(!agent.Registered, fmt.Sprintf("%s ignores a whole settings file: %s: %s", agent.Title, place, file.Problem),
			"None of the hooks and permission rules in that file apply.", "mend "+place)
	}
	install := fmt.Sprintf("run `goalhost install --agent %s`", agent.Name)
	starts := len(working(agent)) > 0
	for _, hook := range agent.Registrations {
		if hook.Problem != "" {
			f.add(!starts, fmt.Sprintf("the stop hook in %s does not start: %s", hook.Source, hook.Problem), unheld, install)
		}
	}
	if len(f) == 0 && !agent.Registered {
		f.add(true, agent.Title+" loads no stop hook of goalhost's", unheld, install)
	}
	return append(f, untrusted(req, agent)...).or(sdk.Pass("%s will call goalhost's stop hook", agent.Title))
}

// untrusted only warns where a person who is about will be asked for the trust, or may start the agent in a way that needs none.
func untrusted(req *sdk.Request, agent *sdk.AgentFacts) findings {
	var f findings
	for _, trust := range agent.Untrusted {
		what := fmt.Sprintf("%s has no record that you trust %s", agent.Title, trust.What)
		switch {
		case trust.Silent:
			hooked := req.Facts.Session != nil && req.Facts.Session.Hooked
			f.add(!hooked && (trust.Certain || req.Goal.Unattended), what, "Until you do, it can skip goalhost's hooks and say nothing, so the run ends at its first stop.", trust.Fix)
		case req.Facts.Session == nil: // a session that runs is past the question
			f.add(req.Goal.Unattended, what, "An interactive session waits at that question, and runs no hook until it is answered.", trust.Fix)
		}
	}
	return f
}

func working(agent *sdk.AgentFacts) []sdk.Registration {
	var hooks []sdk.Registration
	for _, hook := range agent.Registrations {
		if hook.Problem == "" {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}
