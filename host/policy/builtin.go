package policy

import (
	"context"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// builtinInput is the input of the built-in policy.
type builtinInput struct {
	sdk.PolicyInput
	Said struct {
		KeepGoing []string  `json:"keep_going"`
		End       []Message `json:"end"`
	} `json:"said"`
}

func newBuiltinInput(input sdk.PolicyInput, messages []Message) builtinInput {
	// The built-in policy reads none of these, and they can be long.
	input.Changes, input.Goal.Objective, input.Event.LastMessage = nil, "", ""
	in := builtinInput{PolicyInput: withLists(input)}
	in.Said.KeepGoing = list(texts(messages, keepGoing))
	in.Said.End = list(inSet(messages, end))
	return in
}

// provenStages only find mistakes, or leave the built-in policy as it is. A
// test shows that it compiles to the same rules with them, so a stop need not run them.
var provenStages = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports,
	ast.StageRewriteTemplateStrings, ast.StageCheckVoidCalls, ast.StageRewritePrintCalls,
	ast.StageParseMetadataBlocks, ast.StageSetAnnotationSet, ast.StageRewriteRegoMetadataCalls,
	ast.StageSetGraph, ast.StageRewriteWithValues, ast.StageCheckRuleConflicts,
	ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckSafetyRuleBodies,
	ast.StageCheckRecursion, ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins,
	ast.StageCheckDeprecatedBuiltins, ast.StageBuildComprehensionIndices, ast.StageBuildRequiredCapabilities,
}

func compileBuiltin(sources ...string) (*program, error) {
	files := make([]goal.RegoFile, len(sources))
	for i, source := range sources {
		files[i] = goal.RegoFile{Name: "built-in", Source: source}
	}
	return compile(newCompiler().WithSkipStages(provenStages...), files, nil)
}

// ask decodes a rule of the built-in policy into answer, which an undefined rule leaves alone.
func (p *program) ask(ctx context.Context, rule string, input builtinInput, answer any) error {
	in, err := toTerm(input)
	if err != nil {
		return err
	}
	value, err := p.eval(ctx, ast.Ref{ast.DefaultRootDocument, ast.StringTerm("builtin"), ast.StringTerm(rule)}, in, nil)
	if err != nil {
		return fmt.Errorf("the built-in policy failed: %w", err)
	}
	if value == nil {
		return nil
	}
	return decode(value, answer)
}
