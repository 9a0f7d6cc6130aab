// Package serve turns handlers into a program that goalhost can run. The same
// source is a WASM module when built for wasip1, and a go-plugin process otherwise:
//
//	func main() { serve.Main(gate) }
package serve

import (
	"encoding/json"

	"github.com/goalhost/goalhost/sdk"
)

// Main serves the handlers until goalhost is done with them. Their names must differ.
func Main(handlers ...sdk.Handler) { run(handlers) }

// exchange answers one encoded request with one encoded response.
func exchange(request []byte, answer func(sdk.Request) sdk.Response) ([]byte, error) {
	var req sdk.Request
	if err := json.Unmarshal(request, &req); err != nil {
		return nil, err
	}
	return json.Marshal(answer(req))
}
