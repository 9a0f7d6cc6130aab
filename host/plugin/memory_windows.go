package plugin

import "context"

// reserveMemory leaves an instance's memory to wazero.
func reserveMemory(ctx context.Context) (_ context.Context, free func(), _ error) {
	return ctx, func() {}, nil
}
