package compute

import "slices"

// TargetHTTPProxyOption configures [NewTargetHTTPProxy].
type TargetHTTPProxyOption interface{ applyHTTPProxy(*TargetHTTPProxy) }

// RegionTargetHTTPProxyOption configures [NewRegionTargetHTTPProxy].
type RegionTargetHTTPProxyOption interface{ applyRegionHTTPProxy(*RegionTargetHTTPProxy) }

// SSLCertificateOption configures [NewSSLCertificate].
type SSLCertificateOption interface{ applySSLCertificate(*SSLCertificate) }

// RegionSSLCertificateOption configures [NewRegionSSLCertificate].
type RegionSSLCertificateOption interface{ applyRegionSSLCertificate(*RegionSSLCertificate) }

// ManagedSSLCertificateOption configures [NewManagedSSLCertificate].
type ManagedSSLCertificateOption interface{ applyManagedSSLCertificate(*ManagedSSLCertificate) }

// SSLPolicyOption configures [NewSSLPolicy].
type SSLPolicyOption interface{ applySSLPolicy(*SSLPolicy) }

// RegionSSLPolicyOption configures [NewRegionSSLPolicy].
type RegionSSLPolicyOption interface{ applyRegionSSLPolicy(*RegionSSLPolicy) }

// HTTPProxyOption suits both kinds of plain HTTP proxy.
type HTTPProxyOption interface {
	TargetHTTPProxyOption
	RegionTargetHTTPProxyOption
}

// CipherOption suits both kinds of SSL policy.
type CipherOption interface {
	SSLPolicyOption
	RegionSSLPolicyOption
}

func (o option) applyHTTPProxy(r *TargetHTTPProxy)                   { o(r) }
func (o option) applyRegionHTTPProxy(r *RegionTargetHTTPProxy)       { o(r) }
func (o option) applySSLCertificate(r *SSLCertificate)               { o(r) }
func (o option) applyRegionSSLCertificate(r *RegionSSLCertificate)   { o(r) }
func (o option) applyManagedSSLCertificate(r *ManagedSSLCertificate) { o(r) }
func (o option) applySSLPolicy(r *SSLPolicy)                         { o(r) }
func (o option) applyRegionSSLPolicy(r *RegionSSLPolicy)             { o(r) }

// WithHTTPProxyKeepAliveTimeout is [WithHTTPKeepAliveTimeout] for a plain HTTP proxy.
func WithHTTPProxyKeepAliveTimeout(seconds int32) HTTPProxyOption {
	return option(func(r any) { set(r, "http_keep_alive_timeout_sec", new(seconds)) })
}

// WithSSLProfile chooses one of Google's sets of cipher suites, in place of any earlier [WithCipherSuites].
func WithSSLProfile(profile SSLProfile) CipherOption {
	return option(func(r any) {
		set(r, "profile", profile)
		if profile != SSLProfileCustom {
			set(r, "custom_features", []string(nil))
		}
	})
}

// WithCipherSuites offers only these suites below TLS 1.3, by way of the CUSTOM profile.
func WithCipherSuites(suites ...string) CipherOption {
	return option(func(r any) {
		set(r, "profile", SSLProfileCustom)
		set(r, "custom_features", slices.Clone(suites))
	})
}

// WithMinTLSVersion turns away clients that speak only older versions.
func WithMinTLSVersion(version TLSVersion) CipherOption {
	return option(func(r any) { set(r, "min_tls_version", version) })
}

// WithPostQuantumKeyExchange says from when the key exchange X25519MLKEM768 is offered.
func WithPostQuantumKeyExchange(mode PostQuantumKeyExchange) CipherOption {
	return option(func(r any) { set(r, "post_quantum_key_exchange", mode) })
}
