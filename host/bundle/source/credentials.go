package source

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/goalhost/goalhost/host/text"
)

// loginError is a fault in Docker's stored credentials, and so not the registry's.
type loginError struct{ error }

// dockerLogin looks credentials up as Docker would, once a registry asks for them.
func (c Client) dockerLogin() (auth.CredentialFunc, error) {
	config := filepath.Join(cmp.Or(c.Env.Get("DOCKER_CONFIG"), filepath.Join(c.Env.Home(), ".docker")), "config.json")
	store, err := credentials.NewStore(config, credentials.StoreOptions{})
	if err != nil {
		return nil, fmt.Errorf("cannot read Docker's credentials (%w); mend %s", err, config)
	}
	return func(ctx context.Context, registry string) (auth.Credential, error) {
		credential, err := credentials.Credential(store)(ctx, registry)
		switch {
		case err == nil:
			return credential, nil
		case isMalformed(err):
			// The library's own words would quote the secret.
			err = fmt.Errorf("the credentials in %s are malformed; run `docker login %s`", config, registry)
		default:
			err = fmt.Errorf("the credential helper failed (%s); install or unlock it, or mend credsStore or credHelpers in %s", text.Line(err.Error(), 200), config)
		}
		return auth.EmptyCredential, loginError{err}
	}, nil
}

// isMalformed goes by the text, since the library keeps this error's value to itself.
func isMalformed(err error) bool { return strings.Contains(err.Error(), "invalid config format") }
