package policy

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/goalhost/goalhost/host/goal"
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
func syntaxMistake(file goal.RegoFile, err error) error {
	first, _ := errors.AsType[*ast.Error](err)
	if all, ok := errors.AsType[ast.Errors](err); ok {
		first = all[0]
	}
	if first == nil {
		return fmt.Errorf("%s: %w; correct the syntax", file.Name, err)
	}
	location := cmp.Or(first.Location, &ast.Location{File: file.Name})
	at := place(location)
	if first.Message == "empty module" || first.Message == "package expected" {
		return fmt.Errorf("%s: the file names no package; begin it with `package goalhost.stop`", at)
	}
	lines := strings.Split(file.Source, "\n")
	return fmt.Errorf("%s: %s; %s", at, text.Line(first.Message, maxMessage), syntaxHint(lines[min(max(location.Row, 1), len(lines))-1]))
}

// syntaxHint knows what people bring to Rego from other languages, and from its older tutorials.
func syntaxHint(line string) string {
	code := regexp.MustCompile(`"(\\.|[^"\\])*"|#.*`).ReplaceAllString(line, `""`)
	for _, habit := range []struct{ pattern, hint string }{
		{`['‘’“”]`, `put strings in plain double quotes`},
		{`\bnot\s+in\b`, "write `not x in list`"},
		{`&&|\band\b`, "for \"and\", put each condition on a line of its own, between { and }"},
		{`\|\||\bor\b`, `for "or", write the rule once for each condition`},
		{`![^=]`, "write `not` in place of `!`"},
		{`^\s*//`, "begin a comment with #"},
		{`^\w+\[\w+\]\s*\{`, "write it as: keep_going contains message if { … }"},
	} {
		if regexp.MustCompile(habit.pattern).MatchString(code) {
			return habit.hint
		}
	}
	return "correct the syntax"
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
	if detail, ok := err.Details.(*ast.RefErrInvalidDetail); ok && types.Compare(detail.Want, types.N) == 0 {
		return fmt.Sprintf("%s, since %s is a list; go through it with `some x in %[2]s`", err.Message, detail.Ref[:detail.Pos])
	}
	if err.Code == ast.UnsafeVarErr {
		return err.Message + ", since nothing gives it a value; assign it with := or `some … in`, or begin a field of the input with `input.`"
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
