package builtin_test

import data.builtin

# The input of a first stop, far from the limits, with the given fields replaced.
stop(fields) := object.union(
	{
		"goal": {
			"iteration": 1,
			"limits": {"max_iterations": 20, "deadline_seconds": 1000, "stall_after": 3},
			"seconds_left": 1000,
			"on_blocked_item": "park",
		},
		"event": {"background_tasks": []},
		"gates": [],
		"items": [],
		"content": "c",
		"history": [],
		"said": {"keep_going": [], "end": []},
	},
	fields,
)

gate(name, status) := {
	"name": name,
	"status": status,
	"summary": "so it says",
	"required": true,
	"fresh": true,
	"signature": status,
}

item(id, status) := {"id": id, "status": status, "gated": true, "fresh": true, "blocker": ""}

amend(part, field, value) := object.union(part, {field: value})

past(content, gates) := {"content": content, "gates": gates, "item": "", "items_passed": 0}

repeated(n, gates) := [past("c", gates) | some _ in numbers.range(1, n)]

green := [gate("tests", "pass")]

red := [gate("tests", "fail")]

decide(fields) := result if {
	given := stop(fields)
	result := builtin.decision with input as given
}

explain(fields) := result if {
	given := stop(fields)
	result := builtin.explanation with input as given
}
