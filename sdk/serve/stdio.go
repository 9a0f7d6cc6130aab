//go:build wasip1

package serve

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/goalhost/goalhost/sdk"
)

func run(m sdk.Module) {
	if err := answerStdin(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func answerStdin(m sdk.Module) error {
	// A handler's stray print goes to the log, not into its answer.
	stdout := os.Stdout
	os.Stdout = os.Stderr
	request, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	response, err := exchange(request, func(req sdk.Request) sdk.Response {
		// The host confines the mount.
		req.Project = os.DirFS(req.Root)
		return m.Answer(context.Background(), &req)
	})
	if err != nil {
		return err
	}
	_, err = stdout.Write(response)
	return err
}
