package spectest

import (
	"errors"
	"fmt"
)

var (
	healthDefaults = literal(`{"checkIntervalSec": 5, "timeoutSec": 5, "healthyThreshold": 2, "unhealthyThreshold": 2}`)
	httpDefaults   = literal(`{"proxyHeader": "NONE", "requestPath": "/"}`)
	streamDefaults = literal(`{"proxyHeader": "NONE"}`)
)

var healthProtocols = map[string]struct {
	block    string
	port     int
	defaults object
}{
	"HTTP":          {"httpHealthCheck", 80, httpDefaults},
	"HTTPS":         {"httpsHealthCheck", 443, httpDefaults},
	"HTTP2":         {"http2HealthCheck", 443, httpDefaults},
	"TCP":           {"tcpHealthCheck", 80, streamDefaults},
	"SSL":           {"sslHealthCheck", 443, streamDefaults},
	"GRPC":          {block: "grpcHealthCheck"},
	"GRPC_WITH_TLS": {block: "grpcTlsHealthCheck"},
}

func fillHealthCheck(_ string, doc object) error {
	typ := text(doc, "type")
	for other, protocol := range healthProtocols {
		block := child(doc, protocol.block)
		if (block != nil) != (other == typ) {
			return fmt.Errorf("a health check of type %s needs that protocol's block and no other", typ)
		}
		fillIn(block, protocol.defaults)
		fixed := !has(block, "portSpecification") || text(block, "portSpecification") == "USE_FIXED_PORT"
		if protocol.port != 0 && fixed && text(block, "portName") == "" {
			fillIn(block, object{"port": number(protocol.port)})
		}
	}
	if integer(doc, "timeoutSec") > integer(doc, "checkIntervalSec") {
		return errors.New("timeoutSec must not exceed checkIntervalSec")
	}
	return nil
}
