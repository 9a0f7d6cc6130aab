package policy

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/goalhost/goalhost/host/text"
)

// place returns a location as FILE:LINE.
func place(at *ast.Location) string {
	if at == nil {
		return "policy"
	}
	return fmt.Sprintf("%s:%d", at.File, max(at.Row, 1))
}

// syntaxMistake words the parser's first error; the others follow from it.
func syntaxMistake(file string, err error) error {
	first, _ := errors.AsType[*ast.Error](err)
	if all, ok := errors.AsType[ast.Errors](err); ok {
		first = all[0]
	}
	if first == nil {
		return fmt.Errorf("%s: %w; correct the syntax", file, err)
	}
	at := place(cmp.Or(first.Location, &ast.Location{File: file}))
	if first.Message == "empty module" || first.Message == "package expected" {
		return fmt.Errorf("%s: the file names no package; begin it with `package goalhost.stop`", at)
	}
	return fmt.Errorf("%s: %s; correct the syntax", at, text.Line(first.Message, maxMessage))
}

// mistakes words the compiler's errors, each with its place and the next step.
func mistakes(all ast.Errors) error {
	var errs []error
	for _, err := range all {
		errs = append(errs, fmt.Errorf("%s: %s", place(err.Location), advise(err)))
	}
	return errors.Join(errs...)
}

func advise(err *ast.Error) string {
	if name, ok := strings.CutPrefix(err.Message, "undefined function "); ok {
		if b := ast.BuiltinMap[name]; b != nil {
			return name + " is not available, since policies have no network, clock, environment or randomness; " +
				"use what is in `input` (the time is input.now), or make it a gate"
		}
		return err.Message + "; check its spelling"
	}
	if detail, ok := err.Details.(*ast.RefErrInvalidDetail); ok && len(detail.OneOf) > 0 {
		var known []string
		for _, field := range detail.OneOf {
			known = append(known, strings.Trim(field.String(), `"`))
		}
		return fmt.Sprintf("%s; use one of: %s", err.Message, strings.Join(known, ", "))
	}
	cause := err.Message
	if err.Details != nil {
		cause += " (" + strings.Join(err.Details.Lines(), ", ") + ")"
	}
	return text.Line(cause, maxMessage) + "; correct the rule"
}

// runMistake words an error that arose while rule was being evaluated.
func runMistake(rule *ast.Rule, err error) error {
	at, cause := rule.Location, err.Error()
	if failure, ok := errors.AsType[*topdown.Error](err); ok {
		at, cause = cmp.Or(failure.Location, at), failure.Message
	}
	return fmt.Errorf("%s: the policy failed: %s; correct it with the help of `goalhost policy eval`, then arm the goal again",
		place(at), text.Line(cause, maxMessage))
}

func errNotASet(rule *ast.Rule, set string) error {
	return fmt.Errorf("%s: %s must be a set that rules add to; %s", place(rule.Location), set, shapeOf(set))
}
