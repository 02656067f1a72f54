package spectest

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
)

// prepareCertificate reads what it needs from a new certificate, and forgets the key.
func prepareCertificate(_ *Server, name string, doc object) error {
	fillIn(doc, object{"type": "SELF_MANAGED"})
	if text(doc, "type") == "MANAGED" {
		return startManagedCertificate(name, doc)
	}
	chain := cmp.Or(text(doc, "selfManaged.certificate"), text(doc, "certificate"))
	privateKey := cmp.Or(text(doc, "selfManaged.privateKey"), text(doc, "privateKey"))
	pair, err := tls.X509KeyPair([]byte(chain), []byte(privateKey))
	if err != nil {
		return fmt.Errorf("certificate and privateKey must be a matching pair in PEM form: %w", err)
	}
	delete(doc, "privateKey")
	doc["certificate"], doc["selfManaged"] = chain, object{"certificate": chain}
	if pair.Leaf != nil { // a GODEBUG setting leaves it out
		doc["expireTime"] = pair.Leaf.NotAfter.UTC().Format(timestampLayout)
		doc["subjectAlternativeNames"] = listOf(pair.Leaf.DNSNames)
	}
	return nil
}

// startManagedCertificate leaves a certificate waiting to be issued, as it would without DNS records.
func startManagedCertificate(name string, doc object) error {
	if locationOf(name) != "global" {
		return errors.New("a managed certificate must be global")
	}
	if has(doc, "privateKey") || has(doc, "selfManaged") {
		return errors.New("a managed certificate takes no key")
	}
	if err := needs(doc, "managed.domains"); err != nil {
		return err
	}
	statuses := object{}
	for _, domain := range items[string](doc, "managed.domains") {
		statuses[domain] = "PROVISIONING"
	}
	fillIn(child(doc, "managed"), object{"status": "PROVISIONING", "domainStatus": statuses})
	return nil
}

// Each profile has the ciphers of the stricter one before it, and more.
var (
	fipsCiphers = []string{
		"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
		"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
	}
	restrictedCiphers = slices.Concat(fipsCiphers, []string{
		"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
	})
	modernCiphers = slices.Concat(restrictedCiphers, []string{
		"TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA", "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA",
		"TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA", "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA",
	})
	compatibleCiphers = slices.Concat(modernCiphers, []string{
		"TLS_RSA_WITH_3DES_EDE_CBC_SHA", "TLS_RSA_WITH_AES_128_CBC_SHA", "TLS_RSA_WITH_AES_128_GCM_SHA256",
		"TLS_RSA_WITH_AES_256_CBC_SHA", "TLS_RSA_WITH_AES_256_GCM_SHA384",
	})
	profileCiphers = map[string][]string{
		"FIPS_202205": fipsCiphers, "RESTRICTED": restrictedCiphers, "MODERN": modernCiphers, "COMPATIBLE": compatibleCiphers,
	}
)

func fillSSLPolicy(_ string, doc object) error {
	profile := text(doc, "profile")
	if (profile == "CUSTOM") != has(doc, "customFeatures") {
		return errors.New("customFeatures must be set with the CUSTOM profile, and only with it")
	}
	enabled := slices.Concat(profileCiphers[profile], items[string](doc, "customFeatures"))
	slices.Sort(enabled)
	doc["enabledFeatures"] = listOf(enabled)
	return nil
}
