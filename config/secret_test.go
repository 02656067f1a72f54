package config_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"cloud.google.com/go/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

const hidden = "open-sesame"

// everyRendering is a value under each fmt verb, in JSON and in both of slog's formats.
func everyRendering(value any) string {
	var out strings.Builder
	for _, verb := range "vTtbcdoOqxXUeEfFgGspw" {
		for _, flags := range []string{"", "+", "#", "40"} {
			out.WriteString(fmt.Errorf("%"+flags+string(verb)+"\n", value).Error())
		}
	}
	_ = json.NewEncoder(&out).Encode(value)
	slog.New(slog.NewTextHandler(&out, nil)).Info("text", "value", value)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("json", "value", value)
	return out.String()
}

func TestSecretsAreNeverPrinted(t *testing.T) {
	secret := config.NewSecret(hidden)
	token := mustNew(t, config.WithAccessToken(hidden))
	held := mustNew(t, config.WithAuthCredentials(auth.NewCredentials(&auth.CredentialsOptions{TokenProvider: fixedToken(hidden), JSON: []byte(hidden)})))
	for name, value := range map[string]any{
		"secret":           secret,
		"pointer":          &secret,
		"exported field":   struct{ Key config.Secret }{secret},
		"unexported field": &struct{ key config.Secret }{secret},
		"map":              map[string][]config.Secret{"keys": {secret}},
		"option":           config.WithAccessToken(hidden),
		"token":            token,
		"config by value":  *token,
		"credentials":      mustNew(t, config.WithCredentials(`{"private_key": "`+hidden+`"}`)),
		"held credentials": held,
	} {
		printed := everyRendering(value)
		for _, form := range []string{hidden, fmt.Sprintf("%x", hidden), fmt.Sprintf("%d", []byte(hidden))} {
			assert.False(t, strings.Contains(printed, form), "%s shows %s", name, form)
		}
	}
}

func TestSecretsStayOutOfErrors(t *testing.T) {
	for name, opt := range map[string]config.Option{
		"token with a line break": config.WithAccessToken(hidden + "\n"),
		"password in an endpoint": config.WithEndpoint(config.Container, "https://user:"+hidden+"@proxy.test/v1/"),
		"key in an endpoint":      config.WithEndpoint(config.Container, "https://proxy.test/v2/?key="+hidden),
		"misspelt setting":        config.WithSettings(settings{"acces_token": hidden}),
		"two sources":             config.WithSettings(settings{"access_token": hidden, "credentials": hidden}),
		"not a file":              config.WithCredentials(hidden),
		"encoded key":             config.WithCredentials(hidden + base64.StdEncoding.EncodeToString(make([]byte, 2000))),
		"quoted JSON":             config.WithCredentials(`'{"private_key": "` + hidden + `"}'`),
		"cut-off JSON":            config.WithCredentials(`{"private_key": "` + hidden),
		"no type":                 config.WithCredentials(`{"private_key": "` + hidden + `"}`),
		"unknown type":            config.WithCredentials(`{"type": "other", "private_key": "` + hidden + `"}`),
	} {
		cfg, err := config.New(opt)
		if err == nil {
			_, err = cfg.ClientOptions(config.Container)
		}
		require.Error(t, err, name)
		assert.NotContains(t, err.Error(), hidden, name)
	}
}

func TestSecretValue(t *testing.T) {
	secret := config.NewSecret(hidden)
	assert.Equal(t, hidden, secret.Reveal())
	assert.False(t, secret.IsZero())
	assert.True(t, secret.Equal(config.NewSecret(hidden)))
	assert.False(t, secret.Equal(config.Secret{}))

	empty := config.NewSecret("")
	assert.True(t, empty.IsZero())
	assert.Empty(t, empty.Reveal()+empty.String())
}

func TestAStoredSecretReadsBackEmpty(t *testing.T) {
	var secret config.Secret
	require.NoError(t, json.Unmarshal([]byte(`"`+hidden+`"`), &secret))
	assert.Equal(t, hidden, secret.Reveal())

	stored, err := json.Marshal(secret)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(stored, &secret))
	assert.True(t, secret.IsZero())
}
