package config_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
)

// failingIssuer answers its first requests with fail, and counts all that it gets.
func failingIssuer(t *testing.T, failures int32, fail http.HandlerFunc) (issuer, *atomic.Int32) {
	target, err := url.Parse(string(newIssuer(t)))
	require.NoError(t, err)
	var requests atomic.Int32
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) <= failures {
			fail(w, r)
			return
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(srv.Close)
	return issuer(srv.URL), &requests
}

func answer(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
}

// credentialSources give a client a key in each of the ways that fetch a token.
var credentialSources = map[string]func(t *testing.T, key string) options{
	"given": func(_ *testing.T, key string) options { return options{config.WithCredentials(key)} },
	"default": func(t *testing.T, key string) options {
		t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", writeFile(t, t.TempDir(), key))
		return options{}
	},
	"impersonating": func(t *testing.T, key string) options {
		fakeIAM(t)
		return options{config.WithCredentials(key), config.WithImpersonation("deployer")}
	},
}

func TestAFailedTokenFetchIsRetried(t *testing.T) {
	for source, use := range credentialSources {
		for failure, fail := range map[string]http.HandlerFunc{
			"502": answer(http.StatusBadGateway), "503": answer(http.StatusServiceUnavailable), "429": answer(http.StatusTooManyRequests),
			"dropped": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		} {
			t.Run(source+"/"+failure, func(t *testing.T) {
				issuer, requests := failingIssuer(t, 2, fail)
				_, client := connect(t, use(t, issuer.key("robot"))...)
				_, err := gcpspec.Create(t.Context(), client, edgeCluster())
				require.NoError(t, err)
				assert.EqualValues(t, 3, requests.Load())
			})
		}
	}
}

// Federated credentials go through a token exchange, and then perhaps through impersonation.
func TestAFailedExchangeOrImpersonationIsRetried(t *testing.T) {
	for _, failing := range []string{"/exchange", "/impersonate"} {
		for status, retried := range map[int]bool{http.StatusServiceUnavailable: true, http.StatusTooManyRequests: true, http.StatusForbidden: false} {
			t.Run(fmt.Sprint(failing[1:], "/", status), func(t *testing.T) {
				var failed atomic.Bool
				srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if r.URL.Path == failing && !failed.Swap(true) {
						w.WriteHeader(status)
						return
					}
					fmt.Fprint(w, `{"access_token": "a", "expires_in": 3600, "accessToken": "b", "expireTime": "2999-01-01T00:00:00Z"}`)
				}))
				defer srv.Close()
				_, client := connect(t, config.WithCredentials(fmt.Sprintf(`{
					"type": "external_account", "audience": "pool", "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
					"token_url": "%[1]s/exchange", "service_account_impersonation_url": "%[1]s/impersonate",
					"credential_source": {"file": %[2]q}}`, srv.URL, writeFile(t, t.TempDir(), "subject"))))

				_, err := gcpspec.Create(t.Context(), client, edgeCluster())
				assert.True(t, failed.Load())
				assert.Equal(t, retried, err == nil, err)
			})
		}
	}
}

func TestARefusedKeyIsNotRetried(t *testing.T) {
	for source, use := range credentialSources {
		t.Run(source, func(t *testing.T) {
			issuer, requests := failingIssuer(t, 2, answer(http.StatusBadRequest))
			srv, client := connect(t, use(t, issuer.key("robot"))...)
			_, err := gcpspec.Get(t.Context(), client, edgeCluster())
			require.Error(t, err)
			require.NotErrorIs(t, err, gcpspec.ErrNotFound)
			assert.EqualValues(t, 1, requests.Load())
			assert.Empty(t, srv.Requests())
		})
	}
}

func TestNoSourceIsUsedInAnotherUniverse(t *testing.T) {
	for source, use := range credentialSources {
		t.Run(source, func(t *testing.T) {
			srv, client := connect(t, append(use(t, newIssuer(t).key("robot")), config.WithUniverseDomain("universe.test"))...)
			_, err := gcpspec.Get(t.Context(), client, edgeCluster())
			require.ErrorContains(t, err, "universe.test")
			assert.Empty(t, srv.Requests())
		})
	}
}

func TestTheNextVerbLoadsCredentialsAgain(t *testing.T) {
	dir := t.TempDir()
	_, client := connect(t, config.WithCredentials(filepath.Join(dir, "key.json")))
	_, err := gcpspec.Create(t.Context(), client, edgeCluster())
	require.Error(t, err)

	writeFile(t, dir, newIssuer(t).key("robot"))
	_, err = gcpspec.Create(t.Context(), client, edgeCluster())
	require.NoError(t, err)
}
