package policy

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/goalhost/goalhost/host/goal"
)

// Check finds the mistakes that would make a policy fail or never speak, and
// gives each on a line of its own, with its file and line.
func Check(files []goal.RegoFile, data map[string]any) error {
	if len(files) == 0 {
		return nil
	}
	if _, err := newStore(data); err != nil {
		return err
	}
	modules, err := parse(files)
	if err != nil {
		return err
	}
	if err := checkEach(modules, checkPackage); err != nil {
		return err
	}
	if err := checkRules(modules, checkHead); err != nil {
		return err
	}
	schemas, err := inputSchemas()
	if err != nil {
		return err
	}
	compiler := newCompiler().WithSchemas(schemas)
	if compiler.Compile(modules); compiler.Failed() {
		return mistakes(compiler.Errors)
	}
	uses, err := traceUses(compiler)
	if err != nil {
		return err
	}
	used := usedRules(compiler)
	return checkRules(compiler.Modules, func(rule *ast.Rule) error {
		switch name := ruleName(rule); {
		case !used[name] && strings.HasPrefix(name, "test_"):
			return fmt.Errorf("%s: the test %s is in a policy's file; move it to a file named NAME_test.rego", place(rule.Location), name)
		case !used[name]:
			return fmt.Errorf("%s: nothing reads the rule %s; name it one of %s, or use it in one of those",
				place(rule.Location), name, strings.Join(sets, ", "))
		}
		return errors.Join(checkMemberType(compiler, rule), uses.check(rule))
	})
}

// UnsetData returns, as "FILE:LINE: data.KEY", each setting that the policies
// read and data lacks. It is no mistake where the policy has a default.
func UnsetData(files []goal.RegoFile, data map[string]any) ([]string, error) {
	modules, err := parse(files)
	if err != nil {
		return nil, err
	}
	settings, err := toTerm(data)
	if err != nil {
		return nil, err
	}
	var unset []string
	for _, module := range modules {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			ref, _ := term.Value.(ast.Ref)
			if len(ref) > 1 && ref.HasPrefix(ast.DefaultRootRef) && !ref.HasPrefix(stopRef()[:2]) {
				if _, err := settings.Value.Find(ref.GroundPrefix()[1:]); err != nil {
					unset = append(unset, fmt.Sprintf("%s: %s", place(term.Location), ref.GroundPrefix()))
				}
			}
			return false
		})
	}
	slices.Sort(unset)
	return slices.Compact(unset), nil
}

func checkEach(modules map[string]*ast.Module, check func(*ast.Module) error) error {
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(modules)) {
		errs = append(errs, check(modules[key]))
	}
	return errors.Join(errs...)
}

func checkRules(modules map[string]*ast.Module, check func(*ast.Rule) error) error {
	return checkEach(modules, func(module *ast.Module) error {
		var errs []error
		for _, rule := range module.Rules {
			errs = append(errs, check(rule))
		}
		return errors.Join(errs...)
	})
}

func checkPackage(module *ast.Module) error {
	if !module.Package.Path.Equal(stopRef()) {
		return fmt.Errorf("%s: goalhost does not read %s; write `package goalhost.stop`",
			place(module.Package.Location), module.Package)
	}
	return nil
}

// checkHead checks as much of what a rule adds to a set as its head shows.
func checkHead(rule *ast.Rule) error {
	set, at := ruleName(rule), place(rule.Location)
	if !slices.Contains(sets, set) {
		return nil
	}
	if rule.Head.RuleKind() != ast.MultiValue || len(rule.Head.Ref()) > 1 {
		return errNotASet(rule, set)
	}
	member := rule.Head.Key
	if object, ok := member.Value.(ast.Object); ok && set == end {
		member = withPlaceholders(object)
	}
	if !ast.IsConstant(member.Value) {
		return nil
	}
	_, err := newMessage(set, member, at)
	return err
}

// checkMemberType asks the type checker whether a computed member would do
// as the argument of a function that takes only strings, or only objects.
func checkMemberType(compiler *ast.Compiler, rule *ast.Rule) error {
	set, probe := ruleName(rule), ast.Lower
	if set == end {
		probe = ast.ObjectKeys
	}
	if !slices.Contains(sets, set) || compiler.PassesTypeCheck(append(slices.Clip(rule.Body), probe.Expr(rule.Head.Key))) {
		return nil
	}
	return fmt.Errorf("%s: %s cannot hold what this rule adds; %s", place(rule.Location), set, shapeOf(set))
}

// withPlaceholders returns an ending with a valid value for each one that is computed.
func withPlaceholders(ending ast.Object) *ast.Term {
	filled := ast.NewObject()
	ending.Foreach(func(key, value *ast.Term) {
		if !ast.IsConstant(value.Value) {
			value = ast.StringTerm(endStates[0])
		}
		filled.Insert(key, value)
	})
	return ast.NewTerm(filled)
}

// usedRules returns the names of the three sets, and of the rules that those depend on.
func usedRules(compiler *ast.Compiler) map[string]bool {
	used, seen := map[string]bool{}, map[*ast.Rule]bool{}
	var visit func(*ast.Rule)
	visit = func(rule *ast.Rule) {
		if seen[rule] {
			return
		}
		seen[rule], used[ruleName(rule)] = true, true
		for dependency := range compiler.Graph.Dependencies(rule) {
			visit(dependency.(*ast.Rule))
		}
		if rule.Else != nil {
			visit(rule.Else)
		}
	}
	for _, set := range sets {
		for _, rule := range compiler.GetRulesWithPrefix(stopRef(set)) {
			visit(rule)
		}
	}
	return used
}
