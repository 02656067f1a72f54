package compute

import (
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// HealthCheckOption configures [NewHealthCheck].
type HealthCheckOption interface{ applyHealthCheck(*HealthCheck) }

// RegionHealthCheckOption configures [NewRegionHealthCheck].
type RegionHealthCheckOption interface{ applyRegionHealthCheck(*RegionHealthCheck) }

// TargetHTTPSProxyOption configures [NewTargetHTTPSProxy].
type TargetHTTPSProxyOption interface{ applyProxy(*TargetHTTPSProxy) }

// RegionTargetHTTPSProxyOption configures [NewRegionTargetHTTPSProxy].
type RegionTargetHTTPSProxyOption interface {
	applyRegionProxy(*RegionTargetHTTPSProxy)
}

// ProbeOption suits both kinds of health check.
type ProbeOption interface {
	HealthCheckOption
	RegionHealthCheckOption
}

// ProxyOption suits both kinds of HTTPS proxy.
type ProxyOption interface {
	TargetHTTPSProxyOption
	RegionTargetHTTPSProxyOption
}

// Option suits every resource of this package.
type Option interface {
	BackendOption
	BackendBucketOption
	RegionNetworkEndpointGroupOption
	NetworkOption
	SubnetworkOption
	FirewallOption
	FrontendOption
	ProbeOption
	ProxyOption
	RouteOption
	HTTPProxyOption
	SSLCertificateOption
	RegionSSLCertificateOption
	ManagedSSLCertificateOption
	CipherOption
}

// option sets fields that several models have under one name. The type that it is returned as
// keeps it away from the others.
type option func(resource any)

func (o option) applyHealthCheck(h *HealthCheck)             { o(h) }
func (o option) applyRegionHealthCheck(h *RegionHealthCheck) { o(h) }
func (o option) applyProxy(p *TargetHTTPSProxy)              { o(p) }
func (o option) applyRegionProxy(p *RegionTargetHTTPSProxy)  { o(p) }

func set[T any](resource any, field string, value T) { *model.At[T](resource, field) = value }

// WithProject sets the project. Without it, the config's is used.
func WithProject(project string) Option { return option(func(r any) { set(r, "project", project) }) }

// WithDescription sets the description.
func WithDescription(description string) Option {
	return option(func(r any) { set(r, "description", description) })
}

// WithDeletionPolicy says what a delete may do.
func WithDeletionPolicy(policy gcpspec.DeletionPolicy) Option {
	return option(func(r any) { set(r, "deletion_policy", policy) })
}

// WithTimeouts limits how long the verbs work on the resource.
func WithTimeouts(timeouts gcpspec.Timeouts) Option {
	return option(func(r any) { set(r, "timeouts", new(timeouts)) })
}

// ServingPort is given as a protocol option's port to probe the port that each backend serves on.
const ServingPort = -1

// withProbe makes a new block each time, so that models built from one option share nothing.
func withProbe[P any](field string, port int32, probe P) ProbeOption {
	return option(func(r any) {
		s, v := schema.Open(r)
		for _, other := range probesOf(r) {
			s.Field(other.field).In(v).SetZero()
		}
		set(r, field, new(probe))
		if p := probesOf(r)[0]; port == ServingPort {
			*p.source = PortSpecificationServing
		} else {
			*p.port = new(port)
		}
	})
}

// WithHTTP probes a path over HTTP. Like each protocol option, it replaces any earlier protocol.
func WithHTTP(port int32, path string) ProbeOption {
	return withProbe("http_health_check", port, HTTPProbe{RequestPath: path})
}

// WithHTTPS probes a path over HTTPS.
func WithHTTPS(port int32, path string) ProbeOption {
	return withProbe("https_health_check", port, HTTPProbe{RequestPath: path})
}

// WithHTTP2 probes a path over HTTP/2.
func WithHTTP2(port int32, path string) ProbeOption {
	return withProbe("http2_health_check", port, HTTPProbe{RequestPath: path})
}

// WithTCP probes by opening a TCP connection.
func WithTCP(port int32) ProbeOption { return withProbe("tcp_health_check", port, TCPProbe{}) }

// WithSSL probes by completing a TLS handshake.
func WithSSL(port int32) ProbeOption { return withProbe("ssl_health_check", port, TCPProbe{}) }

// WithGRPC probes a gRPC service, or the whole server if service is "".
func WithGRPC(port int32, service string) ProbeOption {
	return withProbe("grpc_health_check", port, GRPCProbe{GRPCServiceName: service})
}

// WithGRPCTLS is [WithGRPC] over TLS.
func WithGRPCTLS(port int32, service string) ProbeOption {
	return withProbe("grpc_tls_health_check", port, GRPCTLSProbe{GRPCServiceName: service})
}

// WithInterval sets the seconds between probes, and the seconds that each may take.
func WithInterval(intervalSec, timeoutSec int32) ProbeOption {
	return option(func(r any) {
		set(r, "check_interval_sec", new(intervalSec))
		set(r, "timeout_sec", new(timeoutSec))
	})
}

// WithThresholds sets how many probes in a row make a backend healthy, and how many unhealthy.
func WithThresholds(healthy, unhealthy int32) ProbeOption {
	return option(func(r any) {
		set(r, "healthy_threshold", new(healthy))
		set(r, "unhealthy_threshold", new(unhealthy))
	})
}

// WithLogging says whether each change in a backend's health is logged.
func WithLogging(on bool) ProbeOption {
	return option(func(r any) { set(r, "log_config", &HealthCheckLogConfig{Enable: new(on)}) })
}

// WithSourceRegions sends the probes from three chosen regions. With none, Google chooses again.
func WithSourceRegions(regions ...string) HealthCheckOption {
	return option(func(r any) { set(r, "source_regions", append([]string{}, regions...)) })
}

// WithSSLCertificates serves classic certificates, the first being the default.
func WithSSLCertificates(certificates ...string) ProxyOption {
	return option(func(r any) { set(r, "ssl_certificates", slices.Clone(certificates)) })
}

// WithCertificateManagerCertificates serves Certificate Manager certificates, given by full name.
func WithCertificateManagerCertificates(certificates ...string) ProxyOption {
	return option(func(r any) { set(r, "certificate_manager_certificates", slices.Clone(certificates)) })
}

// WithSSLPolicy sets the policy for TLS versions and ciphers.
func WithSSLPolicy(policy string) ProxyOption {
	return option(func(r any) { set(r, "ssl_policy", policy) })
}

// WithServerTLSPolicy sets the policy for mutual TLS, given by full name.
func WithServerTLSPolicy(policy string) ProxyOption {
	return option(func(r any) { set(r, "server_tls_policy", policy) })
}

// WithHTTPKeepAliveTimeout sets the seconds that an idle client connection stays open.
func WithHTTPKeepAliveTimeout(seconds int32) ProxyOption {
	return option(func(r any) { set(r, "http_keep_alive_timeout_sec", new(seconds)) })
}

// WithCertificateMap serves the certificates of a Certificate Manager map, given by full name.
func WithCertificateMap(certificateMap string) TargetHTTPSProxyOption {
	return option(func(r any) { set(r, "certificate_map", certificateMap) })
}

// WithQUICOverride says whether HTTP/3 is offered.
func WithQUICOverride(override QUICOverride) TargetHTTPSProxyOption {
	return option(func(r any) { set(r, "quic_override", override) })
}

// WithTLSEarlyData says which requests may arrive as TLS 1.3 early data.
func WithTLSEarlyData(mode TLSEarlyData) TargetHTTPSProxyOption {
	return option(func(r any) { set(r, "tls_early_data", mode) })
}
