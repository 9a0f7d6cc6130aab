package main

import (
	"testing"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

func TestVersions(t *testing.T) {
	for nvmrc, want := range map[string]sdk.Status{
		"22\n": sdk.StatusPass, "\ufeffv22.1.0\r\n": sdk.StatusPass, "2": sdk.StatusFail, "22.10": sdk.StatusFail, "lts/*": sdk.StatusWarn,
	} {
		sdktest.Run(t, check, sdktest.Case{Files: sdktest.Files{".nvmrc": nvmrc}, Run: &sdk.Run{Output: "v22.1.0\n"}}).Want(want)
	}
}
