package config_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"cloud.google.com/go/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

// newEcho returns the URL of a server that answers with the Authorization header, or redirects to ?to=.
func newEcho(t *testing.T) string {
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := r.FormValue("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		fmt.Fprint(w, r.Header.Get("Authorization"))
	}))
	t.Cleanup(srv.Close)
	return srv.URL
}

func fetch(t *testing.T, transport http.RoundTripper, url string) (string, error) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	resp, err := (&http.Client{Transport: transport}).Do(req)
	assert.Empty(t, req.Header, "the caller's request is changed")
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}

func TestWrapTransportUsesEachSource(t *testing.T) {
	issuer, echo := newIssuer(t), newEcho(t)
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", writeFile(t, t.TempDir(), issuer.key("ambient")))
	for want, opts := range map[string]options{
		"Bearer ambient " + defaultScopes: {},
		"Bearer robot " + defaultScopes:   {config.WithCredentials(issuer.key("robot"))},
		"Bearer token":                    {config.WithAccessToken("token")},
		"":                                {config.WithoutAuthentication()},
	} {
		got, err := fetch(t, mustNew(t, opts...).WrapTransport(nil), echo)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

// countedTokens numbers its tokens, each of which lasts for life.
type countedTokens struct {
	issued atomic.Int32
	life   time.Duration
}

func (c *countedTokens) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: fmt.Sprint(c.issued.Add(1)), Expiry: time.Now().Add(c.life)}, nil
}

func TestWrapTransportRenewsOnlyAnExpiredToken(t *testing.T) {
	echo := newEcho(t)
	for life, second := range map[time.Duration]string{time.Hour: "Bearer 1", -time.Hour: "Bearer 2"} {
		held := auth.NewCredentials(&auth.CredentialsOptions{TokenProvider: &countedTokens{life: life}})
		transport := mustNew(t, config.WithAuthCredentials(held)).WrapTransport(nil)
		for _, want := range []string{"Bearer 1", second} {
			got, err := fetch(t, transport, echo)
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	}
}

func TestWrapTransportKeepsTheTokenFromOtherHosts(t *testing.T) {
	home, away := newEcho(t), newEcho(t)
	transport := mustNew(t, config.WithAccessToken("token")).WrapTransport(nil)
	for url, want := range map[string]string{
		home + "?to=" + home:                 "Bearer token",
		home + "?to=" + away:                 "",
		home + "?to=" + away + "?to=" + away: "",
	} {
		got, err := fetch(t, transport, url)
		require.NoError(t, err)
		assert.Equal(t, want, got, url)
	}
}

func TestWrapTransportLoadsAgainAfterAFailure(t *testing.T) {
	dir, echo := t.TempDir(), newEcho(t)
	transport := mustNew(t, config.WithCredentials(filepath.Join(dir, "key.json"))).WrapTransport(nil)
	_, err := fetch(t, transport, echo)
	require.ErrorIs(t, err, fs.ErrNotExist)

	writeFile(t, dir, newIssuer(t).key("robot"))
	got, err := fetch(t, transport, echo)
	require.NoError(t, err)
	assert.Equal(t, "Bearer robot "+defaultScopes, got)
}

func TestAuthCredentialsRefusals(t *testing.T) {
	_, err := mustNew(t, config.WithoutAuthentication()).AuthCredentials(t.Context())
	require.ErrorContains(t, err, "authentication is off")

	_, err = mustNew(t, config.WithCredentials(newIssuer(t).key("robot")), config.WithUniverseDomain("universe.test")).AuthCredentials(t.Context())
	require.ErrorContains(t, err, "universe.test")
}
