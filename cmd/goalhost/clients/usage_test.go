package clients

import (
	"testing"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

const reportTokens = `package goalhost.stop

end contains {"state": "exhausted", "reason": sprintf("used %d and %d.", [u.input_tokens, u.output_tokens])} if u := input.event.usage
`

func TestPolicySeesTheTokensUsed(t *testing.T) {
	ways := map[string]func(*world){
		"hook": func(w *world) { w.armRedGoal(); w.prompt("go") },
		"run":  func(w *world) { w.writeRedProject(); w.try("goalhost", w.runArgs()...) },
	}
	for _, c := range []client{claude, codex, gemini} {
		for name, work := range ways {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				w := newWorld(t, c)
				w.write(".goalhost/policies/tokens.rego", reportTokens)
				w.model.Script(scripted.Run("true"), claimDone)

				work(w)

				w.wantText("the reason", w.status("reason").Str, "used 200 and 20.")
			})
		}
	}
}
