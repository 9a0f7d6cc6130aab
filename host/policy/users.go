package policy

import (
	"context"
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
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
	store, err := newStore(data)
	if err != nil {
		return nil, err
	}
	modules, err := parseFiles(files)
	if err != nil {
		return nil, err
	}
	compiler := newCompiler().WithSkipStages(ast.StageCheckTypes, ast.StageBuildRequiredCapabilities)
	if compiler.Compile(modules); compiler.Failed() {
		return nil, mistakes(compiler.Errors)
	}
	return &program{compiler: compiler, store: store}, nil
}

func parseFiles(files []goal.RegoFile) (map[string]*ast.Module, error) {
	modules := map[string]*ast.Module{}
	var errs []error
	for i, file := range files {
		module, err := parse(file.Name, file.Source)
		if err != nil {
			errs = append(errs, syntaxMistake(file.Name, err))
			continue
		}
		// The key is unique even if two layers use one name.
		modules[fmt.Sprint(i, file.Name)] = module
	}
	return modules, errors.Join(errs...)
}

func newStore(data map[string]any) (storage.Store, error) {
	if _, ok := data["goalhost"]; ok {
		return nil, errors.New(`the policies' data has a key "goalhost", which would hide their rules; rename that key in the config`)
	}
	value, err := ast.InterfaceToValue(data)
	if err != nil {
		return nil, fmt.Errorf("the policies' data is not JSON: %w; correct it in the config", err)
	}
	return inmem.NewFromASTObject(value.(ast.Object)), nil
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
	return messages, nil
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
