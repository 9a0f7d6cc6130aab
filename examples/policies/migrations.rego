# A change to a migration ends the run, so that a person reviews it.
# Setting: migrations, a glob.
package goalhost.stop

default migrations_glob := "{migrations,**/migrations}/**"

migrations_glob := data.migrations

end contains {"state": "blocked", "reason": sprintf("Migrations need a review: %s.", [concat(", ", paths)])} if {
	paths := [path | some path in input.changes; glob.match(migrations_glob, ["/"], path)]
	paths != []
}
