# A stop policy adds to three sets:
#
#   keep_going  strings: the goal is not met, and the agent is told why
#   warn        strings: shown, and decide nothing
#   end         {"state": "blocked", "stalled" or "exhausted", "reason": "..."}
#
# `goalhost policy schema` describes `input`; `data` is the config's [data] table.
package goalhost.stop

keep_going contains sprintf("Remove %s, which a merge left behind.", [path]) if {
	some path in input.changes
	endswith(path, ".orig")
}
