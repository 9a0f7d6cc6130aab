package goalhost.stop_test

import data.goalhost.stop

test_docs_holds_the_agent_until_a_page_changes if {
	count(stop.keep_going) == 1 with input as {"changes": ["main.go", "docs/logo.png"]}
}

test_docs_takes_a_page_at_any_depth if {
	every path in ["README.md", "docs/flags.md", "docs/guide/start.rst"] {
		count(stop.keep_going) == 0 with input as {"changes": [path]}
	}
}
