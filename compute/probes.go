package compute

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// HTTPProbe is an HTTP, HTTPS or HTTP/2 probe. It passes on status 200.
type HTTPProbe struct {
	// Port defaults to 80 for HTTP and to 443 otherwise.
	Port              *int32            `json:"port,omitzero" validate:"min=1,max=65535" spec:"filled"`
	PortName          string            `json:"port_name,omitzero"`
	PortSpecification PortSpecification `json:"port_specification,omitzero" validate:"oneof=USE_FIXED_PORT USE_NAMED_PORT USE_SERVING_PORT"`
	ProxyHeader       ProxyHeader       `json:"proxy_header,omitzero" validate:"oneof=NONE PROXY_V1" spec:"implied=NONE"`
	// Host is the Host header. The default is the address that is probed.
	Host string `json:"host,omitzero"`
	// RequestPath has to be escaped already. The default is "/".
	RequestPath string `json:"request_path,omitzero" validate:"requestpath" spec:"implied=/"`
	// Response, if set, has to appear in the first 1,024 bytes of the body.
	Response string `json:"response,omitzero" validate:"ascii,max=1024"`
}

// TCPProbe is a TCP or SSL probe. It passes once connected, unless Response is set.
type TCPProbe struct {
	// Port defaults to 80 for TCP and to 443 for SSL.
	Port              *int32            `json:"port,omitzero" validate:"min=1,max=65535" spec:"filled"`
	PortName          string            `json:"port_name,omitzero"`
	PortSpecification PortSpecification `json:"port_specification,omitzero" validate:"oneof=USE_FIXED_PORT USE_NAMED_PORT USE_SERVING_PORT"`
	ProxyHeader       ProxyHeader       `json:"proxy_header,omitzero" validate:"oneof=NONE PROXY_V1" spec:"implied=NONE"`
	// Request is sent once connected, and Response is the exact answer to expect.
	Request  string `json:"request,omitzero" validate:"ascii,max=1024"`
	Response string `json:"response,omitzero" validate:"ascii,max=1024"`
}

// GRPCProbe calls the standard gRPC health service in plain text.
type GRPCProbe struct {
	// Port has no default.
	Port              *int32            `json:"port,omitzero" validate:"min=1,max=65535" spec:"filled"`
	PortName          string            `json:"port_name,omitzero"`
	PortSpecification PortSpecification `json:"port_specification,omitzero" validate:"oneof=USE_FIXED_PORT USE_NAMED_PORT USE_SERVING_PORT"`
	// GRPCServiceName is the service to ask about. Unset asks about the server as a whole.
	GRPCServiceName string `json:"grpc_service_name,omitzero" validate:"ascii,max=1024"`
}

// GRPCTLSProbe is a [GRPCProbe] over TLS. It cannot use a named port.
type GRPCTLSProbe struct {
	Port              *int32            `json:"port,omitzero" validate:"min=1,max=65535" spec:"filled"`
	PortSpecification PortSpecification `json:"port_specification,omitzero" validate:"oneof=USE_FIXED_PORT USE_NAMED_PORT USE_SERVING_PORT"`
	GRPCServiceName   string            `json:"grpc_service_name,omitzero" validate:"ascii,max=1024"`
}

// PortSpecification says where a probe's port comes from.
type PortSpecification string

// The sources of a probe's port.
const (
	PortSpecificationFixed   PortSpecification = "USE_FIXED_PORT"   // Port
	PortSpecificationNamed   PortSpecification = "USE_NAMED_PORT"   // PortName, looked up in the instance group
	PortSpecificationServing PortSpecification = "USE_SERVING_PORT" // the port that each backend serves on
)

// ProxyHeader is what a probe sends ahead of its own data.
type ProxyHeader string

// The proxy headers.
const (
	ProxyHeaderNone    ProxyHeader = "NONE"
	ProxyHeaderProxyV1 ProxyHeader = "PROXY_V1"
)

// probe is what the seven protocol blocks have in common.
type probe struct {
	field    string
	protocol HealthCheckType
	port     **int32
	name     *string // nil for a protocol without named ports
	source   *PortSpecification
	header   ProxyHeader
}

