package compute

import (
	"cmp"
	"crypto/tls"
	"net/http"
	"slices"
	"sync"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/suggest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var sslPolicyKind = define("ssl_policy", "SSLPolicy", func() row[SSLPolicy] {
	return sslPolicyRow[SSLPolicy](global("sslPolicies", api.NewSslPoliciesRESTClient), unary((*api.SslPoliciesClient).Patch))
})

var regionSSLPolicyKind = define("region_ssl_policy", "RegionSslPolicy", func() row[RegionSSLPolicy] {
	return sslPolicyRow[RegionSSLPolicy](
		regional("sslPolicies", api.NewRegionSslPoliciesRESTClient, api.NewSslPoliciesRESTClient), unary((*api.RegionSslPoliciesClient).Patch))
})

func sslPolicyRow[T any](c collection, patch method) row[T] {
	return row[T]{
		collection: c,
		updates:    []update{patchSSLPolicy(patch)},
		rules:      sslPolicyRules[T](),
		hooks:      kind.Hooks[T]{Settle: settleFeatures[T]},
	}
}

// patchSSLPolicy always sends the three settings that limit one another, as the provider does.
// Features that are gone go as a null.
func patchSSLPolicy(m method) update {
	const postQuantum = "post_quantum_key_exchange"
	return update{method: m, fields: []string{"profile", "min_tls_version", "custom_features", postQuantum}, calls: func(w writer) []kind.Call {
		next := w.Next.Body
		body := wire.Object{"profile": next["profile"], "minTlsVersion": next["minTlsVersion"], "customFeatures": next["customFeatures"]}
		if w.Changed(postQuantum) {
			body["postQuantumKeyExchange"] = next["postQuantumKeyExchange"]
		}
		return w.guarded(w.call(http.MethodPatch, "", body), "fingerprint")
	}}
}

// settleFeatures drops the live features when the policy leaves the CUSTOM profile.
func settleFeatures[T any](live, want, next *T) {
	if profile := profileOf(next); profile != SSLProfileCustom && profile != profileOf(live) && len(featuresOf(want)) == 0 {
		set(next, "custom_features", []string(nil))
	}
}

func profileOf(policy any) SSLProfile    { return *model.At[SSLProfile](policy, "profile") }
func minVersionOf(policy any) TLSVersion { return *model.At[TLSVersion](policy, "min_tls_version") }
func featuresOf(policy any) []string     { return *model.At[[]string](policy, "custom_features") }

// cipherSuites are the IANA names of the suites below TLS 1.3. Google offers some of them.
var cipherSuites = sync.OnceValue(func() (names []string) {
	for _, suite := range slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites()) {
		if slices.Contains(suite.SupportedVersions, tls.VersionTLS12) {
			names = append(names, suite.Name)
		}
	}
	return names
})

// codeAgainst is the code for a value that another field rules out. If that field is unset, the live policy may supply it.
func codeAgainst[S ~string](other S) string {
	if other == "" {
		return check.Required
	}
	return check.Conflict
}

func sslPolicyRules[T any]() []check.Rule {
	return []check.Rule{
		check.On("ssl-policy-custom-features", "API: SslPolicy.customFeatures", "An SSL policy has features if its profile is CUSTOM, and only then.", func(r check.Report, p *T) {
			switch profile, given := profileOf(p), len(featuresOf(p)) > 0; {
			case profile == SSLProfileCustom && !given:
				r.Missing("custom_features", "needs at least one cipher suite under the profile CUSTOM").Reads("profile")
			case profile != SSLProfileCustom && given:
				r.Add(codeAgainst(profile), "custom_features", "needs the profile CUSTOM, got %s", cmp.Or(profile, SSLProfileCompatible)).Reads("profile")
			}
		}),
		check.On("ssl-policy-tls13-restricted", "API: SslPolicy.minTlsVersion", "A minimum of TLS 1.3 needs the RESTRICTED profile.", func(r check.Report, p *T) {
			if profile := profileOf(p); minVersionOf(p) == TLSVersion13 && profile != SSLProfileRestricted {
				r.Add(codeAgainst(profile), "min_tls_version", "TLS_1_3 needs the profile RESTRICTED, got %s", cmp.Or(profile, SSLProfileCompatible)).Reads("profile")
			}
		}),
		check.On("ssl-policy-fips-tls12", "API: SslPolicy.profile", "The FIPS_202205 profile needs a minimum of TLS 1.2.", func(r check.Report, p *T) {
			if version := minVersionOf(p); profileOf(p) == SSLProfileFIPS202205 && version != TLSVersion12 {
				r.Add(codeAgainst(version), "min_tls_version", "must be TLS_1_2 under the profile FIPS_202205, got %s", cmp.Or(version, TLSVersion10)).Reads("profile")
			}
		}),
		check.On("ssl-policy-cipher-names", "API: SslPolicy.enabledFeatures, as recorded", "A feature is the IANA name of a cipher suite below TLS 1.3.", func(r check.Report, p *T) {
			for i, feature := range featuresOf(p) {
				if !slices.Contains(cipherSuites(), feature) {
					r.Add(check.Invalid, fieldpath.Index("custom_features", i), "should be the IANA name of a cipher suite below TLS 1.3, got %s%s",
						check.Quote(feature), suggest.Hint(feature, cipherSuites()))
				}
			}
		}).Warns(),
	}
}
