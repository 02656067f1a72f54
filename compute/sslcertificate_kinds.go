package compute

import (
	"strings"
	"time"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/keypair"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var sslCertificateKind = define("ssl_certificate", "SSLCertificate", func() row[SSLCertificate] {
	r := selfManagedRow[SSLCertificate](global("sslCertificates", api.NewSslCertificatesRESTClient))
	r.rules = append(r.rules, keySizeRule())
	return r
})

var regionSSLCertificateKind = define("region_ssl_certificate", "RegionSslCertificate", func() row[RegionSSLCertificate] {
	return selfManagedRow[RegionSSLCertificate](regional("sslCertificates", api.NewRegionSslCertificatesRESTClient, api.NewSslCertificatesRESTClient))
})

var managedSSLCertificateKind = define("managed_ssl_certificate", "ManagedSslCertificate", func() row[ManagedSSLCertificate] {
	return row[ManagedSSLCertificate]{
		collection:  global("sslCertificates", api.NewSslCertificatesRESTClient),
		claims:      isGoogleManaged,
		timeout:     30 * time.Minute,
		rules:       managedCertificateRules(),
		forms:       map[string]model.Form{"domain": {Same: func(live, want string) bool { return plainDomain(live) == plainDomain(want) }}},
		notSettings: []string{"certificate"},
	}
})

func selfManagedRow[T any](c collection) row[T] {
	return row[T]{
		collection: c,
		claims:     func(certificate wire.Object) bool { return !isGoogleManaged(certificate) },
		rules:      selfManagedRules[T](),
		// Saving a file with other line ends must not replace the certificate.
		forms:       map[string]model.Form{"pem": {Send: func(_ ref.ID, text string) string { return keypair.Clean(text) }, Same: keypair.Same}},
		mapping:     []model.Hook{model.HookOn(encodePrivateKey[T], nil).Lifting(liftSelfManaged)},
		notSettings: []string{"type", "selfManaged"},
	}
}

func isGoogleManaged(certificate wire.Object) bool {
	return certificate["type"] == string(SSLCertificateTypeManaged)
}

func plainDomain(domain string) string { return strings.ToLower(strings.TrimSuffix(domain, ".")) }

func chainOf(certificate any) string { return *model.At[string](certificate, "certificate") }

func privateKeyOf(certificate any) string {
	return model.At[config.Secret](certificate, "private_key").Reveal()
}

func encodePrivateKey[T any](certificate *T, object wire.Object, _ ref.ID) {
	if key := privateKeyOf(certificate); key != "" {
		object["privateKey"] = config.NewSecret(keypair.Clean(key))
	}
}

// liftSelfManaged reads the API's second place for the chain and the key.
func liftSelfManaged(object wire.Object) {
	for _, key := range []string{"certificate", "privateKey"} {
		if value := wire.Get(object, "selfManaged."+key); value != nil && object[key] == nil {
			object[key] = value
		}
	}
}
