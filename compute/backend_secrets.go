package compute

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/http"
	"reflect"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// A backend service has two secrets that no read returns, so a PUT of what was read cannot keep them.

const iapSecretField = "iap.oauth2_client_secret" //nolint:gosec // A field's path.

func hashOfSecret(secret config.Secret) config.Secret {
	sum := sha256.Sum256([]byte(secret.Reveal()))
	return config.NewSecret(hex.EncodeToString(sum[:]))
}

// holdsSecret is for an IAP that was read. Google reports the hash of "" where there is no secret.
func (iap IAP) holdsSecret() bool {
	hash := iap.OAuth2ClientSecretSHA256
	return !hash.IsZero() && !hash.Equal(hashOfSecret(config.Secret{}))
}

func iapOf(service any) IAP { return model.Value(viewOf(service).iap) }

// noticeIAPSecret adds the change for a secret that has another hash than the live one.
func noticeIAPSecret() update {
	return update{calls: func(w writer) []kind.Call {
		live, wanted := iapOf(w.Live.Model), iapOf(w.Next.Model).OAuth2ClientSecret
		hash := live.OAuth2ClientSecretSHA256
		if wanted.IsZero() || hash.IsZero() || hash.Equal(hashOfSecret(wanted)) || w.Changed(iapSecretField) {
			return nil
		}
		change := model.Change{Field: iapSecretField, To: model.JSON(wanted)}
		if live.holdsSecret() {
			change.From = model.JSON(hash)
		}
		w.Changes = append(w.Changes, change)
		return nil
	}}
}

// putKeepingSecrets is put, unless the model lacks a secret that the service holds.
func putKeepingSecrets(replace, merge method) update {
	whole := put(replace)
	return update{method: replace, theRest: true, calls: func(w writer) []kind.Call {
		if signing := viewOf(w.Next.Model).signing; signing != nil && signing.AccessKey.IsZero() {
			w.Refuse("security_settings.aws_v4_authentication.access_key", "is required for any update of this service, and Google never returns it")
		}
		live, next := iapOf(w.Live.Model), iapOf(w.Next.Model)
		if next.OAuth2ClientID == "" || !next.OAuth2ClientSecret.IsZero() || !live.holdsSecret() {
			return whole.calls(w)
		}
		if next.OAuth2ClientID != live.OAuth2ClientID {
			w.Refuse(iapSecretField, "is required with a new oauth2_client_id, or the old client's secret would stay")
		}
		// Google does not say what a PUT without the secret does to it. A merge patch leaves it alone.
		w.method = merge
		return w.guarded(w.call(http.MethodPatch, "", changedSettings(w)), "fingerprint")
	}}
}

// changedSettings is the merge patch from the live service to the next.
func changedSettings(w writer) wire.Object {
	live := wire.Without(w.Live.Body, "iap.oauth2ClientSecretSha256")
	for _, output := range []string{"id", "fingerprint", "selfLink", "creationTimestamp"} {
		delete(live, output)
	}
	body := wire.Replacing(live, w.Next.Body).(wire.Object)
	maps.DeleteFunc(body, func(key string, _ any) bool { return reflect.DeepEqual(live[key], w.Next.Body[key]) })
	return body
}
