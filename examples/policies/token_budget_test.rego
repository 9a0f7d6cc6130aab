package goalhost.stop_test

import data.goalhost.stop

after_tokens(used, status) := said if {
	given := {
		"event": {"usage": {"input_tokens": used - 1, "output_tokens": 1}},
		"gates": [{"required": true, "status": status}],
	}
	said := {"end": stop.end, "warn": stop.warn} with input as given with data.token_budget as 100
}

out_of_tokens := {"state": "exhausted", "reason": "100 tokens are used, of 100."}

test_a_spent_budget_ends_the_run if out_of_tokens in after_tokens(100, "fail").end

test_finished_work_is_met_whatever_it_cost if not out_of_tokens in after_tokens(100, "pass").end

test_a_warning_comes_first if {
	not "Over 80% of the token budget is used." in after_tokens(80, "fail").warn
	"Over 80% of the token budget is used." in after_tokens(81, "fail").warn
}

test_unknown_usage_is_said if {
	some message in stop.warn with input as {"goal": {"iteration": 1}, "event": {}}
	contains(message, "not enforced")
}
