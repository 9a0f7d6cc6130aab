# A goal that changes anything is not met until the changelog has changed too.
# Setting: changelog, the file's path.
package goalhost.stop

default changelog_file := "CHANGELOG.md"

changelog_file := data.changelog

keep_going contains sprintf("Add an entry to %s.", [changelog_file]) if {
	input.changes != []
	not changelog_file in input.changes
}
