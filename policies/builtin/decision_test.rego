package builtin_test

ends := {"end": [
	{"state": "stalled", "text": "Enough.", "rule": "a.rego:3"},
	{"state": "blocked", "text": "Ask.", "rule": "b.rego:3"},
]}

test_passing_gates_are_met if {
	explain({"gates": green}) == {"state": "met", "reason": "Every required gate passed."}
}

test_items_alone_can_be_met if decide({"items": [item("W-1", "passed")]}).rule == "met"

test_nothing_is_no_proof if decide({}).rule == "continue"

test_an_optional_gate_is_no_proof if decide({"gates": [amend(green[0], "required", false)]}).rule == "continue"

test_an_optional_gate_does_not_decide if {
	decide({"gates": [green[0], amend(gate("lint", "blocked"), "required", false)]}).rule == "met"
}

test_only_pass_is_a_pass if {
	every status in ["fail", "warn", "timeout", "error", "skipped", "PASS", ""] {
		decide({"gates": [gate("tests", status)]}).rule == "continue"
	}
}

test_a_remembered_pass_is_no_proof if {
	decide({"gates": [amend(green[0], "fresh", false)]}).reason == "The goal is not proved yet."
	decide({"gates": green, "items": [amend(item("W-1", "passed"), "fresh", false)]}).rule == "continue"
}

test_a_failing_gate_is_named if decide({"gates": red}).reason == `Gate "tests" fails.`

test_keep_going_holds_a_passing_goal if {
	held := decide({"gates": green, "said": {"keep_going": ["Add a changelog."]}})
	[held.rule, held.reason] == ["continue", "Add a changelog."]
}

test_an_end_comes_before_met_and_blocked_comes_first if {
	explain({"gates": green, "said": ends}) == {"state": "blocked", "rule": "b.rego:3", "reason": "Ask. Enough."}
}

test_a_blocked_gate_asks_for_a_person if {
	explain({"gates": [gate("judge", "blocked")]}) == {
		"state": "blocked",
		"reason": `Gate "judge" needs a person: so it says.`,
	}
}

test_the_last_turn_can_be_met if decide({"gates": green, "goal": {"iteration": 20, "seconds_left": -1}}).rule == "met"

test_the_iterations_run_out if {
	explain({"gates": red, "goal": {"iteration": 20}}) == {
		"state": "exhausted",
		"reason": `The limit of 20 iterations is reached. Gate "tests" fails: so it says.`,
	}
}

test_keep_going_lifts_no_limit if {
	explain({"gates": green, "goal": {"seconds_left": 0}, "said": {"keep_going": ["More."]}}) == {
		"state": "exhausted",
		"reason": "The deadline has passed. A policy says: More.",
	}
}

test_the_last_turns_are_announced if {
	not decide({"gates": red, "goal": {"iteration": 17, "seconds_left": 101}}).last_turns
	decide({"gates": red, "goal": {"iteration": 18}}).last_turns
	decide({"gates": red, "goal": {"seconds_left": 100}}).last_turns
}
