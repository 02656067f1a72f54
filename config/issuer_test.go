package config_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cloud.google.com/go/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	cloudPlatform = "https://www.googleapis.com/auth/cloud-platform"
	defaultScopes = cloudPlatform + " https://www.googleapis.com/auth/userinfo.email"
)

var privateKey = sync.OnceValue(func() string {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
})

// issuer is the URL of an OAuth server. Its tokens spell out the account and the scopes that were asked for.
type issuer string

func newIssuer(t *testing.T) issuer {
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		parts := strings.Split(r.FormValue("assertion"), ".")
		if !assert.Len(t, parts, 3) {
			return
		}
		payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
		var claims struct{ Iss, Scope string }
		assert.NoError(t, json.Unmarshal(payload, &claims))
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"access_token": claims.Iss + " " + claims.Scope, "token_type": "Bearer", "expires_in": 3600})
	}))
	t.Cleanup(srv.Close)
	return issuer(srv.URL)
}

// key returns the JSON of a service account key that this issuer honours.
func (i issuer) key(account string) string {
	data, _ := json.Marshal(map[string]string{"type": "service_account", "client_email": account, "private_key": privateKey(), "token_uri": string(i)})
	return string(data)
}

func writeFile(t *testing.T, dir, content string) string {
	t.Helper()
	path := filepath.Join(dir, "key.json")
	require.NoError(t, os.MkdirAll(dir, 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

type fixedToken string

func (t fixedToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: string(t)}, nil
}
