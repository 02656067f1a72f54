package compute

import (
	"slices"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// IAP puts Identity-Aware Proxy in front of a backend service. Without an OAuth client of your own, Google's is used.
type IAP struct {
	Enabled        *bool  `json:"enabled,omitzero" validate:"required" spec:"implied=false"`
	OAuth2ClientID string `json:"oauth2_client_id,omitzero" spec:"alias=oauth2_client_id_wo"`
	// OAuth2ClientSecret is sent and never read back. A plan sees a new one by its hash, and an
	// update without it leaves the live one alone.
	OAuth2ClientSecret config.Secret `json:"oauth2_client_secret,omitzero" spec:"alias=oauth2_client_secret_wo"`
	// The versions tell Terraform and Pulumi that a write-only value has changed. Nothing here needs them.
	OAuth2ClientIDWOVersion     string `json:"oauth2_client_id_wo_version,omitzero" spec:"local"`
	OAuth2ClientSecretWOVersion string `json:"oauth2_client_secret_wo_version,omitzero" spec:"local"`

	// OAuth2ClientSecretSHA256 is in hex. It is kept as a secret, since it would confirm a guess.
	OAuth2ClientSecretSHA256 config.Secret `json:"oauth2_client_secret_sha256,omitzero" spec:"out"`
}

// BackendSecuritySettings say how clients or proxies authenticate to the backends.
type BackendSecuritySettings struct {
	// ClientTLSPolicy is the full name of a policy for a mesh, and SubjectAltNames are the servers that it accepts.
	ClientTLSPolicy     string               `json:"client_tls_policy,omitzero" ref:"networksecurity:locations/*/clientTlsPolicies"`
	SubjectAltNames     []string             `json:"subject_alt_names,omitzero" spec:"unordered"`
	AWSV4Authentication *AWSV4Authentication `json:"aws_v4_authentication,omitzero"`
}

// AWSV4Authentication signs requests to a private S3-compatible origin, behind an internet endpoint group.
type AWSV4Authentication struct {
	AccessKeyID string `json:"access_key_id,omitzero"`
	// AccessKey is never read back, and Google needs it in every update of the service.
	AccessKey config.Secret `json:"access_key,omitzero"`
	// AccessKeyVersion is any text. Change it with the key, or no plan can see that the key is new.
	AccessKeyVersion string `json:"access_key_version,omitzero"`
	// OriginRegion is in the origin's own words: "us-east-1", say.
	OriginRegion string `json:"origin_region,omitzero"`
}

// BackendTLSSettings have the load balancer check the backends' certificates, and present its own.
type BackendTLSSettings struct {
	// SNI is the host name that is asked for. The certificate has to have it, unless SubjectAltNames are given.
	SNI             string                  `json:"sni,omitzero"`
	SubjectAltNames []BackendSubjectAltName `json:"subject_alt_names,omitzero" validate:"max=5" spec:"unordered,whole"`
	// AuthenticationConfig is the full name of the config with the roots of trust and the client certificate.
	AuthenticationConfig string `json:"authentication_config,omitzero" ref:"networksecurity:locations/*/backendAuthenticationConfigs"`
	// Identity is a managed workload identity, as //TRUST_DOMAIN/ns/NAMESPACE/sa/NAME. It takes the place of the other fields.
	Identity string `json:"identity,omitzero"`
}

// BackendSubjectAltName is a name that a backend's certificate may have: a host name or a URI.
type BackendSubjectAltName struct {
	DNSName                   string `json:"dns_name,omitzero" spec:"oneof=name"`
	UniformResourceIdentifier string `json:"uniform_resource_identifier,omitzero" spec:"oneof=name"`
}

// dropManagedConfig removes the config that Google sets up for an identity, which a create could not take.
func (t *BackendTLSSettings) dropManagedConfig() {
	if t != nil && t.Identity != "" {
		t.AuthenticationConfig = ""
	}
}

func serviceSecurityRules[T any]() []check.Rule {
	return []check.Rule{
		onService[T]("backend-iap-scheme", "API: BackendService.iap", "A passthrough service has no Identity-Aware Proxy.", func(r check.Report, s *serviceView) {
			if s.isPassthrough() {
				s.forbid(r, "is for proxies", check.If("iap.enabled", model.Value(model.Value(s.iap).Enabled)))
			}
		}).Warns(), // The provider's acceptance tests create an external one that has it.
		onService[T]("backend-iap-cdn", balancingDocs+"https/setup-global-ext-https-serverless", "A service has Identity-Aware Proxy or Cloud CDN, not both.", func(r check.Report, s *serviceView) {
			r.Exclusive(check.If("iap.enabled", model.Value(model.Value(s.iap).Enabled)), check.If("enable_cdn", model.Value(s.enableCDN)))
		}).Warns(),
		check.On("backend-iap-client", "API: BackendServiceIAP.oauth2ClientSecret", "An OAuth client has both its id and its secret.", func(r check.Report, iap *IAP) {
			switch hasID := iap.OAuth2ClientID != ""; {
			case hasID && iap.OAuth2ClientSecret.IsZero():
				r.Missing("oauth2_client_secret", "is needed with oauth2_client_id").Reads("oauth2_client_id")
			case !hasID && !iap.OAuth2ClientSecret.IsZero():
				r.Missing("oauth2_client_id", "is needed with oauth2_client_secret")
			}
		}).AtCreation().Warns(),
		onService[T]("backend-tls-protocol", "API: BackendService.tlsSettings", "TLS settings need the protocol SSL, HTTPS or HTTP2.", func(r check.Report, s *serviceView) {
			if s.tls != nil && !slices.Contains([]BackendProtocol{BackendProtocolSSL, BackendProtocolHTTPS, BackendProtocolHTTP2}, s.protocol) {
				clash(r, s.protocol == "")("tls_settings", "needs the protocol SSL, HTTPS or HTTP2").Reads("protocol")
			}
		}),
		check.On("backend-tls-identity", "API: BackendServiceTlsSettings.identity", "A managed identity comes with no other TLS setting.", func(r check.Report, t *BackendTLSSettings) {
			if t.Identity != "" {
				r.Forbid("identity", "cannot be set together with identity",
					check.If("sni", t.SNI != ""), check.If("subject_alt_names", len(t.SubjectAltNames) > 0), check.If("authentication_config", t.AuthenticationConfig != ""))
			}
		}).AtCreation(),
		check.On("backend-tls-name", "API: BackendServiceTlsSettingsSubjectAltName", "A subject alternative name is a host name or a URI.", func(r check.Report, n *BackendSubjectAltName) {
			r.Exclusive(check.If("dns_name", n.DNSName != ""), check.If("uniform_resource_identifier", n.UniformResourceIdentifier != ""))
			if n.DNSName == "" && n.UniformResourceIdentifier == "" {
				r.Missing("dns_name", "is required, unless uniform_resource_identifier is set").Reads("uniform_resource_identifier")
			}
		}),
	}
}

func securitySettingsRules() []check.Rule {
	const signing = "security_settings.aws_v4_authentication"
	return []check.Rule{
		check.On("backend-signing-key", "API: AWSV4Signature.accessKey", "AWS signing has its access key.", func(r check.Report, a *AWSV4Authentication) {
			if a.AccessKey.IsZero() {
				r.Missing("access_key", "is required; Google never returns it, so a model that was read lacks it")
			}
		}).AtCreation(),
		onService[BackendService]("backend-signing-group", "API: SecuritySettings.awsV4Authentication", "AWS signing is for internet endpoint groups.", eachBackend(func(r check.Report, s *serviceView, b *Backend, at func(string) string) {
			if s.signing != nil && b.hasMachines() {
				r.Conflict(signing, "is only for internet endpoint groups, which %s is not", at("group")).Reads(at("group"))
			}
		})),
		check.On("backend-client-tls-scheme", "API: SecuritySettings.clientTlsPolicy", "A client TLS policy is for meshes.", func(r check.Report, s *BackendService) {
			if s.LoadBalancingScheme != LoadBalancingSchemeInternalSelfManaged {
				s.view().forbid(r, "needs INTERNAL_SELF_MANAGED", check.If("security_settings.client_tls_policy", model.Value(s.SecuritySettings).ClientTLSPolicy != ""))
			}
		}).Warns(),
	}
}
