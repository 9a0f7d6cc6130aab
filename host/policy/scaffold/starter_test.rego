package goalhost.stop_test

import data.goalhost.stop

test_starter_holds_the_agent if {
	"Remove a.go.orig, which a merge left behind." in stop.keep_going with input as {"changes": ["a.go.orig"]}
}

test_starter_lets_other_changes_through if {
	not "Remove a.go, which a merge left behind." in stop.keep_going with input as {"changes": ["a.go"]}
}
