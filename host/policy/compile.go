package policy

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/goalhost/goalhost/host/goal"
)

// capabilities leave out the network, the clock, the environment and randomness.
var capabilities = sync.OnceValue(func() *ast.Capabilities {
	caps := ast.CapabilitiesForThisVersion()
	caps.Builtins = slices.DeleteFunc(caps.Builtins, impure)
	caps.AllowNet = []string{}
	return caps
})

func impure(b *ast.Builtin) bool {
	// These two check a certificate against the clock, though OPA does not mark them.
	return b.Nondeterministic || b == ast.CryptoX509ParseAndVerifyCertificates ||
		b == ast.CryptoX509ParseAndVerifyCertificatesWithOptions
}

func newCompiler() *ast.Compiler { return ast.NewCompiler().WithCapabilities(capabilities()) }

// program is compiled Rego with its `data`.
type program struct {
	compiler *ast.Compiler
	store    storage.Store
}

func compile(compiler *ast.Compiler, files []goal.RegoFile, data map[string]any) (*program, error) {
	store, err := newStore(data)
	if err != nil {
		return nil, err
	}
	modules, err := parse(files)
	if err != nil {
		return nil, err
	}
	if compiler.Compile(modules); compiler.Failed() {
		return nil, mistakes(compiler.Errors)
	}
	return &program{compiler: compiler, store: store}, nil
}

func parse(files []goal.RegoFile) (map[string]*ast.Module, error) {
	modules := map[string]*ast.Module{}
	var errs []error
	for i, file := range files {
		module, err := ast.ParseModuleWithOpts(file.Name, file.Source, ast.ParserOptions{Capabilities: capabilities()})
		if err != nil {
			errs = append(errs, syntaxMistake(file, err))
			continue
		}
		// The key is unique even if two layers use one name.
		modules[fmt.Sprintf("%s#%d", file.Name, i)] = module
	}
	return modules, errors.Join(errs...)
}

func newStore(data map[string]any) (storage.Store, error) {
	if len(data) == 0 {
		return inmem.NewFromASTObject(ast.NewObject()), nil
	}
	if _, ok := data["goalhost"]; ok {
		return nil, errors.New(`the policies' data has a key "goalhost", which would hide their rules; rename that key in the config`)
	}
	term, err := toTerm(data)
	if err != nil {
		return nil, fmt.Errorf("the policies' data is not JSON: %w; correct it in the config", err)
	}
	return inmem.NewFromASTObject(term.Value.(ast.Object)), nil
}
