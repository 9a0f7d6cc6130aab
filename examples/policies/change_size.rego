# A change that is too large to review is not met until it is smaller.
# Setting: max_changed_lines.
package goalhost.stop

default change_size_limit := 800

change_size_limit := data.max_changed_lines

keep_going contains message if {
	input.changed_lines > change_size_limit
	message := sprintf("The change has %d lines and the cap is %d. Make it smaller, or escalate.", [
		input.changed_lines,
		change_size_limit,
	])
}
