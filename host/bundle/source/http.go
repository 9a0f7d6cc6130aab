package source

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// newHTTPClient returns a client that no redirect can lead to an unsafe URL.
func newHTTPClient() *http.Client {
	const maxRedirects = 10
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = time.Minute
	// Some servers call a .tar.gz gzip-encoded, and Go would then unzip it on the way.
	transport.DisableCompression = true
	return &http.Client{Transport: transport, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) >= maxRedirects {
			return errors.New("too many redirects")
		}
		if next.URL.Scheme != "https" && (earlier[0].URL.Scheme == "https" || !isLoopback(next.URL.Hostname())) {
			return errors.New("it redirects to a URL that is not https")
		}
		return nil
	}}
}

// certificateError explains err if a server's certificate caused it, and is nil otherwise.
func certificateError(err error) error {
	failure, refused := errors.AsType[*tls.CertificateVerificationError](err)
	if !refused {
		return nil
	}
	next := "check the host's name and this machine's clock, or tell the server's owner"
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); unknown {
		next = "if you trust its issuer, add that to the system's certificates, or on Linux name its PEM file in SSL_CERT_FILE"
	}
	return fmt.Errorf("the server's certificate is not trusted (%w); %s", failure.Err, next)
}

func (f *fetch) download(ctx context.Context, into string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.address, nil)
	if err != nil {
		return "", err
	}
	response, err := newHTTPClient().Do(request)
	if err != nil {
		return "", cmp.Or(certificateError(err), fmt.Errorf("the download failed (%w); check the URL and the network", errors.Unwrap(err)))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the server answered %s; check the URL, or download the archive yourself and install the file", response.Status)
	}
	return f.extract(response.Body, response.ContentLength, into)
}
