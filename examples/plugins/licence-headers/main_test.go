package main

import (
	"testing"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

func TestHeaders(t *testing.T) {
	with := config{Header: "SPDX", Extensions: []string{".go"}}
	sdktest.Run(t, gate, sdktest.Case{With: with, Files: sdktest.Files{"a/a.go": "package a"}}).Want(sdk.StatusFail, "a/a.go")
	sdktest.Run(t, gate, sdktest.Case{With: with, Files: sdktest.Files{"a.go": "// SPDX", "vendor/b.go": ""}}).Want(sdk.StatusPass, "1 of 1")
	sdktest.Run(t, gate, sdktest.Case{}).WantError("header or extensions is missing")
}