// probesOf returns the protocol blocks that a global or regional health check sets.
func probesOf(healthCheck any) []probe {
	var probes []probe
	http := func(field string, protocol HealthCheckType) {
		if p := *model.At[*HTTPProbe](healthCheck, field); p != nil {
			probes = append(probes, probe{field, protocol, &p.Port, &p.PortName, &p.PortSpecification, p.ProxyHeader})
		}
	}
	tcp := func(field string, protocol HealthCheckType) {
		if p := *model.At[*TCPProbe](healthCheck, field); p != nil {
			probes = append(probes, probe{field, protocol, &p.Port, &p.PortName, &p.PortSpecification, p.ProxyHeader})
		}
	}
	http("http_health_check", HealthCheckTypeHTTP)
	http("https_health_check", HealthCheckTypeHTTPS)
	http("http2_health_check", HealthCheckTypeHTTP2)
	tcp("tcp_health_check", HealthCheckTypeTCP)
	tcp("ssl_health_check", HealthCheckTypeSSL)
	if p := *model.At[*GRPCProbe](healthCheck, "grpc_health_check"); p != nil {
		probes = append(probes, probe{"grpc_health_check", HealthCheckTypeGRPC, &p.Port, &p.PortName, &p.PortSpecification, ""})
	}
	if p := *model.At[*GRPCTLSProbe](healthCheck, "grpc_tls_health_check"); p != nil {
		probes = append(probes, probe{"grpc_tls_health_check", HealthCheckTypeGRPCTLS, &p.Port, nil, &p.PortSpecification, ""})
	}
	return probes
}

func encodeProtocol[T any](healthCheck *T, object wire.Object, _ ref.ID) {
	for _, p := range probesOf(healthCheck) {
		object["type"] = string(p.protocol)
	}
}

// settlePort drops the live port settings that the wanted way of choosing a port rules out.
func settlePort[T any](_, want, merged *T) {
	wanted, result := probesOf(want), probesOf(merged)
	if len(wanted) != 1 || len(result) != 1 {
		return
	}
	w, m := wanted[0], result[0]
	named := model.Value(w.name) != ""
	if *w.source == "" && *m.source != "" && (*w.port != nil) != named {
		*m.source = PortSpecificationFixed
		if named {
			*m.source = PortSpecificationNamed
		}
	}
	if *w.port == nil && (*m.source == PortSpecificationNamed || *m.source == PortSpecificationServing) {
		*m.port = nil
	}
	if !named && m.name != nil && (*m.source == PortSpecificationFixed || *m.source == PortSpecificationServing) {
		*m.name = ""
	}
}

func requestPath(value, _ string) string {
	_, err := url.PathUnescape(value)
	return check.Must(err == nil && strings.HasPrefix(value, "/") && check.Only(value, check.Alphanumeric, "-._~!$&'()*+,;=:@%/?[]"),
		"must start with / and have spaces and other special characters escaped, as in /health%20check")
}

func healthCheckRules[T any]() []check.Rule {
	return []check.Rule{
		check.On("health-check-one-protocol", "API: HealthCheck.type", "A health check has exactly one protocol block.", func(r check.Report, h *T) {
			probes := probesOf(h)
			if len(probes) == 0 {
				r.Missing("http_health_check", "is required unless another protocol block is set: https, http2, tcp, ssl, grpc or grpc_tls").
					Reads("https_health_check", "http2_health_check", "tcp_health_check", "ssl_health_check", "grpc_health_check", "grpc_tls_health_check")
			}
			for i := 1; i < len(probes); i++ {
				r.Exclusive(check.If(probes[0].field, true), check.If(probes[i].field, true))
			}
		}),
		check.On("health-check-timeout", "API: HealthCheck.timeoutSec", "The timeout is no longer than the interval; both default to 5 seconds.", func(r check.Report, h *T) {
			givenTimeout, givenInterval := *model.At[*int32](h, "timeout_sec"), *model.At[*int32](h, "check_interval_sec")
			timeout, interval := cmp.Or(model.Value(givenTimeout), 5), cmp.Or(model.Value(givenInterval), 5)
			switch {
			case timeout <= interval:
			case givenTimeout == nil:
				r.Missing("timeout_sec", "must be set to at most check_interval_sec %d, since it defaults to 5", interval).Reads("check_interval_sec")
			case givenInterval == nil:
				r.Missing("timeout_sec", "must be at most check_interval_sec, which defaults to 5; got %d", timeout).Reads("check_interval_sec")
			default:
				r.OutOfRange("timeout_sec", "must be at most check_interval_sec %d, got %d", interval, timeout).Reads("check_interval_sec")
			}
		}),
		check.On("health-check-port", "gcloud: compute health-checks create --use-serving-port", "Port and port name go with the port specification; gRPC has no default port.", func(r check.Report, h *T) {
			for _, p := range probesOf(h) {
				checkPort(r, p)
			}
		}),
	}
}

