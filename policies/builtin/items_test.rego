package builtin_test

parked := amend(item("W-1", "parked"), "blocker", "No key.")

ungated := amend(item("W-2", "open"), "gated", false)

two_open := [item("W-1", "open"), item("W-2", "open")]

in_hand(status) := [green[0], gate("item W-1", status)]

stuck := {"gates": in_hand("fail"), "items": two_open, "history": repeated(3, in_hand("fail"))}

test_what_only_a_person_can_settle_is_listed if {
	explain({"gates": [green[0], gate("judge", "skipped")], "items": [parked, ungated, item("W-3", "passed")]}) == {
		"state": "blocked",
		"reason": "Only items that need a person are left: W-1 (parked: No key); W-2 (no gate).",
	}
}

test_any_other_work_keeps_the_run_going if {
	decide({"gates": red, "items": [parked]}).rule == "continue"
	decide({"items": [parked, item("W-2", "open")]}).rule == "continue"
	decide({"items": [parked], "said": {"keep_going": ["More."]}}).rule == "continue"
}

test_an_item_in_progress_elsewhere_is_work if {
	decide({"items": [parked, amend(ungated, "status", "in_progress")]}).rule == "continue"
}

test_under_stop_a_parked_item_ends_the_run if {
	explain({"items": [parked, item("W-2", "open")], "goal": {"on_blocked_item": "stop"}}) == {
		"state": "blocked",
		"reason": "This goal stops when an item is parked: W-1 (parked: No key).",
	}
}

test_an_item_that_stalls_is_parked if {
	result := explain(stuck)
	[result.state, result.park] == ["active", "W-1"]
	startswith(result.reason, "No progress for 3 stops")
}

test_under_stop_it_stalls_the_run if decide(amend(stuck, "goal", {"on_blocked_item": "stop"})).rule == "stalled"

test_the_next_item_is_counted_afresh if {
	decide(amend(stuck, "gates", [green[0], gate("item W-2", "fail")])).rule == "continue"
}

test_the_agent_gets_one_turn_to_attach_a_gate if {
	asking := {"gates": [green[0], gate("item W-2", "fail")], "items": [parked, ungated]}
	decide(asking).rule == "continue"
	decide(amend(asking, "history", [amend(past("c", []), "item", "W-1")])).rule == "continue"
	asked := amend(asking, "history", [amend(past("c", []), "item", "W-2")])
	decide(asked).rule == "nothing_to_work_on"
	decide(amend(asked, "items", [parked, item("W-2", "open")])).rule == "continue"
}

test_an_item_that_is_blocked_or_cannot_run_is_parked if {
	explain({"gates": in_hand("blocked"), "items": two_open}).park == "W-1"
	explain({"gates": in_hand("error"), "items": two_open, "history": repeated(2, in_hand("error"))}).park == "W-1"
}

test_a_stall_tells_of_the_items if {
	result := explain({"gates": red, "items": [parked], "history": repeated(3, red)})
	endswith(result.reason, "0 of 1 item passed. Parked: W-1 (parked: No key).")
}
