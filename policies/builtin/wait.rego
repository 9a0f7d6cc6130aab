package builtin

# A background shell never defers a stop, since nothing would wake the session.
wait := sprintf("Waiting for a subagent: %s.", [concat(", ", subagents)]) if {
	subagents != []
	input.goal.seconds_left > 0
}

subagents := [task.description |
	some task in input.event.background_tasks
	task.type == "subagent"
	task.status in {"running", "pending"}
]
