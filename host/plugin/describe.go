package plugin

import (
	"context"
	"errors"
	"fmt"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// Describe checks at arming that g's type exists for op and takes g's `with`
// table, and returns the type's traits. A module that does not describe itself,
// and a native plugin in a dry run, have none.
func (h *Host) Describe(ctx context.Context, op sdk.Op, g goal.Gate) (sdk.Traits, error) {
	traits, err := h.describe(ctx, op, g)
	switch {
	case errors.Is(err, ErrDryRun):
		return sdk.Traits{}, nil
	case err != nil:
		return sdk.Traits{}, fmt.Errorf("%s %s: %w", op, g.Name, err)
	case traits.NeedsRun && g.Run == "":
		return sdk.Traits{}, fmt.Errorf("%s %s: type %s judges a command and there is none; add `run`", op, g.Name, g.Type)
	}
	return traits, nil
}

// Handlers lists all that the plugin of a type offers, if it describes itself.
func (h *Host) Handlers(ctx context.Context, typ string) ([]sdk.Description, error) {
	t, err := h.resolve(sdk.OpDescribe, typ)
	if err != nil {
		return nil, err
	}
	t.handler = ""
	resp, err := h.ask(ctx, t, t.address(sdk.Request{Op: sdk.OpDescribe}))
	return resp.Handlers, err
}

func (h *Host) describe(ctx context.Context, op sdk.Op, g goal.Gate) (sdk.Traits, error) {
	t, err := h.resolve(op, g.Type)
	if err != nil {
		return sdk.Traits{}, err
	}
	req := sdk.Request{Op: sdk.OpDescribe, Config: g.With}
	resp, err := h.ask(ctx, t, t.address(req))
	if err != nil || len(resp.Handlers) == 0 {
		return sdk.Traits{}, err
	}
	i, err := sdk.Pick(resp.Handlers, op, t.handler)
	if err != nil {
		return sdk.Traits{}, fmt.Errorf("plugin %s: %w", t.plugin, err)
	}
	if t.handler == "" {
		// Only a handler that is asked by name checks its config.
		t.handler = resp.Handlers[i].Name
		_, err = h.ask(ctx, t, t.address(req))
	}
	return resp.Handlers[i].Traits, err
}
