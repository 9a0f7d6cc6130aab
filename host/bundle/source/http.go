package source

import (
	"context"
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

func (f *fetch) download(ctx context.Context, into string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.address, nil)
	if err != nil {
		return "", err
	}
	response, err := newHTTPClient().Do(request)
	if err != nil {
		return "", fmt.Errorf("the download failed (%w); check the URL and the network", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the server answered %s; check the URL, or download the archive yourself and install the file", response.Status)
	}
	return f.extract(response.Body, response.ContentLength, into)
}