func checkPort(r check.Report, p probe) {
	port, name, source := p.field+".port", p.field+".port_name", p.field+".port_specification"
	hasPort, hasName := *p.port != nil, model.Value(p.name) != ""
	switch {
	case *p.source == PortSpecificationServing:
		r.Forbid(source, "cannot be set with USE_SERVING_PORT, which takes the port from each backend", check.If(port, hasPort), check.If(name, hasName))
	case *p.source == PortSpecificationNamed && p.name == nil:
		r.Conflict(source, "must be USE_FIXED_PORT or USE_SERVING_PORT for this protocol, got USE_NAMED_PORT")
	case *p.source == PortSpecificationNamed && hasPort:
		r.Conflict(port, "cannot be set with USE_NAMED_PORT; give port_name alone").Reads(source)
	case *p.source == PortSpecificationNamed && !hasName:
		r.Missing(name, "is required with USE_NAMED_PORT").Reads(source)
	case !hasPort && !hasName && (p.protocol == HealthCheckTypeGRPC || p.protocol == HealthCheckTypeGRPCTLS):
		r.Missing(port, "is required, since gRPC has no default port; or set port_specification to USE_SERVING_PORT").Reads(source, name)
	}
}

func sourceRegionRules() []check.Rule {
	const source = "API: HealthCheck.sourceRegions"
	return []check.Rule{
		check.On("source-regions-count", source, "Source regions are none or exactly three.", func(r check.Report, h *HealthCheck) {
			if n := len(h.SourceRegions); n != 0 && n != 3 {
				r.OutOfRange("source_regions", "must have exactly 3 regions, got %d", n)
			}
		}),
		check.On("source-regions-interval", source, "With source regions the interval is at least 30 seconds.", func(r check.Report, h *HealthCheck) {
			switch {
			case len(h.SourceRegions) == 0:
			case h.CheckIntervalSec == nil:
				r.Missing("check_interval_sec", "must be set to at least 30 with source_regions, since it defaults to 5").Reads("source_regions")
			case *h.CheckIntervalSec < 30:
				r.OutOfRange("check_interval_sec", "must be at least 30 with source_regions, got %d", *h.CheckIntervalSec).Reads("source_regions")
			}
		}),
		check.On("source-regions-protocol", source, "Source regions take HTTP, HTTPS or TCP, with no proxy header and no TCP request.", func(r check.Report, h *HealthCheck) {
			if len(h.SourceRegions) == 0 {
				return
			}
			for _, p := range probesOf(h) {
				supported := p.protocol == HealthCheckTypeHTTP || p.protocol == HealthCheckTypeHTTPS || p.protocol == HealthCheckTypeTCP
				r.Forbid("source_regions", "cannot be used with source_regions, which take only plain HTTP, HTTPS and TCP probes",
					check.If(p.field, !supported),
					check.If(p.field+".proxy_header", p.header == ProxyHeaderProxyV1),
					check.If(p.field+".request", p.protocol == HealthCheckTypeTCP && h.TCPHealthCheck.Request != ""))
			}
		}),
	}
}
