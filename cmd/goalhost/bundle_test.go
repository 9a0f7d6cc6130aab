package main

import (
	"cmp"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/crypto/bcrypt"
)

func init() {
	maps.Copy(scriptCommands, map[string]func(*testscript.TestScript, bool, []string){
		"toolchains": lendToolchains, "registry": startRegistry, "dockerlogin": dockerLogin,
		"fileserver": startFileServer, "rewrite": rewriteFile,
	})
}

// toolchains lets Go and Rust find their caches and compilers from the scratch HOME, offline.
func lendToolchains(ts *testscript.TestScript, _ bool, _ []string) {
	names := []string{"GOCACHE", "GOMODCACHE"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	ts.Check(err)
	for i, value := range strings.Split(strings.TrimSpace(string(values)), "\n") {
		ts.Setenv(names[i], value)
	}
	home, err := os.UserHomeDir()
	ts.Check(err)
	ts.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")))
	ts.Setenv("GOPROXY", "off")
	ts.Setenv("GOTOOLCHAIN", "local")
	// Telemetry starts a process that would outlive the script's folder.
	ts.Check(ts.Exec("go", "telemetry", "off"))
}

const registryUser, registryPassword = "publisher", "a-test-password"

// registry [tls] starts a real OCI registry on loopback that asks for a password, and sets $REGISTRY.
func startRegistry(ts *testscript.TestScript, _ bool, args []string) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	address := free.Addr().String()
	ts.Check(free.Close())
	hash, err := bcrypt.GenerateFromPassword([]byte(registryPassword), bcrypt.MinCost)
	ts.Check(err)
	work := ts.Getenv("WORK")
	passwords, config := filepath.Join(work, "htpasswd"), filepath.Join(work, "registry.yml")
	ts.Check(os.WriteFile(passwords, fmt.Appendf(nil, "%s:%s\n", registryUser, hash), 0o600))
	ts.Check(os.WriteFile(config, fmt.Appendf(nil,
		"version: 0.1\nstorage: {filesystem: {rootdirectory: %q}}\nhttp: {addr: %q}\nauth: {htpasswd: {realm: test, path: %q}}\n",
		filepath.Join(work, "registry"), address, passwords), 0o600))

	server := exec.Command("docker-registry", "serve", config)
	server.Env = []string{}
	if slices.Contains(args, "tls") {
		certificate, key := writeCertificate(ts)
		server.Env = []string{"REGISTRY_HTTP_TLS_CERTIFICATE=" + certificate, "REGISTRY_HTTP_TLS_KEY=" + key}
	}
	ts.Check(server.Start())
	ts.Defer(func() { _, _ = server.Process.Kill(), server.Wait() })
	ts.Setenv("REGISTRY", address)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			ts.Check(connection.Close())
			return
		}
	}
	ts.Fatalf("docker-registry did not start")
}

// dockerlogin [USER:PASSWORD] stores the credentials for $REGISTRY in $HOME, as `docker login` does.
func dockerLogin(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("HOME"), ".docker")
	ts.Check(os.MkdirAll(dir, 0o700))
	token := base64.StdEncoding.EncodeToString([]byte(cmp.Or(strings.Join(args, ""), registryUser+":"+registryPassword)))
	ts.Check(os.WriteFile(filepath.Join(dir, "config.json"), fmt.Appendf(nil, `{"auths":{%q:{"auth":%q}}}`, ts.Getenv("REGISTRY"), token), 0o600))
}

// fileserver DIR [tls|locked] serves a folder on loopback, and sets $SERVER. A locked one takes no password.
func startFileServer(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewUnstartedServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	if slices.Contains(args[1:], "locked") {
		server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
		})
	}
	if slices.Contains(args[1:], "tls") {
		writeCertificate(ts)
		server.StartTLS()
	} else {
		server.Start()
	}
	ts.Defer(server.Close)
	ts.Setenv("SERVER", server.URL)
}

// writeCertificate saves httptest's self-signed certificate for loopback and its key, and sets $CERTIFICATE.
func writeCertificate(ts *testscript.TestScript) (certificate, key string) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	private, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	ts.Check(err)
	certificate, key = filepath.Join(ts.Getenv("WORK"), "certificate.pem"), filepath.Join(ts.Getenv("WORK"), "key.pem")
	ts.Check(os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	ts.Check(os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
	ts.Setenv("CERTIFICATE", certificate)
	return certificate, key
}

// rewrite FILE OLD NEW replaces text that the file must hold.
func rewriteFile(ts *testscript.TestScript, _ bool, args []string) {
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, args[1], args[2])), 0o644))
}
