package source

// This file leaves out oras-go's root package, whose initialiser every hook would pay for.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"
	"oras.land/oras-go/v2/registry/remote/retry"

	"github.com/goalhost/goalhost/host/bundle"
)

// The media types of a bundle in a registry.
const (
	artifactType = "application/vnd.goalhost.bundle.v1"
	layerType    = "application/vnd.goalhost.bundle.v1.tar+gzip"
)

func parseOCI(written string) (Source, error) {
	address := strings.TrimPrefix(written, ociPrefix)
	if _, err := registry.ParseReference(address); err != nil {
		return Source{}, errors.New("the OCI reference is not valid; write oci://REGISTRY/NAME:TAG, in lower case and with no credentials")
	}
	return Source{kind: oci, address: address}, nil
}

func repositoryOf(address string) string {
	reference, _ := registry.ParseReference(address)
	return reference.Registry + "/" + reference.Repository
}

// repository logs in as Docker would. Only a registry on this machine may be spoken to without TLS.
func (c Client) repository(ctx context.Context, address string) (*remote.Repository, error) {
	repository, err := remote.NewRepository(address)
	if err != nil {
		return nil, err
	}
	login, err := c.dockerLogin()
	if err != nil {
		return nil, err
	}
	client := newHTTPClient()
	client.Transport = retry.NewTransport(client.Transport)
	repository.Client = &auth.Client{Client: client, Cache: auth.NewCache(), Credential: login}
	host := repository.Reference.Registry
	repository.PlainHTTP = isLoopback((&url.URL{Host: host}).Hostname()) && !speaksTLS(ctx, host)
	return repository, nil
}

// speaksTLS holds for a certificate that is not trusted too, so that it is refused and not bypassed.
func speaksTLS(ctx context.Context, host string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, "https://"+host+"/v2/", nil)
	if err != nil {
		return false
	}
	response, err := newHTTPClient().Do(request)
	if err != nil {
		return certificateError(err) != nil
	}
	defer response.Body.Close()
	return true
}

func (f *fetch) pull(ctx context.Context, into string) (string, error) {
	repository, err := f.repository(ctx, f.address)
	if err != nil {
		return "", err
	}
	layer, err := f.findLayer(ctx, repository)
	if err != nil {
		return "", err
	}
	blob, err := repository.Fetch(ctx, layer)
	if err != nil {
		return "", registryError(repository, err)
	}
	defer blob.Close()
	checked := content.NewVerifyReader(blob, layer)
	dir, err := f.extract(checked, layer.Size, into)
	if err == nil && checked.Verify() != nil {
		err = errors.New("what the registry sent does not match its digest; try again, or tell the registry's owner")
	}
	return dir, err
}

func (f *fetch) findLayer(ctx context.Context, repository *remote.Repository) (ocispec.Descriptor, error) {
	const maxManifest = 1 << 20
	described, body, err := repository.FetchReference(ctx, cmp.Or(string(f.at.Manifest), repository.Reference.ReferenceOrDefault()))
	if err != nil {
		return ocispec.Descriptor{}, registryError(repository, err)
	}
	defer body.Close()
	var manifest ocispec.Manifest
	if described.Size <= maxManifest {
		data, err := content.ReadAll(body, described)
		if err = cmp.Or(err, json.Unmarshal(data, &manifest)); err != nil {
			return ocispec.Descriptor{}, registryError(repository, err)
		}
	}
	f.at.Manifest = bundle.Digest(described.Digest)
	i := slices.IndexFunc(manifest.Layers, func(layer ocispec.Descriptor) bool { return layer.MediaType == layerType })
	if i < 0 || f.at.Manifest.Validate() != nil {
		return ocispec.Descriptor{}, errors.New("it is not a goalhost bundle; name one that `goalhost bundle push` published")
	}
	return manifest.Layers[i], nil
}

func registryError(repository *remote.Repository, err error) error {
	if login, ok := errors.AsType[loginError](err); ok {
		return login
	}
	host := repository.Reference.Registry
	response, answered := errors.AsType[*errcode.ErrorResponse](err)
	switch {
	case errors.Is(err, errdef.ErrNotFound):
		return errors.New("the registry does not have it; check the name and the tag")
	case errors.Is(err, auth.ErrBasicCredentialNotFound):
		return fmt.Errorf("the registry refused access; run `docker login %s`", host)
	case answered && (response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden):
		return fmt.Errorf("the registry refused access, so Docker's credentials for it are wrong, missing or not enough; run `docker login %s`", host)
	}
	return cmp.Or(certificateError(err), fmt.Errorf("the registry did not answer as it should (%w); check the reference and the network", err))
}
