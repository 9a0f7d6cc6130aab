package builtin

# The input is that of every policy, and in input.said what the others said.
decision := {
	"rule": rule,
	"reason": unmet,
	"flaky": flaky,
	"firm": same_failure,
	"last_turns": last_turns,
}

default rule := "continue"

# The first branch that holds decides.
rule := "end" if {
	input.said.end != []
} else := "met" if {
	proved
	input.said.keep_going == []
} else := "gate_blocked" if {
	some gate in decisive
	gate.status == "blocked"
} else := "nothing_to_work_on" if {
	unfinished != []
	input.said.keep_going == []
	not work_left
} else := "item_parked" if {
	input.goal.on_blocked_item == "stop"
	some item in unfinished
	item.status == "parked"
} else := "max_iterations" if {
	input.goal.iteration >= input.goal.limits.max_iterations
} else := "deadline" if {
	input.goal.seconds_left <= 0
} else := "cannot_run" if {
	some gate in decisive
	gate.name in cannot_run
} else := "park" if {
	in_hand_is_stuck
} else := "stalled" if {
	no_progress
}

# Proof

proved if {
	evidence := array.concat(required, input.items)
	evidence != []
	failing == []
	unfinished == []
	not false in [part.fresh | some part in evidence]
}

required := [gate | some gate in input.gates; gate.required]

failing := [gate | some gate in required; gate.status != "pass"]

unfinished := [item | some item in input.items; item.status != "passed"]

default unmet := "The goal is not proved yet."

unmet := concat(" ", sentences) if {
	sentences := array.concat(
		[sprintf("Gate %q %s.", [gate.name, verbs[gate.status]]) | some gate in failing],
		input.said.keep_going,
	)
	sentences != []
}

verbs := {"fail": "fails", "warn": "warns", "timeout": "timed out", "error": "could not run", "blocked": "is blocked"}

# Items

work_left if {
	some item in unfinished
	[item.status, item.gated] in {["open", true], ["in_progress", true], ["in_progress", false]}
}

# A skipped gate only waits for something else.
work_left if {
	some gate in failing
	gate.status != "skipped"
	gate.name != left_ungated
}

default left_ungated := ""

# An item without a gate is in hand for one turn, in which the agent may attach one.
left_ungated := concat(" ", ["item", item.id]) if {
	asked := last(1)[0].item
	some item in unfinished
	[item.id, item.gated] == [asked, false]
}

# The gate of the item in hand, where its trouble parks the item and the run goes on.
parkable := [gate |
	input.goal.on_blocked_item == "park"
	some gate in failing
	startswith(gate.name, "item ")
]

# The failing gates whose trouble ends the run.
decisive := [gate | some gate in failing; not gate in parkable]

in_hand_is_stuck if parkable[0].status == "blocked"

in_hand_is_stuck if parkable[0].name in cannot_run

in_hand_is_stuck if {
	parkable != []
	no_progress
}

# Progress

# The last n stops; undefined until there have been that many.
last(n) := array.slice(input.history, count(input.history) - n, count(input.history)) if count(input.history) >= n

window := last(input.goal.limits.stall_after)

no_progress if {
	same_failure
	{stop.content | some stop in window} == {input.content}
}

default same_failure := false

# The gate of the item in hand is among the failures, so a new item is counted afresh.
same_failure if {
	{[failures(stop.gates), stop.items_passed] | some stop in window} == {[
		failures(input.gates),
		count(input.items) - count(unfinished),
	]}
	not measure_improved
}

failures(gates) := {[gate.name, gate.status, gate.signature] | some gate in gates; gate.required; gate.status != "pass"}

measure_improved if {
	measures := {gate.name: gate.measure | some gate in required}
	earlier := window[_].gates[_]
	measures[earlier.name] < earlier.measure
}

cannot_run := intersection({{gate.name | some gate in stop.gates; gate.status == "error"} |
	some stop in array.concat(last(max([input.goal.limits.stall_after, 3]) - 1), [input])
})

flaky contains name if {
	some [name, content, "pass"] in results
	results & {[name, content, "fail"], [name, content, "timeout"]} != set()
}

results contains [gate.name, stop.content, gate.status] if {
	some stop in array.concat(input.history, [input])
	some gate in stop.gates
	gate.fresh
}

last_turns := true in [
	(input.goal.limits.max_iterations - input.goal.iteration) <= 2,
	input.goal.seconds_left <= (input.goal.limits.deadline_seconds / 10),
]
