package goalhost.stop_test

import data.goalhost.stop

test_a_change_needs_a_changelog_entry if {
	"Add an entry to CHANGELOG.md." in stop.keep_going with input as {"changes": ["main.go"]}
		with data.changelog as "CHANGELOG.md"
}

test_an_entry_is_enough if {
	not "Add an entry to NEWS.md." in stop.keep_going with input as {"changes": ["NEWS.md", "main.go"]}
		with data.changelog as "NEWS.md"
}

test_no_change_needs_no_entry if {
	not "Add an entry to NEWS.md." in stop.keep_going with input as {"changes": []}
		with data.changelog as "NEWS.md"
}
