package compute

import (
	"crypto/rsa"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/keypair"
	"github.com/gcpspec/gcpspec/internal/model"
)

// No message here quotes the chain or the key: either may hold the other by mistake.

func selfManagedRules[T any]() []check.Rule {
	const provider = "Terraform provider: ssl_certificate"
	return []check.Rule{
		check.On("certificate-identity", provider, "A certificate has a name. A write needs the name itself, not a prefix.", checkCertificateName[T]),
		check.On("certificate-name-or-prefix", provider, "A certificate has a name or a name prefix, not both.", func(r check.Report, c *T) {
			r.Exclusive(check.If("name", model.IDOf(c).Name != ""), check.If("name_prefix", namePrefixOf(c) != ""))
		}).AtCreation(),
		check.On("certificate-hides-key", "This library: plans show the chain and `extra`", "The private key is in `private_key` and nowhere else.", func(r check.Report, c *T) {
			const shown = "holds a private key, which plans and stored files would show; move the key to private_key"
			if keypair.HasPrivateKey(chainOf(c)) {
				r.Conflict("certificate", shown)
			}
			if keypair.HasPrivateKey(string(model.JSON(model.ExtraOf(c)))) {
				r.Conflict("extra", shown)
			}
		}),
		check.On("certificate-chain", "API: SslCertificate.certificate", "The chain is one to five certificates in PEM.", func(r check.Report, c *T) {
			const longest = 5
			switch chain, err := keypair.Chain(chainOf(c)); {
			case err != nil:
				r.Add(check.Invalid, "certificate", "%s", err)
			case len(chain) > longest:
				r.OutOfRange("certificate", "must be a chain of at most %d certificates, got %d", longest, len(chain))
			}
		}).AtCreation(),
		check.On("certificate-needs-key", "API: SslCertificate.privateKey", "A new certificate has its private key.", checkKeyIsGiven[T]).AtCreation(),
		check.On("certificate-matches-key", "https://github.com/publishlab/node-acme-client/issues/87", "The key is PEM with no passphrase, and is that of the chain's first certificate.", checkKeyMatches[T]),
	}
}

func namePrefixOf(certificate any) string { return *model.At[string](certificate, "name_prefix") }

func checkCertificateName[T any](r check.Report, c *T) {
	switch prefix := namePrefixOf(c); {
	case prefix != "" && !check.IsName(prefix+"0"):
		r.Add(check.Invalid, "name_prefix", "must have only lowercase letters, digits and hyphens and start with a letter, got %s", check.Quote(prefix))
	case model.IDOf(c).Name != "":
	case prefix == "":
		r.Missing("name", "is required").Reads("name_prefix")
	case r.Writing():
		r.Add(check.Unsupported, "name_prefix", "cannot be applied, since there is no state in which to find a generated name again; set name")
	}
}

func checkKeyIsGiven[T any](r check.Report, c *T) {
	// A Terraform plan leaves out a write-only key, and shows only its version.
	heldByTerraform := *model.At[string](c, "private_key_wo_version") != "" && !r.Applied()
	if privateKeyOf(c) == "" && !heldByTerraform {
		r.Missing("private_key", "is required to create the certificate; Google never returns it, and no stored or exported model holds it").Reads("private_key_wo_version")
	}
}

func checkKeyMatches[T any](r check.Report, c *T) {
	if privateKeyOf(c) == "" {
		return
	}
	key, err := keypair.PublicHalf(privateKeyOf(c))
	if err != nil {
		r.Add(check.Invalid, "private_key", "%s", err)
		return
	}
	chain, err := keypair.Chain(chainOf(c))
	if err != nil || key == nil || chain[0] == nil {
		return
	}
	switch at := keypair.Index(chain, key); {
	case at < 0:
		r.Conflict("private_key", "is not the key of the certificate").Reads("certificate")
	case at > 0:
		r.Conflict("certificate", "must start with the server's own certificate, but private_key is that of number %d in the chain", at+1).Reads("private_key")
	}
}

// keySizeRule only warns, since Google has been raising the limit for one load balancer after another.
func keySizeRule() check.Rule {
	const mostBits = 2048
	return check.On("certificate-key-size", "Google's error sslCertificateKeyTooLarge, as reported for GKE Ingress", "A global certificate's RSA key has at most 2,048 bits.", func(r check.Report, c *SSLCertificate) {
		chain, err := keypair.Chain(c.Certificate)
		if err != nil {
			return
		}
		if key, isRSA := chain[0].(*rsa.PublicKey); isRSA && key.N.BitLen() > mostBits {
			r.OutOfRange("certificate", "has an RSA key of %d bits, and Google may refuse more than %d", key.N.BitLen(), mostBits)
		}
	}).AtCreation().Warns()
}

func managedCertificateRules() []check.Rule {
	const source = "https://github.com/GoogleCloudPlatform/k8s-config-connector/issues/107"
	return []check.Rule{
		check.On("managed-certificate-domains", source, "A managed certificate's domains are host names, with no wildcard.", func(r check.Report, m *ManagedCertificate) {
			for i, domain := range m.Domains {
				switch field := fieldpath.Index("domains", i); {
				case strings.Contains(domain, "*"):
					r.Add(check.Invalid, field, "cannot be a wildcard, got %s; list each host, or use Certificate Manager", check.Quote(domain))
				case !check.IsDomain(plainDomain(domain)):
					r.Add(check.Invalid, field, "must be a host name such as www.example.com, in Punycode if it is not ASCII; got %s", check.Quote(domain))
				}
			}
		}),
	}
}
