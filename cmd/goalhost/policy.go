package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/policy"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/policies"
)

func (a *app) policyCommand() *cobra.Command {
	return parentCommand(&cobra.Command{
		Use:     "policy",
		Short:   "Write, test and try Rego policies that decide a stop",
		Example: "  goalhost policy new changelog\n  goalhost policy test\n  goalhost policy replay",
	}, a.policyNewCommand(), a.policyCheckCommand(), a.policyTestCommand(), a.policyEvalCommand(), a.policyReplayCommand(), &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a policy's input",
		Example: "  goalhost policy schema > input.schema.json",
		Args:    cobra.NoArgs,
		Run:     func(*cobra.Command, []string) { fmt.Fprint(a.stdout, policies.InputSchema) },
	})
}

// policyFolder is where the user's own policies, or else the project's, are kept.
func policyFolder(e *engine.Engine, usersOwn bool) (dir, shownAs string) {
	if usersOwn {
		dir = filepath.Join(e.Dirs.Config, "policies")
		return dir, dir
	}
	return filepath.Join(e.Checkout.Root, config.PolicyDir), config.PolicyDir
}

func (a *app) policyNewCommand() *cobra.Command {
	var usersOwn bool
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Write a policy to start from, with its test",
		Example: "  goalhost policy new changelog\n  goalhost policy new budget --user",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			dir, _ := policyFolder(e, usersOwn)
			paths, err := policy.Scaffold(dir, args[0])
			if err == nil {
				a.printf("Wrote %s\nEdit them, then run `goalhost policy test`. Goals armed from now on use the policy.", strings.Join(paths, "\nWrote "))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&usersOwn, "user", false, "write it in your own folder, for all your projects")
	return cmd
}

// configuredPolicies returns, checked, the policies that a goal would get now. Any paths stand in for them.
func configuredPolicies(e *engine.Engine, flags config.Flags, paths []string) (config.Config, error) {
	cfg, err := config.Load(e.Checkout.Root, e.Env, flags)
	if err == nil && len(paths) > 0 {
		cfg.PolicyModules = nil
		if cfg.Rego, _, err = policy.ReadPaths(paths); err == nil && len(cfg.Rego) == 0 {
			err = fmt.Errorf("there is no policy in %s; name a .rego file that is not a test", strings.Join(paths, ", "))
		}
	}
	if err != nil {
		return cfg, err
	}
	return cfg, policy.Check(cfg.Rego, cfg.PolicyData)
}

func (a *app) policyCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check [PATH...]",
		Short:   "Find the mistakes for which arm would refuse a policy",
		Example: "  goalhost policy check\n  goalhost policy check drafts/budget.rego",
		RunE: func(_ *cobra.Command, paths []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			cfg, err := configuredPolicies(e, config.Flags{}, paths)
			if err != nil {
				return err
			}
			for _, module := range cfg.PolicyModules {
				a.printf("The policy %s is a plugin; try it with `goalhost plugin run %s`.", module.Name, module.Type)
			}
			if len(cfg.Rego)+len(cfg.PolicyModules) == 0 {
				a.printf("There are no policies but the built-in one; write one with `goalhost policy new NAME`.")
			}
			if len(cfg.Rego) == 0 {
				return nil
			}
			unset, err := policy.UnsetData(cfg.Rego, cfg.PolicyData)
			for _, setting := range unset {
				a.printf("note: %s is not set in the config's [data] table", setting)
			}
			a.printf("No mistakes in %s.", text.Count(len(cfg.Rego), "policy file"))
			return err
		},
	}
}

func (a *app) policyTestCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "test [PATH...]",
		Short:   "Run the policies' tests with OPA's test runner",
		Example: "  goalhost policy test\n  goalhost policy test drafts",
		RunE: func(cmd *cobra.Command, paths []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			results, err := testPolicies(cmd.Context(), e, paths)
			if err != nil {
				return err
			}
			if len(results) == 0 {
				return errors.New("found no policy tests; put rules named test_… in a file named NAME_test.rego, as `goalhost policy new NAME` does")
			}
			a.showTests(results)
			return policy.Failures(results)
		},
	}
}

// testPolicies tests the paths together, or else the project's folder and the user's, each on its own.
func testPolicies(ctx context.Context, e *engine.Engine, paths []string) (all []policy.TestResult, err error) {
	cfg, err := config.Load(e.Checkout.Root, e.Env, config.Flags{})
	if err != nil {
		return nil, err
	}
	test := func(files, tests []goal.RegoFile, err error) error {
		if err != nil {
			return err
		}
		results, err := policy.Test(ctx, files, tests, cfg.PolicyData)
		all = append(all, results...)
		return err
	}
	if len(paths) > 0 {
		err = test(policy.ReadPaths(paths))
		return all, err
	}
	for _, usersOwn := range []bool{false, true} {
		dir, shownAs := policyFolder(e, usersOwn)
		err = errors.Join(err, test(layer.Rego(os.DirFS(dir), shownAs)))
	}
	return all, err
}

func (a *app) showTests(results []policy.TestResult) {
	passed := 0
	for _, r := range results {
		status := goal.Pass
		switch {
		case r.Skipped:
			status = goal.Skipped
		case r.Failure != "":
			status = goal.Fail
		default:
			passed++
		}
		a.show("  " + a.screen().Word(string(status), 7) + "  " + text.Line(r.Name+" ("+r.Place+")", 400))
		for line := range strings.Lines(r.Output) {
			a.printf("           %s", strings.TrimSuffix(line, "\n"))
		}
	}
	a.printf("%d of %s passed.", passed, text.Count(len(results), "test"))
}
