package suite

import (
	"crypto/rand"
	"crypto/rsa"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

var keyPair = servicetest.NewKeyPair()

// chainSamples are two chains that keyPair's key fits.
var chainSamples = []string{keyPair.Certificate, keyPair.Certificate + servicetest.NewKeyPair().Certificate}

// generatedTexts fills in what the cases of rules cannot store, since no private key is kept in a file.
var generatedTexts = sync.OnceValue(func() *strings.Replacer {
	key, err := rsa.GenerateKey(rand.Reader, 2056)
	if err != nil {
		panic(err)
	}
	large := servicetest.KeyPairOf(key)
	var pairs []string
	for mark, text := range map[string]string{
		"(chain)": keyPair.Certificate, "(key)": keyPair.Key, "(large chain)": large.Certificate, "(large key)": large.Key,
	} {
		pairs = append(pairs, mark, strings.Trim(strconv.Quote(text), `"`))
	}
	return strings.NewReplacer(pairs...)
})

func tlsKinds(name string) []gcpspec.Resource {
	key := config.NewSecret(keyPair.Key)
	return []gcpspec.Resource{
		&compute.TargetHTTPProxy{Name: name, Project: project, URLMap: "web"},
		&compute.RegionTargetHTTPProxy{Name: name, Project: project, Region: region, URLMap: "web"},
		&compute.SSLCertificate{Name: name, Project: project, Certificate: keyPair.Certificate, PrivateKey: key},
		&compute.RegionSSLCertificate{Name: name, Project: project, Region: region, Certificate: keyPair.Certificate, PrivateKey: key},
		// It shares a collection with SSLCertificate, so it needs another name.
		&compute.ManagedSSLCertificate{Name: "m" + name[1:], Project: project, Managed: &compute.ManagedCertificate{Domains: []string{"example.com"}}},
		&compute.SSLPolicy{Name: name, Project: project},
		&compute.RegionSSLPolicy{Name: name, Project: project, Region: region},
	}
}

func init() {
	moreKinds = append(moreKinds, tlsKinds)

	fromProto["compute.TargetHTTPProxy"] = adapt(compute.TargetHTTPProxyFromProto)
	fromProto["compute.RegionTargetHTTPProxy"] = adapt(compute.RegionTargetHTTPProxyFromProto)
	fromProto["compute.SSLCertificate"] = adapt(compute.SSLCertificateFromProto)
	fromProto["compute.RegionSSLCertificate"] = adapt(compute.RegionSSLCertificateFromProto)
	fromProto["compute.ManagedSSLCertificate"] = adapt(compute.ManagedSSLCertificateFromProto)
	fromProto["compute.SSLPolicy"] = adapt(compute.SSLPolicyFromProto)
	fromProto["compute.RegionSSLPolicy"] = adapt(compute.RegionSSLPolicyFromProto)

	listers["compute.TargetHTTPProxy"] = listUntilError[*compute.TargetHTTPProxy]
	listers["compute.RegionTargetHTTPProxy"] = listUntilError[*compute.RegionTargetHTTPProxy]
	listers["compute.SSLCertificate"] = listUntilError[*compute.SSLCertificate]
	listers["compute.RegionSSLCertificate"] = listUntilError[*compute.RegionSSLCertificate]
	listers["compute.ManagedSSLCertificate"] = listUntilError[*compute.ManagedSSLCertificate]
	listers["compute.SSLPolicy"] = listUntilError[*compute.SSLPolicy]
	listers["compute.RegionSSLPolicy"] = listUntilError[*compute.RegionSSLPolicy]

	for _, scope := range []string{"compute.", "compute.Region"} {
		unseen[scope+"SSLCertificate private_key"] = "Google does not report it"
		unseen[scope+"SSLPolicy custom_features"] = "it comes and goes only with the profile, as TestCipherSuitesComeAndGo has it"
	}
}

func TestCipherSuitesComeAndGo(t *testing.T) {
	const aes128, aes256 = "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"
	for _, base := range []gcpspec.Resource{&compute.SSLPolicy{Name: "web"}, &compute.RegionSSLPolicy{Name: "web", Region: region}} {
		_, client := servicetest.Connect(t)
		mustApply(t, client, base)
		for _, step := range []struct {
			fields string
			suites []string
		}{
			{`{"profile": "CUSTOM", "custom_features": ["` + aes128 + `"]}`, []string{aes128}},
			{`{"custom_features": ["` + aes256 + `", "` + aes128 + `"]}`, []string{aes128, aes256}},
			{`{"min_tls_version": "TLS_1_2"}`, []string{aes128, aes256}},
			{`{"profile": "MODERN"}`, nil},
		} {
			want := with(t, base, step.fields)
			assert.ElementsMatch(t, step.suites, *model.At[[]string](mustApply(t, client, want), "custom_features"))
			requireSettled(t, client, want)
		}
	}
}
