package policy

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// uses follows the parts of `input` through compiled rules, to find conditions that are well typed
// for OPA and yet can never tell anything: a field misspelt in a function or under `every`,
// a status that does not exist, a list compared with a number.
type uses struct {
	compiler *ast.Compiler
	// shapes holds what each variable may stand for. The compiler gives each a name of its own.
	shapes map[ast.Var][]*shape
	grown  bool
}

func traceUses(compiler *ast.Compiler) (*uses, error) {
	root, err := inputShape()
	if err != nil {
		return nil, err
	}
	u := &uses{compiler: compiler, shapes: map[ast.Var][]*shape{ast.InputRootDocument.Value.(ast.Var): {root}}, grown: true}
	for u.grown {
		u.grown = false
		for _, module := range compiler.Modules {
			ast.WalkExprs(module, func(expr *ast.Expr) bool { u.learn(expr); return false })
		}
	}
	return u, nil
}

func (u *uses) learn(expr *ast.Expr) {
	if every, ok := expr.Terms.(*ast.Every); ok {
		for _, list := range u.of(every.Domain) {
			u.bind(every.Value, list.Items)
		}
		return
	}
	if !expr.IsCall() {
		return
	}
	args := expr.Operands()
	if expr.IsEquality() {
		u.bind(args[0], u.of(args[1])...)
		u.bind(args[1], u.of(args[0])...)
	}
	for _, function := range u.compiler.GetRulesExact(expr.Operator()) {
		for i, parameter := range function.Head.Args[:min(len(args), len(function.Head.Args))] {
			u.bind(parameter, u.of(args[i])...)
		}
	}
}

func (u *uses) bind(term *ast.Term, shapes ...*shape) {
	name, ok := term.Value.(ast.Var)
	for _, s := range shapes {
		if ok && name.IsGenerated() && s != nil && !slices.Contains(u.shapes[name], s) {
			u.shapes[name], u.grown = append(u.shapes[name], s), true
		}
	}
}

// of returns the parts of the input that a term may be.
func (u *uses) of(term *ast.Term) []*shape {
	if name, ok := term.Value.(ast.Var); ok {
		return u.shapes[name]
	}
	ref, _ := term.Value.(ast.Ref)
	if len(ref) < 2 {
		return nil
	}
	var shapes []*shape
	for _, owner := range u.ownersOf(ref) {
		part := owner.Items
		if field, ok := ref[len(ref)-1].Value.(ast.String); ok {
			part = owner.Properties[string(field)]
		}
		if part != nil {
			shapes = append(shapes, part)
		}
	}
	return shapes
}

func (u *uses) ownersOf(ref ast.Ref) []*shape {
	if len(ref) == 2 {
		return u.of(ref[0])
	}
	return u.of(ast.NewTerm(ref[:len(ref)-1]))
}

func (u *uses) check(rule *ast.Rule) error {
	var errs []error
	note := func(at *ast.Location, err error) bool {
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", place(at), err))
		}
		return false
	}
	ast.WalkExprs(rule, func(expr *ast.Expr) bool {
		ast.WalkRefs(expr, func(ref ast.Ref) bool { return !expr.IsEvery() && note(expr.Location, u.checkFields(ref)) })
		return expr.IsCall() && note(expr.Location, u.checkCall(expr.Operator().String(), expr.Operands()))
	})
	return errors.Join(slices.CompactFunc(errs, func(a, b error) bool { return a.Error() == b.Error() })...)
}

func (u *uses) checkFields(ref ast.Ref) error {
	for n := 2; n <= len(ref); n++ {
		field, named := ref[n-1].Value.(ast.String)
		if owners := u.ownersOf(ref[:n]); named && len(owners) > 0 && owners[0].Type == "object" && len(u.of(ast.NewTerm(ref[:n]))) == 0 {
			return fmt.Errorf("the input has no field %s there; use one of: %s", field, strings.Join(slices.Sorted(maps.Keys(owners[0].Properties)), ", "))
		}
	}
	return nil
}

func (u *uses) checkCall(operator string, args []*ast.Term) error {
	switch operator {
	case ast.Equality.Name, ast.Equal.Name, ast.NotEqual.Name:
		return errors.Join(u.checkValue(args[0], args[1]), u.checkValue(args[1], args[0]))
	case ast.Member.Name:
		var errs []error
		if choices, ok := args[1].Value.(interface{ Foreach(func(*ast.Term)) }); ok {
			choices.Foreach(func(choice *ast.Term) { errs = append(errs, u.checkValue(args[0], choice)) })
		}
		return errors.Join(errs...)
	case ast.GreaterThan.Name, ast.GreaterThanEq.Name, ast.LessThan.Name, ast.LessThanEq.Name:
		return errors.Join(u.checkOrder(args[0], args[1]), u.checkOrder(args[1], args[0]))
	case ast.RegexMatch.Name:
		if pattern, ok := args[0].Value.(ast.String); ok {
			if _, err := regexp.Compile(string(pattern)); err != nil {
				return fmt.Errorf("%w; correct the pattern, or use glob.match for a glob", err)
			}
		}
	}
	return nil
}

// checkValue refuses a string that a field with a fixed set of values never holds.
func (u *uses) checkValue(field, value *ast.Term) error {
	word, ok := value.Value.(ast.String)
	shapes := u.of(field)
	if !ok || len(shapes) == 0 || slices.ContainsFunc(shapes, func(s *shape) bool { return s.allows(string(word)) }) {
		return nil
	}
	return fmt.Errorf("that field is never %s; use one of: %s", word, strings.Join(shapes[0].Enum, ", "))
}

// checkOrder refuses to order values of two types, which Rego does by type alone.
func (u *uses) checkOrder(field, value *ast.Term) error {
	shapes := u.of(field)
	if len(shapes) != 1 || !ast.IsScalar(value.Value) {
		return nil
	}
	have, want := strings.Replace(shapes[0].Type, "integer", "number", 1), ast.ValueName(value.Value)
	if have == want {
		return nil
	}
	return fmt.Errorf("comparing the input's %s with the %s %s always gives the same answer; compare numbers, without quotes, and count(…) a list", have, want, value)
}
