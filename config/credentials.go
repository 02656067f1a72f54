package config

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/auth/credentials"
	"cloud.google.com/go/auth/credentials/impersonate"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	apioption "google.golang.org/api/option"
)

const (
	cloudPlatformScope = "https://www.googleapis.com/auth/cloud-platform"
	defaultUniverse    = "googleapis.com"
)

// ClientOptions returns these settings as options for one of Google's generated REST clients,
// such as lustre.NewRESTClient. It reads the credentials file, if there is one. With no
// credentials configured, the client uses Application Default Credentials.
func (c *Config) ClientOptions(service Service) ([]apioption.ClientOption, error) {
	var opts []apioption.ClientOption
	if endpoint, ok := c.endpoints[service.key()]; ok {
		if placeholder().MatchString(endpoint) {
			return nil, fmt.Errorf("config: the endpoint of %s has a placeholder that only Terraform can fill: %s", service, endpoint)
		}
		opts = append(opts, apioption.WithEndpoint(clientEndpoint(service, endpoint)))
	}
	if c.anonymous {
		opts = append(opts, apioption.WithoutAuthentication())
	} else {
		creds, err := c.loadCredentials()
		if err != nil {
			return nil, fmt.Errorf("config: credentials: %w", err)
		}
		opts = append(opts, apioption.WithScopes(c.oauthScopes()...))
		if creds != nil {
			opts = append(opts, apioption.WithAuthCredentials(creds))
		}
	}
	if project := c.QuotaProject(""); project != "" {
		opts = append(opts, apioption.WithQuotaProject(project))
	}
	if c.requestReason != "" {
		opts = append(opts, apioption.WithRequestReason(c.requestReason))
	}
	if c.universeDomain != "" {
		opts = append(opts, apioption.WithUniverseDomain(c.universeDomain))
	}
	return opts, nil
}

// AuthCredentials returns the credentials that a client would use, for calls that this library does
// not make. It fails if authentication is off, or if they belong to another universe domain.
func (c *Config) AuthCredentials(ctx context.Context) (*auth.Credentials, error) {
	if c.anonymous {
		return nil, errors.New("config: there are no credentials, since authentication is off")
	}
	// Reading a file or looking for a metadata server does not heed the context.
	var creds *auth.Credentials
	done := make(chan error, 1)
	go func() {
		var err error
		creds, err = c.findCredentials(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("config: credentials: %w", err)
		}
		return creds, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("config: waiting for the credentials: %w", ctx.Err())
	}
}

// findCredentials does what ClientOptions leaves to Google's clients: it looks for Application
// Default Credentials, and checks the universe.
func (c *Config) findCredentials(ctx context.Context) (*auth.Credentials, error) {
	creds, err := c.loadCredentials()
	if err == nil && creds == nil {
		creds, err = credentials.DetectDefault(&credentials.DetectOptions{Scopes: c.oauthScopes()})
	}
	if err != nil {
		return nil, err
	}
	universe, err := creds.UniverseDomain(ctx)
	if err != nil {
		return nil, err
	}
	if want := cmp.Or(c.universeDomain, defaultUniverse); universe != want {
		return nil, fmt.Errorf("they belong to the universe domain %q, not the configured %q", universe, want)
	}
	return creds, nil
}

func (c *Config) credentialSources() int {
	n := 0
	for _, given := range []bool{!c.credentials.IsZero(), !c.accessToken.IsZero(), c.authCredentials != nil, c.anonymous} {
		if given {
			n++
		}
	}
	return n
}

func (c *Config) oauthScopes() []string {
	if len(c.scopes) > 0 {
		return slices.Clone(c.scopes)
	}
	return []string{cloudPlatformScope, "https://www.googleapis.com/auth/userinfo.email"}
}

// loadCredentials returns nil when Application Default Credentials are to be used as they are.
func (c *Config) loadCredentials() (*auth.Credentials, error) {
	var creds *auth.Credentials
	switch {
	case c.authCredentials != nil:
		creds = c.authCredentials()
	case !c.accessToken.IsZero():
		creds = auth.NewCredentials(&auth.CredentialsOptions{
			TokenProvider: staticToken{c.accessToken},
			UniverseDomainProvider: auth.CredentialsPropertyFunc(func(context.Context) (string, error) {
				return cmp.Or(c.universeDomain, defaultUniverse), nil
			}),
		})
	case !c.credentials.IsZero():
		parsed, err := c.parseCredentials()
		if err != nil {
			return nil, err
		}
		creds = parsed
	}
	if c.impersonate == "" {
		return creds, nil
	}
	return impersonate.NewCredentials(&impersonate.CredentialsOptions{
		TargetPrincipal: c.impersonate,
		Delegates:       c.delegates,
		Scopes:          c.oauthScopes(),
		Credentials:     creds,
		UniverseDomain:  c.universeDomain,
	})
}

func (c *Config) parseCredentials() (*auth.Credentials, error) {
	data, err := readJSON(c.credentials.Reveal())
	if err != nil {
		// What was taken for a path may be an encoded key, so it stays out of the message.
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("neither JSON nor a readable file: %w", err)
	}
	var file struct {
		Type credentials.CredType `json:"type"`
	}
	if json.Unmarshal(data, &file) != nil || file.Type == "" {
		return nil, errors.New(`not a JSON object with a "type"`)
	}
	scopes := c.oauthScopes()
	if c.impersonate != "" {
		// The configured scopes are for the impersonated account. Asking for its token takes this one.
		scopes = []string{cloudPlatformScope}
	}
	// Naming the universe here would override the file's, and so hide a mismatch from Google's transport.
	return credentials.NewCredentialsFromJSON(file.Type, data, &credentials.DetectOptions{Scopes: scopes})
}

// readJSON returns the text itself if it starts as a JSON object, and otherwise the file that it names.
func readJSON(pathOrJSON string) ([]byte, error) {
	if data, err := dropBOM([]byte(pathOrJSON)); err == nil && bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return data, nil
	}
	path := pathOrJSON
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return nil, err
		}
		path = filepath.Join(home, rest)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return dropBOM(data)
}

// dropBOM returns plain UTF-8 for what Windows tools save as UTF-8 with a mark, or as UTF-16.
func dropBOM(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

type staticToken struct{ value Secret }

func (t staticToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: t.value.Reveal(), Type: "Bearer"}, nil
}
