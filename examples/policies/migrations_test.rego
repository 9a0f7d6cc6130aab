package goalhost.stop_test

import data.goalhost.stop

migration_review := {"state": "blocked", "reason": "Migrations need a review: db/migrations/1.sql."}

test_a_migration_needs_a_person if {
	migration_review in stop.end with input as {"changes": ["db/migrations/1.sql", "main.go"]}
		with data.migrations as "db/migrations/**"
}

test_other_changes_do_not if {
	not migration_review in stop.end with input as {"changes": ["db/migrations/1.sql"]}
		with data.migrations as "schema/**"
}
