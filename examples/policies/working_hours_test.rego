package goalhost.stop_test

import data.goalhost.stop

ends_for_the_day(now, status) if {
	ending := {"state": "blocked", "reason": "It is outside working hours."}
	ending in stop.end with input as {"now": now, "gates": [{"required": true, "status": status}]}
		with data.working_hours as {"from": "9:00"}
}

test_work_goes_on_in_working_hours if {
	not ends_for_the_day("2030-01-07T09:00:00+09:00", "fail")
	not ends_for_the_day("2030-01-11T17:59:59-08:00", "fail")
}

test_it_ends_in_the_evening if ends_for_the_day("2030-01-07T18:00:00+09:00", "fail")

test_it_ends_at_the_weekend if ends_for_the_day("2030-01-12T10:00:00Z", "fail")

test_finished_work_is_met_at_any_hour if not ends_for_the_day("2030-01-07T23:00:00Z", "pass")
