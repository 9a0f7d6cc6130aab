package sdk

import "embed"

// Source is the SDK's own source, which `goalhost plugin new` copies into each
// project so that it builds without goalhost's checkout.
//
//go:embed *.go goplugin projectfs sdktest serve
var Source embed.FS
