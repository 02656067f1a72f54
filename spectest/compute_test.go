package spectest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/config"
)

func TestHealthCheck(t *testing.T) {
	for _, collection := range []string{checks, "projects/p/regions/us-east1/healthChecks"} {
		a, name := newAPI(t, config.Compute), collection+"/h"
		a.finish("POST", collection, `{"name": "h", "description": "d", "type": "HTTPS", "httpsHealthCheck": {}}`)
		created := a.get(name)
		assertFields(t, created, `{"timeoutSec": 5, "selfLink": "`+computeURL+name+`",
			"httpsHealthCheck": {"port": 443, "proxyHeader": "NONE", "requestPath": "/"}}`)

		a.expect(400, "PATCH", name, tcpCheck) // would leave two blocks
		a.expect(400, "PATCH", name, `{"timeoutSec": 6}`)
		a.finish("PUT", name, tcpCheck)
		assertFields(t, a.get(name), `{"description": null, "httpsHealthCheck": null, "tcpHealthCheck.port": 80}`)
		assert.Equal(t, created["id"], a.get(name)["id"])
	}
}

func TestProxy(t *testing.T) {
	const (
		proxy   = "projects/p/global/targetHttpsProxies/w"
		noScope = "projects/p/targetHttpsProxies/w"
		cert    = "projects/p/locations/global/certificates/c"
	)
	a := newAPI(t, config.Compute)
	a.finish("POST", "projects/p/global/targetHttpsProxies",
		`{"name": "w", "urlMap": "global/urlMaps/a", "sslPolicy": "global/sslPolicies/s", "serverTlsPolicy": "t"}`)
	patch := func() string {
		return fmt.Sprintf(`{"fingerprint": %q, "serverTlsPolicy": null}`, a.get(proxy)["fingerprint"])
	}
	stale := patch()

	a.finish("POST", noScope+"/setUrlMap", `{"urlMap": "projects/p/global/urlMaps/b"}`)
	a.finish("POST", noScope+"/setSslCertificates", `{"sslCertificates": ["https://certificatemanager.googleapis.com/v1/`+cert+`"]}`)
	a.finish("POST", proxy+"/setQuicOverride", `{"quicOverride": "ENABLE"}`)
	a.finish("POST", proxy+"/setSslPolicy", `{}`)
	a.expect(404, "POST", proxy+"/setUrlMap", `{"urlMap": "global/urlMaps/c"}`)
	a.expect(400, "POST", noScope+"/setUrlMap", `{"urlMap": "bare"}`)
	a.expect(400, "POST", noScope+"/setSslCertificates", `{"sslCertificates": []}`)
	assert.Contains(t, toJSON(t, a.expect(412, "PATCH", proxy, stale)), "conditionNotMet")
	a.finish("PATCH", proxy, patch())

	assertFields(t, a.get(proxy), `{
		"urlMap": "`+computeURL+`projects/p/global/urlMaps/b", "sslCertificates": ["//certificatemanager.googleapis.com/`+cert+`"],
		"quicOverride": "ENABLE", "tlsEarlyData": "DISABLED", "sslPolicy": null, "serverTlsPolicy": null}`)
}

func TestAggregatedList(t *testing.T) {
	a := newAPI(t, config.Compute)
	for _, scope := range []string{"p/global", "p/regions/up", "p/regions/down", "other/global"} {
		a.finish("POST", "projects/"+scope+"/healthChecks", tcpCheck)
	}
	a.SetUnreachable("down")
	list := a.get("projects/p/aggregated/healthChecks")
	assert.Len(t, get(list, "items.global.healthChecks"), 1)
	assert.Len(t, get(list, "items.regions/up.healthChecks"), 1)
	assertFields(t, list, `{"unreachables": ["regions/down"], "items.regions/down.warning.code": "UNREACHABLE"}`)
	a.expect(503, "GET", "projects/p/regions/down/healthChecks/h", "")
}
