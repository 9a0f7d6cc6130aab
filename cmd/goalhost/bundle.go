package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/install"
	"github.com/goalhost/goalhost/host/bundle/source"
)

func (a *app) bundleCommand() *cobra.Command {
	cmd := parentCommand(&cobra.Command{
		Use:     "bundle",
		Short:   "Install, write and publish presets",
		Example: "  goalhost bundle list\n  goalhost bundle install oci://registry.example.com/acme/done:1\n  goalhost bundle new acme",
	})
	b := &bundler{app: a}
	addGroup(cmd, "Use", b.listCommand(), b.showCommand(), b.installCommand(), b.updateCommand(), b.removeCommand(), b.verifyCommand())
	addGroup(cmd, "Publish", a.bundleNewCommand(), a.bundleKeygenCommand(), a.bundleBuildCommand(), b.pushCommand())
	return cmd
}

// bundler holds the flags and the surroundings of the commands that use bundles.
type bundler struct {
	*app
	install.Installer
	// dir is the current folder.
	dir        string
	scope, key string
	yes        bool
}

// run has cmd do its work with the project's library open.
func (b *bundler) run(cmd *cobra.Command, do func(*cobra.Command, []string) error) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if scope := bundle.Scope(b.scope); scope != "" && scope != bundle.Project && scope != bundle.User {
			return fmt.Errorf("unknown scope %q; use project or user", scope)
		}
		e, err := b.engine()
		if err != nil {
			return err
		}
		b.dir = e.Dir
		b.Installer = install.Installer{
			Library: bundle.NewLibrary(e.Checkout.Root, e.Dirs),
			Client:  source.Client{Env: b.env, Progress: b.stderr},
			Out:     b.stdout,
			Consent: b.consent(b.yes),
		}
		return do(cmd, args)
	}
	return cmd
}

func (b *bundler) scopeFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&b.scope, "scope", "", usage)
}

func (b *bundler) yesFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&b.yes, "yes", false, "consent to what the bundle asks for without being asked")
}

func (b *bundler) keyFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&b.key, "key", "", "the minisign public `key`, or its file, that must have signed the bundle")
}
