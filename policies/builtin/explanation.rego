package builtin

# The state that each rule of the decision leads to, and the reason for the person.
explanation := {"state": state, "rule": source, "reason": concat(" ", {end.text | some end in input.said.end})} if {
	rule == "end"

	# "blocked" sorts first, so a request for a person wins.
	[state, source] := min({[end.state, end.rule] | some end in input.said.end})
}

explanation := ending("met", array.concat([proof], doubts)) if rule == "met"

explanation := ending("blocked", [about(gate, "needs a person") | some gate in decisive; gate.status == "blocked"]) if {
	rule == "gate_blocked"
}

explanation := ending("blocked", [sprintf("Only items that need a person are left: %s.", [listed(unfinished)])]) if {
	rule == "nothing_to_work_on"
}

explanation := ending("blocked", [sprintf("This goal stops when an item is parked: %s.", [listed(parked)])]) if {
	rule == "item_parked"
}

explanation := ending("exhausted", array.concat([used], shortfall)) if {
	rule == "max_iterations"
	used := sprintf("The limit of %s is reached.", [counted(input.goal.limits.max_iterations, "iteration")])
}

explanation := ending("exhausted", array.concat(["The deadline has passed."], shortfall)) if rule == "deadline"

explanation := ending("error", [about(gate, kept_failing) | some gate in decisive; gate.name in cannot_run]) if {
	rule == "cannot_run"
}

explanation := ending("stalled", array.concat([standstill], shortfall)) if rule == "stalled"

explanation := {"state": "active", "park": trim_prefix(parkable[0].name, "item "), "reason": blocker} if rule == "park"

ending(state, sentences) := {"state": state, "reason": concat(" ", sentences)}

default proof := "Every required gate passed."

proof := "Every required gate and every item passed." if input.items != []

doubts := [sprintf("Gate %q is flaky: it both passed and failed on the same files.", [name]) | some name in flaky]

standstill := sprintf("No progress for %s: the same files, and the same result.", [counted(count(window), "stop")])

kept_failing := sprintf("could not run at %d stops in a row", [max([input.goal.limits.stall_after, 3])])

# What stands between the goal and met.
shortfall := array.flatten([
	[about(gate, verbs[gate.status]) | some gate in failing],
	[about(gate, "was skipped") | {other.status | some other in failing} == {"skipped"}; some gate in failing],
	[sprintf("A policy says: %s", [message]) | some message in input.said.keep_going],
	[sprintf("%d of %s passed.", [count(input.items) - count(unfinished), counted(count(input.items), "item")]) |
		unfinished != []
	],
	[sprintf("Parked: %s.", [listed(parked)]) | parked != []],
	doubts,
])

about(gate, what) := sprintf("Gate %q %s.", [gate.name, what]) if {
	gate.summary == ""
} else := sprintf("Gate %q %s.", [gate.name, trim_right(gate.summary, ".")]) if {
	startswith(gate.summary, what)
} else := sprintf("Gate %q %s: %s.", [gate.name, what, trim_right(gate.summary, ".")])

blocker := about(parkable[0], "needs a person") if {
	parkable[0].status == "blocked"
} else := about(parkable[0], kept_failing) if {
	parkable[0].name in cannot_run
} else := concat(" ", [standstill, about(parkable[0], object.get(verbs, parkable[0].status, "did not pass"))])

parked := [item | some item in unfinished; item.status == "parked"]

listed(items) := concat("; ", [sprintf("%s (%s)", [item.id, obstacle(item)]) | some item in items])

obstacle(item) := "no gate" if {
	item.status != "parked"
} else := "parked" if {
	item.blocker == ""
} else := sprintf("parked: %s", [trim_right(substring(item.blocker, 0, 200), ".")])

counted(1, noun) := sprintf("1 %s", [noun])

counted(n, noun) := sprintf("%d %ss", [n, noun]) if n != 1
