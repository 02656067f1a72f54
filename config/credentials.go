package config

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/auth/credentials"
	"cloud.google.com/go/auth/credentials/impersonate"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	apioption "google.golang.org/api/option"
)

// ClientOptions returns these settings as options for one of Google's generated REST clients,
// such as lustre.NewRESTClient. It reads the credentials file, if there is one. With no
// credentials configured, the client uses Application Default Credentials.
func (c *Config) ClientOptions(service Service) ([]apioption.ClientOption, error) {
	var opts []apioption.ClientOption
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
	if endpoint, ok := c.endpoints[service.key()]; ok {
		opts = append(opts, apioption.WithEndpoint(clientEndpoint(service, endpoint)))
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
		return c.scopes
	}
	return []string{"https://www.googleapis.com/auth/cloud-platform", "https://www.googleapis.com/auth/userinfo.email"}
}

// loadCredentials returns nil when Application Default Credentials are to be used as they are.
func (c *Config) loadCredentials() (*auth.Credentials, error) {
	var creds *auth.Credentials
	switch {
	case c.authCredentials != nil:
		// Google's transport writes to the credentials that it is given.
		creds = new(*c.authCredentials)
	case !c.accessToken.IsZero():
		creds = auth.NewCredentials(&auth.CredentialsOptions{
			TokenProvider: staticToken{c.accessToken},
			UniverseDomainProvider: auth.CredentialsPropertyFunc(func(context.Context) (string, error) {
				return cmp.Or(c.universeDomain, "googleapis.com"), nil
			}),
		})
	case !c.credentials.IsZero():
		var err error
		if creds, err = c.parseCredentials(); err != nil {
			return nil, err
		}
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
	data := []byte(c.credentials.Reveal())
	if !strings.Contains(c.credentials.Reveal(), "{") {
		var err error
		if data, err = os.ReadFile(c.credentials.Reveal()); err != nil {
			// What was taken for a path may be an encoded key, so it stays out of the message.
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathErr.Err
			}
			return nil, fmt.Errorf("neither JSON nor a readable file: %w", err)
		}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var file struct {
		Type credentials.CredType `json:"type"`
	}
	if json.Unmarshal(data, &file) != nil || file.Type == "" {
		return nil, errors.New(`not a JSON object with a "type"`)
	}
	return credentials.NewCredentialsFromJSON(file.Type, data, &credentials.DetectOptions{
		Scopes:         c.oauthScopes(),
		UniverseDomain: c.universeDomain,
	})
}

type staticToken struct{ value Secret }

func (t staticToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: t.value.Reveal(), Type: "Bearer"}, nil
}
