package builtin_test

import data.builtin

tasks(type, status) := {"event": {"background_tasks": [{"type": type, "status": status, "description": "review"}]}}

test_a_running_subagent_defers_the_stop if {
	builtin.wait == "Waiting for a subagent: review." with input as stop(tasks("subagent", "running"))
}

test_a_finished_subagent_does_not if {
	not builtin.wait with input as stop(tasks("subagent", "completed"))
}

test_a_background_shell_does_not if {
	not builtin.wait with input as stop(tasks("shell", "running"))
}

test_nothing_waits_past_the_deadline if {
	not builtin.wait with input as stop(amend(tasks("subagent", "running"), "goal", {"seconds_left": 0}))
}
