// Command http-health is a native gate: a service on this machine answers 200.
// It needs the network, which a WASM module does not have.
package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/serve"
)

//goalhost:runtime process
func main() { serve.Main(gate) }

var gate = sdk.Gate("http-health", "a service on this machine answers 200", probe)

// config is the gate's `with` table.
type config struct {
	URL string `json:"url"`
}

// Validate keeps the probe on this machine.
func (c *config) Validate() error {
	if u, err := url.Parse(c.URL); err == nil {
		if ip, _ := netip.ParseAddr(u.Hostname()); ip.IsLoopback() || u.Hostname() == "localhost" {
			return nil
		}
	}
	return errors.New(`url is not on this machine; write with = { url = "http://127.0.0.1:3000/health" }`)
}

func probe(ctx context.Context, _ *sdk.Request, c config) (sdk.Result, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL, nil)
	if err != nil {
		return sdk.Result{}, err
	}
	client := http.Client{
		Timeout:       5 * time.Second,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	resp, err := client.Do(req)
	if err != nil {
		return sdk.Fail("%s does not answer", c.URL).WithDetail(err.Error()).WithFix("Start the service."), nil
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(resp.Body, 2000))
		return sdk.Fail("%s answers %s", c.URL, resp.Status).WithDetail(string(body)), nil
	}
	return sdk.Pass("%s answers %s", c.URL, resp.Status), nil
}
