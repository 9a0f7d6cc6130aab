package preflight

import (
	"cmp"
	"fmt"

	"github.com/goalhost/goalhost/sdk"
)

func permissions(req *sdk.Request, agent *sdk.AgentFacts) sdk.Result {
	p, unattended := agent.Permissions, req.Goal.Unattended
	mode := "the permission mode " + p.Mode + from(p.Source)
	var f findings
	switch p.Effect {
	case sdk.PermissionReadOnly:
		f.add(true, mode+" changes no file", "An agent that cannot change a file cannot finish a goal.", p.Fix)
	case sdk.PermissionAsks:
		f.add(unattended, mode+" asks before it acts", "The run waits at the first question until somebody answers it.", p.Fix)
	case sdk.PermissionDenies:
		f.add(unattended, mode+" refuses whatever no rule allows", "The goal stalls if the work needs a tool that is refused.", p.Fix)
	case sdk.PermissionRuns:
	default:
		f.add(false, fmt.Sprintf("the permission mode of %s cannot be read from its settings", agent.Title),
			"If it asks before it acts, the run waits until somebody answers.", cmp.Or(p.Fix, "start the agent in a mode that does not ask"))
	}
	const commands = "goalhost's reporting commands"
	switch p.Reporting {
	case sdk.PermissionAsks:
		f.add(unattended, commands+" need approval"+from(p.ReportingSource),
			"The run waits when the agent calls `goalhost note` or `goalhost item`.", p.ReportingFix)
	case sdk.PermissionDenies:
		f.add(false, commands+" are refused"+from(p.ReportingSource),
			"The agent can neither park an item nor ask for a person, so it tries until the goal stalls.", p.ReportingFix)
	case sdk.PermissionRuns, sdk.PermissionReadOnly:
	}
	return f.or(sdk.Pass("%s does not wait for a person", mode))
}
