package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/author"
	"github.com/goalhost/goalhost/host/bundle/signing"
	"github.com/goalhost/goalhost/plugins"
)

func (a *app) bundleNewCommand() *cobra.Command {
	var dir string
	var withPlugin bool
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Start a bundle with a gate, a policy and its test",
		Example: "  goalhost bundle new acme\n  goalhost bundle new acme --plugin --dir tools/done",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir = cmp.Or(dir, args[0])
			if err := author.New(dir, args[0], withPlugin); err != nil {
				return err
			}
			a.printf("Wrote %s. Edit its %s, then:\n\n  goalhost bundle build %[1]s\n  goalhost bundle install %[1]s", dir, bundle.ManifestFile)
			return nil
		},
	}
	cmd.Flags().StringVar(&dir, "dir", "", "the `folder` to write (default: NAME)")
	cmd.Flags().BoolVar(&withPlugin, "plugin", false, "also write a WASM gate in Go")
	return cmd
}

func (a *app) bundleKeygenCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "keygen FILE",
		Short:   "Make a minisign key pair to sign bundles with",
		Long:    "Make a minisign key pair, in FILE and FILE.pub. It has no password; `minisign -G` makes one that has.",
		Example: "  goalhost bundle keygen ~/acme.key",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			public, err := author.NewKey(cmd.Context(), a.env, args[0])
			if err == nil {
				a.printf("Wrote %s, which is secret, and %[1]s.pub. Your users install with:\n\n  --key %s", args[0], public)
			}
			return err
		},
	}
}

func (a *app) bundleBuildCommand() *cobra.Command {
	var keyFile, out string
	cmd := &cobra.Command{
		Use:     "build [DIR]",
		Short:   "Compile a bundle's plugins, test its policies, and pack it",
		Example: "  goalhost bundle build acme\n  goalhost bundle build acme --sign ~/acme.key -o dist/acme.tar.gz",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.buildBundle(cmd.Context(), append(args, ".")[0], keyFile, out)
		},
	}
	cmd.Flags().StringVar(&keyFile, "sign", "", "the minisign secret key `file`; its password is asked for, or read from standard input")
	cmd.Flags().StringVarP(&out, "output", "o", "", "the archive `file` to write (default: DIR/NAME-VERSION.tar.gz)")
	return cmd
}

func (a *app) buildBundle(ctx context.Context, dir, keyFile, out string) error {
	builder := author.Builder{Dir: dir, Env: a.env, BuiltIn: slices.Concat(plugins.Linked(), plugins.Served()), Progress: a.stderr}
	if keyFile != "" {
		key, err := signing.SecretKey(keyFile, a.readPassword)
		if err != nil {
			return err
		}
		builder.Key = &key
	}
	built, err := builder.Build(ctx)
	if err != nil {
		return err
	}
	out = cmp.Or(out, filepath.Join(dir, built.ArchiveName()))
	if err := author.Pack(built, out); err != nil {
		return err
	}
	signed := "not signed"
	if len(built.Signature) > 0 {
		signed = "signed"
	}
	a.printf("Built %s: %s, %s", out, built.Digest, signed)
	return nil
}

func (a *app) readPassword() (string, error) {
	if terminal, ok := a.stdin.(*os.File); ok && isTerminal(terminal) {
		fmt.Fprint(a.stderr, "The key's password: ")
		defer fmt.Fprintln(a.stderr)
		password, err := term.ReadPassword(int(terminal.Fd()))
		return string(password), err
	}
	line, _ := bufio.NewReader(a.stdin).ReadString('\n')
	return strings.TrimRight(line, "\r\n"), nil
}

func (b *bundler) pushCommand() *cobra.Command {
	return b.run(&cobra.Command{
		Use:     "push PATH REFERENCE",
		Short:   "Publish a built bundle, as a folder or an archive, to an OCI registry",
		Long:    "Publish a built bundle to an OCI registry, with Docker's stored credentials. With no tag, its version is the tag.",
		Example: "  goalhost bundle push acme oci://registry.example.com/acme/done\n  goalhost bundle push acme-1.0.0.tar.gz oci://registry.example.com/acme/done:stable",
		Args:    cobra.ExactArgs(2),
	}, func(cmd *cobra.Command, args []string) error {
		return b.LookAt(cmd.Context(), args[0], b.dir, func(found *bundle.Bundle) error {
			if signing.Stale(found) {
				return fmt.Errorf("%s has changed since it was signed; run `goalhost bundle build --sign KEY` again", found.Name)
			}
			pushed, err := b.Client.Push(cmd.Context(), found, args[1])
			if err == nil {
				b.printf("Pushed %s %s. Install it with: goalhost bundle install %s", found.Name, found.Version, pushed)
			}
			return err
		})
	})
}
