package policy

import (
	"context"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// stopRef returns the path of the package goalhost.stop, or of a rule in it.
func stopRef(rule ...string) ast.Ref {
	ref := ast.Ref{ast.DefaultRootDocument, ast.StringTerm("goalhost"), ast.StringTerm("stop")}
	for _, name := range rule {
		ref = append(ref, ast.StringTerm(name))
	}
	return ref
}

// compileUsers leaves out the type check, which was made at arming.
func compileUsers(files []goal.RegoFile, data map[string]any) (*program, error) {
	return compile(newCompiler().WithSkipStages(ast.StageCheckTypes, ast.StageBuildRequiredCapabilities), files, data)
}

// hear collects what the policy modules and the users' Rego have to say.
func (p *Policy) hear(ctx context.Context, input sdk.PolicyInput, modules sdk.Verdict) ([]Message, error) {
	messages, err := moduleMessages(modules)
	if err != nil {
		return nil, err
	}
	if p.users != nil {
		said, err := p.users.messages(ctx, input)
		if err != nil {
			return nil, err
		}
		messages = append(messages, said...)
	}
	for i, m := range messages {
		messages[i].Text = text.Line(m.Text, maxMessage)
	}
	return slices.DeleteFunc(messages, func(m Message) bool { return m.blocks() && slices.Contains(input.Goal.Accepted, m.Text) }), nil
}

func (p *program) messages(ctx context.Context, input sdk.PolicyInput) ([]Message, error) {
	in, err := toTerm(withLists(input))
	if err != nil {
		return nil, err
	}
	var messages []Message
	for _, set := range sets {
		rules := p.compiler.GetRulesWithPrefix(stopRef(set))
		if len(rules) == 0 {
			continue
		}
		origins := &originTracer{set: set, current: rules[0], rules: map[string]*ast.Rule{}}
		value, err := p.eval(ctx, stopRef(set), in, origins)
		if err != nil {
			return nil, runMistake(origins.current, err)
		}
		members, ok := setOf(value)
		if !ok {
			return nil, errNotASet(rules[0], set)
		}
		for _, member := range members {
			m, err := newMessage(set, member, place(origins.of(member).Location))
			if err != nil {
				return nil, err
			}
			messages = append(messages, m)
		}
	}
	return messages, nil
}

func setOf(term *ast.Term) ([]*ast.Term, bool) {
	if term == nil {
		return nil, false
	}
	set, ok := term.Value.(ast.Set)
	if !ok {
		return nil, false
	}
	return set.Slice(), true
}

// originTracer notes which rule added each member to a set.
type originTracer struct {
	set   string
	rules map[string]*ast.Rule
	// current is the set's rule that was entered last.
	current *ast.Rule
}

func (*originTracer) Enabled() bool               { return true }
func (*originTracer) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (t *originTracer) TraceEvent(event topdown.Event) {
	rule, ok := event.Node.(*ast.Rule)
	if !ok || ruleName(rule) != t.set {
		return
	}
	t.current = rule
	if event.Op == topdown.ExitOp && rule.Head.Key != nil {
		t.rules[event.Plug(rule.Head.Key).String()] = rule
	}
}

func (t *originTracer) of(member *ast.Term) *ast.Rule {
	if rule, ok := t.rules[member.String()]; ok {
		return rule
	}
	return t.current
}

func ruleName(rule *ast.Rule) string { return rule.Head.Ref()[0].Value.String() }
