package main

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	maps.Copy(scriptCommands, map[string]func(*testscript.TestScript, bool, []string){
		"usego": useGo, "saying": buildSaying, "service": serveHealth,
	})
}

// usego lets the script run Go with this user's caches, and no network.
func useGo(ts *testscript.TestScript, _ bool, _ []string) {
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		value, err := exec.Command("go", "env", name).Output()
		ts.Check(err)
		ts.Setenv(name, strings.TrimSpace(string(value)))
	}
	ts.Setenv("GOPROXY", "off")
	ts.Setenv("GOTOOLCHAIN", "local")
	// Go's telemetry starts a process that would outlive the folder.
	ts.Check(ts.Exec("go", "telemetry", "off"))
}

// saying FILE ANSWER [C-STATEMENT] builds a WASM module that prints one answer to every request, then does that.
func buildSaying(ts *testscript.TestScript, _ bool, args []string) {
	source := filepath.Join(ts.Getenv("WORK"), "saying.c")
	program := fmt.Sprintf("#include <stdio.h>\nint main(void) { puts(%q); fflush(stdout); %s; }", args[1], strings.Join(args[2:], " "))
	ts.Check(os.WriteFile(source, []byte(program), 0o600))
	ts.Check(ts.Exec("clang", "--target=wasm32-wasi", "-s", "-o", args[0], source))
}

// service FILE serves $SERVICE on loopback, which answers 200 while FILE exists and 503 otherwise.
func serveHealth(ts *testscript.TestScript, _ bool, args []string) {
	marker := ts.MkAbs(args[0])
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if _, err := os.Stat(marker); err != nil {
			http.Error(w, "no database", http.StatusServiceUnavailable)
		}
	}))
	ts.Defer(server.Close)
	ts.Setenv("SERVICE", server.URL)
}
