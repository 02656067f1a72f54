package config

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"

	"cloud.google.com/go/auth"
)

// WrapTransport returns a transport that adds this config's access token to each request, and renews
// it when it expires. It suits a GKE cluster's Kubernetes API, and can be passed to client-go's
// rest.Config.Wrap. A nil base stands for [http.DefaultTransport].
//
// The token goes to any host that a request names, though not to another that it is redirected to.
// With authentication off, nothing is added.
func (c *Config) WrapTransport(base http.RoundTripper) http.RoundTripper {
	if base == nil {
		base = http.DefaultTransport
	}
	if c.anonymous {
		return base
	}
	return &tokenTransport{cfg: c, base: base}
}

type tokenTransport struct {
	cfg  *Config
	base http.RoundTripper
	// tokens is set by the first request that manages to load the credentials.
	tokens atomic.Pointer[auth.TokenProvider]
}

func (t *tokenTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if wasRedirectedAway(req) {
		return t.base.RoundTrip(req)
	}
	token, err := t.token(req.Context())
	if err != nil {
		if req.Body != nil {
			_ = req.Body.Close() // A RoundTripper has to, even when it fails.
		}
		return nil, err
	}
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+token.Value)
	return t.base.RoundTrip(req)
}

// WrappedRoundTripper is how client-go finds the transport beneath, to close its idle connections.
func (t *tokenTransport) WrappedRoundTripper() http.RoundTripper { return t.base }

func (t *tokenTransport) token(ctx context.Context) (*auth.Token, error) {
	if t.tokens.Load() == nil {
		creds, err := t.cfg.AuthCredentials(ctx)
		if err != nil {
			return nil, err
		}
		t.tokens.CompareAndSwap(nil, new(auth.NewCachedTokenProvider(creds, nil)))
	}
	token, err := (*t.tokens.Load()).Token(ctx)
	if err != nil {
		return nil, fmt.Errorf("config: get a token: %w", err)
	}
	return token, nil
}

// wasRedirectedAway reports whether a request follows one to another host or scheme.
func wasRedirectedAway(req *http.Request) bool {
	for redirect := req.Response; redirect != nil; redirect = redirect.Request.Response {
		from := redirect.Request
		if from == nil || from.URL.Host != req.URL.Host || from.URL.Scheme != req.URL.Scheme {
			return true
		}
	}
	return false
}
