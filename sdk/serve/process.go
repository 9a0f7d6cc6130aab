//go:build !wasip1

package serve

import (
	"context"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/goplugin"
	"github.com/goalhost/goalhost/sdk/projectfs"
)

func run(m sdk.Module) {
	goplugin.Serve(func(request []byte) ([]byte, error) {
		return exchange(request, func(req sdk.Request) sdk.Response {
			return projectfs.Answer(context.Background(), m, req)
		})
	})
}
