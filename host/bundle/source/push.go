package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/opencontainers/image-spec/specs-go"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/registry/remote"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/archive"
)

// Push publishes b to a registry, under its version if the reference has no
// tag, and returns the source to install it from.
func (c Client) Push(ctx context.Context, b *bundle.Bundle, reference string) (Source, error) {
	target, err := parseOCI(reference)
	if err != nil {
		return target, err
	}
	repository, err := c.repository(ctx, target.address)
	if err != nil {
		return target, err
	}
	// A tag cannot hold the + of a version's build part.
	repository.Reference.Reference = cmp.Or(repository.Reference.Reference, strings.ReplaceAll(string(b.Version), "+", "_"))
	target.address = repository.Reference.String()

	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	defer startMeter(c.Progress, "Pushing "+target.String(), nil).stop()
	var packed bytes.Buffer
	if err := archive.Write(&packed, b); err != nil {
		return target, err
	}
	if err := push(ctx, repository, b, packed.Bytes()); err != nil {
		return target, fmt.Errorf("%s: %w", target, registryError(repository, err))
	}
	return target, nil
}

func push(ctx context.Context, repository *remote.Repository, b *bundle.Bundle, packed []byte) error {
	layer := content.NewDescriptorFromBytes(layerType, packed)
	layer.Annotations = map[string]string{ocispec.AnnotationTitle: b.ArchiveName()}
	manifest, err := json.Marshal(ocispec.Manifest{
		Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: ocispec.MediaTypeImageManifest, ArtifactType: artifactType,
		Config: ocispec.DescriptorEmptyJSON, Layers: []ocispec.Descriptor{layer},
		Annotations: map[string]string{ocispec.AnnotationVersion: string(b.Version), ocispec.AnnotationDescription: b.Description},
	})
	if err != nil {
		return err
	}
	if err := repository.Push(ctx, ocispec.DescriptorEmptyJSON, bytes.NewReader(ocispec.DescriptorEmptyJSON.Data)); err != nil {
		return err
	}
	if err := repository.Push(ctx, layer, bytes.NewReader(packed)); err != nil {
		return err
	}
	described := content.NewDescriptorFromBytes(ocispec.MediaTypeImageManifest, manifest)
	return repository.PushReference(ctx, described, bytes.NewReader(manifest), repository.Reference.Reference)
}
