package goalhost.stop_test

import data.goalhost.stop

test_team_asks_for_a_changelog_entry if {
	stop.keep_going == {"Record the change in CHANGELOG.md."} with input as {"changes": ["main.go"]}
}

test_team_is_content_with_one if {
	count(stop.keep_going) == 0 with input as {"changes": ["main.go", "CHANGELOG.md"]}
}
