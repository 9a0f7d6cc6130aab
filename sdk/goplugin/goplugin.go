// Package goplugin carries the protocol's JSON over hashicorp/go-plugin's
// net/rpc transport. Both ends import it; plugin authors call serve.Main.
package goplugin

import (
	"net/rpc"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"github.com/goalhost/goalhost/sdk"
)

const name = "goalhost"

// Handshake keeps goalhost from talking to another product's plugin.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: sdk.Protocol, MagicCookieKey: "GOALHOST_PLUGIN", MagicCookieValue: name}
}

// Plugins is the plugin set of a client.
func Plugins() plugin.PluginSet { return plugin.PluginSet{name: endpoint(nil)} }

// Serve answers each encoded request until the host hangs up.
func Serve(answer func(request []byte) (response []byte, err error)) {
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: Handshake(),
		Plugins:         plugin.PluginSet{name: endpoint(answer)},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
	})
}

// Call sends one encoded request to a plugin, and returns its encoded response.
func Call(conn plugin.ClientProtocol, request []byte) (response []byte, err error) {
	client, err := conn.Dispense(name)
	if err != nil {
		return nil, err
	}
	err = client.(*rpc.Client).Call("Plugin.Answer", request, &response)
	return response, err
}

// endpoint is both the go-plugin Plugin and the object that net/rpc serves.
type endpoint func([]byte) ([]byte, error)

func (e endpoint) Server(*plugin.MuxBroker) (any, error) { return e, nil }

func (endpoint) Client(_ *plugin.MuxBroker, client *rpc.Client) (any, error) { return client, nil }

func (e endpoint) Answer(request []byte, response *[]byte) (err error) {
	*response, err = e(request)
	return err
}
