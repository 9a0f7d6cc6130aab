package policy

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/goalhost/goalhost/sdk"
)

// eval returns the value of the document at ref, or nil if it is undefined.
// The error of a built-in function is an error here, so that no rule fails open.
func (p *program) eval(ctx context.Context, ref ast.Ref, input *ast.Term, tracer topdown.QueryTracer) (*ast.Term, error) {
	ctx, stop := bounded(ctx)
	defer stop()
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()

	txn, err := p.store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer p.store.Abort(ctx, txn)

	const result = ast.Var("result")
	results, err := topdown.NewQuery(ast.NewBody(ast.Equality.Expr(ast.NewTerm(ref), ast.NewTerm(result)))).
		WithCompiler(p.compiler).WithStore(p.store).WithTransaction(txn).WithInput(input).
		WithStrictBuiltinErrors(true).WithCancel(cancel).WithQueryTracer(tracer).Run(ctx)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil || len(results) == 0 {
		return nil, err
	}
	return results[0][result], nil
}

// withLists returns input with no nil list, since null is not an empty array in Rego.
func withLists(input sdk.PolicyInput) sdk.PolicyInput {
	input.Gates, input.Items, input.Changes = list(input.Gates), list(input.Items), list(input.Changes)
	input.Event.BackgroundTasks, input.Goal.Accepted = list(input.Event.BackgroundTasks), list(input.Goal.Accepted)
	input.History = list(slices.Clone(input.History))
	for i := range input.History {
		input.History[i].Gates = list(input.History[i].Gates)
	}
	return input
}

func list[T any](s []T) []T {
	if s == nil {
		return []T{}
	}
	return s
}

func toTerm(v any) (*ast.Term, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	value, err := ast.ValueFromReader(bytes.NewReader(data))
	return ast.NewTerm(value), err
}

// decode stores a Rego value in v, and refuses fields that v lacks.
func decode(term *ast.Term, v any) error {
	plain, err := ast.JSON(term.Value)
	if err != nil {
		return err
	}
	data, err := json.Marshal(plain)
	if err != nil {
		return err
	}
	return unmarshalStrictly(data, v)
}
