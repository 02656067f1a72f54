package config_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"cloud.google.com/go/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
)

func TestAccessToken(t *testing.T) {
	assert.Equal(t, "Bearer token", sentHeader(t, config.WithAccessToken("token")).Get("Authorization"))
}

func TestHeldCredentialsAreLeftAsTheyAre(t *testing.T) {
	held := auth.NewCredentials(&auth.CredentialsOptions{TokenProvider: fixedToken("held")})
	assert.Equal(t, "Bearer held", sentHeader(t, config.WithAuthCredentials(held)).Get("Authorization"))
	assert.Equal(t, fixedToken("held"), held.TokenProvider)
}

func TestServiceAccountKey(t *testing.T) {
	key := newIssuer(t).key("robot")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(key)
	require.NoError(t, err)
	home := t.TempDir()
	writeFile(t, home, key)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)

	for name, credentials := range map[string]string{
		"JSON":               "\n " + key,
		"JSON with a BOM":    "\uFEFF" + key,
		"file":               writeFile(t, t.TempDir(), key),
		"file with a BOM":    writeFile(t, t.TempDir(), "\uFEFF"+key),
		"UTF-16 file":        writeFile(t, t.TempDir(), utf16),
		"braces in the path": writeFile(t, filepath.Join(t.TempDir(), "{job}"), key),
		"file under home":    "~/key.json",
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, "Bearer robot "+defaultScopes, sentHeader(t, config.WithCredentials(credentials)).Get("Authorization"))
		})
	}
}

func TestScopes(t *testing.T) {
	header := sentHeader(t, config.WithCredentials(newIssuer(t).key("robot")), config.WithScopes("one", "two"))
	assert.Equal(t, "Bearer robot one two", header.Get("Authorization"))
}

func TestApplicationDefaultCredentials(t *testing.T) {
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", writeFile(t, t.TempDir(), newIssuer(t).key("ambient")))
	header := sentHeader(t, config.WithBillingProject("payer"), config.WithRequestReason("ticket 7"))
	assert.Equal(t, "Bearer ambient "+defaultScopes, header.Get("Authorization"))
	assert.Equal(t, "payer", header.Get("X-Goog-User-Project"))
	assert.Equal(t, "ticket 7", header.Get("X-Goog-Request-Reason"))
}

func TestAMissingKeyFailsTheFirstCallAndNotNewClient(t *testing.T) {
	srv, client := connect(t, config.WithCredentials(filepath.Join(t.TempDir(), "absent.json")))
	_, err := gcpspec.Get(t.Context(), client, edgeCluster())
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.Empty(t, srv.Requests())
}

func TestAKeyIsNotUsedInAnotherUniverse(t *testing.T) {
	srv, client := connect(t, config.WithCredentials(newIssuer(t).key("robot")), config.WithUniverseDomain("universe.test"))
	_, err := gcpspec.Get(t.Context(), client, edgeCluster())
	require.ErrorContains(t, err, "universe.test")
	assert.Empty(t, srv.Requests())
}

// fakeIAM answers every HTTPS request of the test from loopback. The token that it gives spells out the request.
func fakeIAM(t *testing.T) {
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body struct{ Delegates, Scope []string }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&body))
		token := fmt.Sprintf("%s via %v for %v by %s", r.URL.Path, body.Delegates, body.Scope, r.Header.Get("Authorization"))
		fmt.Fprintf(w, `{"accessToken": %q, "expireTime": "2999-01-01T00:00:00Z"}`, token)
	}))
	usual := http.DefaultTransport
	http.DefaultTransport = &http.Transport{
		DialContext: dialLoopback,
		DialTLSContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return dialLoopback(ctx, network, srv.Listener.Addr().String())
		},
	}
	t.Cleanup(func() {
		http.DefaultTransport = usual
		srv.Close()
	})
}

func TestImpersonation(t *testing.T) {
	fakeIAM(t)
	const call = "Bearer /v1/projects/-/serviceAccounts/deployer:generateAccessToken"

	header := sentHeader(t, config.WithCredentials(newIssuer(t).key("robot")), config.WithImpersonation("deployer", "hop"), config.WithScopes("narrow"))
	assert.Equal(t, call+" via [projects/-/serviceAccounts/hop] for [narrow] by Bearer robot "+cloudPlatform, header.Get("Authorization"))

	t.Setenv("GOOGLE_IMPERSONATE_SERVICE_ACCOUNT", "deployer")
	header = sentHeader(t, config.WithAccessToken("token"))
	assert.Equal(t, call+" via [] for ["+defaultScopes+"] by Bearer token", header.Get("Authorization"))
}
