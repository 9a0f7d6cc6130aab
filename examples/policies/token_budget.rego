# An unfinished run ends once it has used its tokens.
# Setting: token_budget.
package goalhost.stop

default token_budget := 5000000

token_budget := data.token_budget

tokens_used := input.event.usage.input_tokens + input.event.usage.output_tokens

end contains {"state": "exhausted", "reason": sprintf("%d tokens are used, of %d.", [tokens_used, token_budget])} if {
	tokens_used >= token_budget

	# An `end` comes before `met`, so finished work is let through.
	some gate in input.gates
	gate.required
	gate.status != "pass"
}

warn contains "Over 80% of the token budget is used." if tokens_used > token_budget * 0.8

warn contains "This agent reports no token usage, so the token budget is not enforced." if {
	input.goal.iteration == 1
	not input.event.usage
}
