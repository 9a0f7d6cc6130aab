package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// The sets that policies add to.
const (
	keepGoing = "keep_going"
	warn      = "warn"
	end       = "end"
)

var (
	sets      = []string{keepGoing, warn, end}
	endStates = []string{"blocked", "stalled", "exhausted"}
)

// What is passed on of the policies' words: so many messages of each set, of so many bytes.
const (
	maxMessages = 20
	maxMessage  = 1000
)

// moduleRule is the Rule of a message from a policy that is a plugin.
const moduleRule = "policy module"

// Message is one member of `keep_going`, `warn` or `end`.
type Message struct {
	Set string `json:"set"`
	// State is set for `end`.
	State string `json:"state,omitempty"`
	Text  string `json:"text"`
	// Rule is the place of the rule that said it, as FILE:LINE.
	Rule string `json:"rule"`
}

// newMessage reads a member of a set.
func newMessage(set string, member *ast.Term, rule string) (Message, error) {
	m := Message{Set: set, Rule: rule}
	var err error
	if set == end {
		var ending sdk.Ending
		err = decode(member, &ending)
		m.State, m.Text = ending.State, ending.Reason
	} else {
		err = decode(member, &m.Text)
	}
	if err != nil {
		return m, fmt.Errorf("%s: %s cannot hold %s; %s", rule, set, text.Line(member.String(), 200), shapeOf(set))
	}
	return m, m.validate()
}

func (m Message) blocks() bool { return m.State == "blocked" }

func shapeOf(set string) string {
	if set == end {
		return `write it as: end contains {"state": "blocked", "reason": "…"} if …`
	}
	return fmt.Sprintf(`write it as: %s contains "a message" if …`, set)
}

func (m Message) validate() error {
	if m.Set == end && !slices.Contains(endStates, m.State) {
		return errEndState(m.Rule, m.State)
	}
	if text.Line(m.Text, maxMessage) == "" {
		return fmt.Errorf("%s: %s has a member that gives no reason; %s", m.Rule, m.Set, shapeOf(m.Set))
	}
	return nil
}

func errEndState(rule, state string) error {
	return fmt.Errorf("%s: a policy cannot end a goal as %q; use one of: %s",
		rule, text.Line(state, 50), strings.Join(endStates, ", "))
}

func moduleMessages(v sdk.Verdict) ([]Message, error) {
	var messages []Message
	var errs []error
	add := func(set, state, text string) {
		m := Message{Set: set, State: state, Text: text, Rule: moduleRule}
		messages, errs = append(messages, m), append(errs, m.validate())
	}
	for _, text := range v.KeepGoing {
		add(keepGoing, "", text)
	}
	for _, text := range v.Warn {
		add(warn, "", text)
	}
	for _, ending := range v.End {
		add(end, ending.State, ending.Reason)
	}
	return messages, errors.Join(errs...)
}

func inSet(messages []Message, set string) []Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m Message) bool { return m.Set != set })
}

// texts returns what a set's messages say, each once.
func texts(messages []Message, set string) []string {
	var said []string
	for _, m := range inSet(messages, set) {
		said = append(said, m.Text)
	}
	slices.Sort(said)
	said = slices.Compact(said)
	if more := len(said) - maxMessages; more > 0 {
		said = append(said[:maxMessages], fmt.Sprintf("And %d more.", more))
	}
	return said
}
