package builtin_test

broken := [gate("tests", "error")]

measured(left) := [amend(red[0], "measure", left)]

test_the_fourth_identical_stop_is_stalled if {
	decide({"gates": red, "history": repeated(2, red)}).rule == "continue"
	explain({"gates": red, "history": repeated(3, red)}) == {
		"state": "stalled",
		"reason": `No progress for 3 stops: the same files, and the same result. Gate "tests" fails: so it says.`,
	}
}

test_exhausted_wins_a_tie if {
	decide({"gates": red, "history": repeated(3, red), "goal": {"iteration": 20}}).rule == "max_iterations"
}

test_only_the_latest_stops_count if {
	decide({"gates": red, "history": array.concat([past("old", green)], repeated(3, red))}).rule == "stalled"
	decide({"gates": red, "history": array.concat(repeated(5, red), [past("old", red)])}).rule == "continue"
}

test_a_lasting_failure_with_moving_content_is_firm if {
	moving := decide({"gates": red, "content": "new", "history": repeated(9, red)})
	[moving.rule, moving.firm] == ["continue", true]
}

test_another_failure_is_progress if {
	other := decide({"gates": [amend(red[0], "signature", "other")], "history": repeated(3, red)})
	[other.rule, other.firm] == ["continue", false]
}

test_a_better_measure_is_progress if {
	decide({"gates": measured(4), "history": repeated(3, measured(5))}).rule == "continue"
	decide({"gates": measured(6), "history": repeated(3, measured(5))}).rule == "stalled"
}

test_a_passed_item_is_progress if {
	decide({"gates": red, "items": [item("W-1", "passed")], "history": repeated(3, red)}).rule == "continue"
}

test_noise_in_an_optional_gate_is_no_progress if {
	noisy := [red[0], amend(gate("lint", "fail"), "required", false)]
	decide({"gates": noisy, "history": repeated(3, red)}).rule == "stalled"
}

test_an_ignored_policy_stalls if {
	decide({"gates": green, "said": {"keep_going": ["More."]}, "history": repeated(3, green)}).rule == "stalled"
}

test_a_gate_that_keeps_failing_to_run_is_an_error if {
	decide({"gates": broken, "history": repeated(1, broken)}).rule == "continue"
	explain({"gates": broken, "content": "new", "history": repeated(2, broken)}) == {
		"state": "error",
		"reason": `Gate "tests" could not run at 3 stops in a row: so it says.`,
	}
}

test_it_takes_stall_after_stops_and_at_least_three if {
	decide({"gates": broken, "history": repeated(3, broken), "goal": {"limits": {"stall_after": 5}}}).rule == "continue"
	hasty := {"limits": {"stall_after": 1}}
	decide({"gates": broken, "content": "new", "history": repeated(1, broken), "goal": hasty}).rule == "continue"
}

test_a_run_in_between_resets_the_count if {
	decide({"gates": broken, "history": [past("a", broken), past("b", broken), past("c", red)]}).rule == "continue"
}

test_a_flip_on_the_same_content_is_flaky if {
	decide({"gates": red, "history": [past("c", green)]}).flaky == {"tests"}
	contains(explain({"gates": green, "history": [past("c", red)]}).reason, `Gate "tests" is flaky`)
}

test_a_fix_or_a_remembered_result_is_not_flaky if {
	decide({"gates": green, "history": [past("old", red)]}).flaky == set()
	decide({"gates": red, "history": [past("c", [amend(green[0], "fresh", false)])]}).flaky == set()
	decide({"gates": green, "history": [past("c", broken)]}).flaky == set()
}

test_a_skipped_gate_is_named_only_if_nothing_else_fails if {
	skipped := gate("deploy", "skipped")
	contains(explain({"gates": [skipped], "goal": {"iteration": 20}}).reason, `"deploy" was skipped`)
	not contains(explain({"gates": [red[0], skipped], "goal": {"iteration": 20}}).reason, "deploy")
}
