package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/signing"
	"github.com/goalhost/goalhost/host/bundle/source"
)

func (b *bundler) installCommand() *cobra.Command {
	cmd := b.run(&cobra.Command{
		Use:   "install [SOURCE]",
		Short: "Install a bundle, or with no source restore those in the lock files",
		Long: "Install a bundle and pin it in a lock file. With no source, restore exactly what the lock files pin.\n" +
			"A source is a built-in name, a folder, a .tar.gz (a path or a URL), a git URL[#REF[:SUBFOLDER]], or oci://REGISTRY/NAME:TAG.",
		Example: "  goalhost bundle install\n  goalhost bundle install ../acme-done --scope user\n" +
			"  goalhost bundle install https://git.example.com/acme/tools.git#v1:done\n" +
			"  goalhost bundle install oci://registry.example.com/acme/done:1 --key acme.pub",
		Args: cobra.MaximumNArgs(1),
	}, b.install)
	b.scopeFlag(cmd, "install for the `project` (default), or for the user")
	b.keyFlag(cmd)
	b.yesFlag(cmd)
	return cmd
}

func (b *bundler) install(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && b.key != "" {
		return errors.New("--key is for one bundle; give its source too")
	}
	if len(args) == 0 {
		return b.each(cmd.Context(), nil, b.Restore)
	}
	key, errKey := signing.PublicKey(b.key)
	from, errSource := source.Parse(args[0], b.dir)
	if err := cmp.Or(errKey, errSource); err != nil {
		return err
	}
	return b.Install(cmd.Context(), from, cmp.Or(bundle.Scope(b.scope), bundle.Project), key)
}

// each goes on past a bundle that fails, so that one dead source does not cost the others.
func (b *bundler) each(ctx context.Context, names []string, do func(context.Context, bundle.Listing) error) error {
	listings, err := b.Library.Pinned(bundle.Scope(b.scope), names)
	if err == nil && len(listings) == 0 {
		b.printf("No lock file pins a bundle. Add one with `goalhost bundle install SOURCE`.")
	}
	for _, listing := range listings {
		if err = errors.Join(err, do(ctx, listing)); err != nil && ctx.Err() != nil {
			break
		}
	}
	return err
}

func (b *bundler) updateCommand() *cobra.Command {
	cmd := b.run(&cobra.Command{
		Use:     "update [NAME...]",
		Short:   "Take what the bundles' sources hold now",
		Long:    "Take what the bundles' sources hold now. To move to another ref or tag, install that one. An armed goal keeps what it was armed with.",
		Example: "  goalhost bundle update\n  goalhost bundle update acme",
	}, func(cmd *cobra.Command, args []string) error { return b.each(cmd.Context(), args, b.Update) })
	b.scopeFlag(cmd, "only those of the `project`, or of the user")
	b.yesFlag(cmd)
	return cmd
}

func (b *bundler) removeCommand() *cobra.Command {
	cmd := b.run(&cobra.Command{
		Use:     "remove NAME",
		Short:   "Unpin a bundle; an armed goal keeps what it was armed with",
		Example: "  goalhost bundle remove acme\n  goalhost bundle remove acme --scope user",
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, args []string) error { return b.each(cmd.Context(), args, b.remove) })
	b.scopeFlag(cmd, "remove that of the `project`, or of the user (default: the one in use)")
	return cmd
}

func (b *bundler) remove(_ context.Context, listing bundle.Listing) error {
	if err := b.Library.Remove(listing.Name, b.Library.LockPath(listing.Scope)); err != nil {
		return err
	}
	b.printf("Removed %s from the %s's bundles.", listing.Name, listing.Scope)
	return nil
}
