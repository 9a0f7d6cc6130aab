package goalhost.stop

keep_going contains sprintf("Record the change in %s.", [data.team.changelog]) if {
	not data.team.changelog in input.changes
}
