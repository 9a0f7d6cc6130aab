package goalhost.stop_test

import data.goalhost.stop

change_size_messages(lines) := [message |
	some message in stop.keep_going with input as {"changed_lines": lines} with data.max_changed_lines as 100
	startswith(message, "The change has")
]

test_a_change_over_the_cap_is_held if {
	change_size_messages(101) == ["The change has 101 lines and the cap is 100. Make it smaller, or escalate."]
}

test_a_change_at_the_cap_is_not if change_size_messages(100) == []
