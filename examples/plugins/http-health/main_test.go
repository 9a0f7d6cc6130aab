package main

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

func TestProbe(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/health", func(http.ResponseWriter, *http.Request) {})
	service := httptest.NewServer(mux)
	sdktest.Run(t, gate, sdktest.Case{With: config{service.URL + "/health"}}).Want(sdk.StatusPass)
	sdktest.Run(t, gate, sdktest.Case{With: config{service.URL + "/other"}}).Want(sdk.StatusFail, "404")
	service.Close()
	sdktest.Run(t, gate, sdktest.Case{With: config{service.URL}}).Want(sdk.StatusFail, "does not answer")
	sdktest.Run(t, gate, sdktest.Case{}).WantError("not on this machine")
}
