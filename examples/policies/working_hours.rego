# Outside working hours, an unfinished run ends instead of going on unwatched.
# Setting: working_hours, with the keys from, until (later the same day) and days.
package goalhost.stop

default working_hours_setting := {}

working_hours_setting := data.working_hours

working_hours := object.union(
	{"from": "09:00", "until": "18:00", "days": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]},
	working_hours_setting,
)

end contains {"state": "blocked", "reason": "It is outside working hours."} if {
	not working_hours_apply

	# An `end` comes before `met`, so finished work is let through.
	some gate in input.gates
	gate.required
	gate.status != "pass"
}

working_hours_apply if {
	# Without its offset, input.now is what the clock on the wall shows.
	now := time.parse_ns("2006-01-02T15:04", substring(input.now, 0, 16))
	time.weekday(now) in working_hours.days
	time.clock(now) >= time.clock(time.parse_ns("2006 15:04", concat(" ", ["2000", working_hours.from])))
	time.clock(now) < time.clock(time.parse_ns("2006 15:04", concat(" ", ["2000", working_hours.until])))
}
