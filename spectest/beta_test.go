package spectest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/config"
)

// beta returns the same server's beta API.
func (a api) beta() api {
	a.prefix = betaAPIs[a.service].prefix
	return a
}

func TestGKEBeta(t *testing.T) {
	const create = `{"cluster": {"name": "c", "clusterTelemetry": {"type": "ENABLED"},
		"nodePools": [{"name": "default-pool", "config": {"ephemeralStorageConfig": {"localSsdCount": 1}}}]}}`
	const update = `{"update": {"desiredTpuConfig": {"enabled": true}}}`
	v1 := newAPI(t, config.Container)
	beta := v1.beta()
	v1.refuses("only the beta API", "POST", clusters, create)
	beta.finish("POST", clusters, create)
	v1.refuses("only the beta API", "PUT", clusterC, update)
	beta.finish("PUT", clusterC, update)
	v1.finish("POST", clusterC+":setLegacyAbac", `{"enabled": true}`)

	for _, path := range []string{clusters, clusterC, clusterC + "/nodePools", firstPool} {
		assert.NotContains(t, toJSON(t, v1.get(path)), "ephemeralStorageConfig", path)
		assert.Contains(t, toJSON(t, beta.get(path)), "ephemeralStorageConfig", path)
	}
	assertFields(t, v1.get(clusterC), `{"clusterTelemetry": null, "tpuConfig": null, "legacyAbac.enabled": true}`)
	assertFields(t, beta.get(clusterC), `{"clusterTelemetry.type": "ENABLED", "tpuConfig.enabled": true, "legacyAbac.enabled": true}`)
}

func TestMetastoreBeta(t *testing.T) {
	const create, body = region + "/services?serviceId=m", `{"networkConfig": {"customRoutesEnabled": true}}`
	v1 := newAPI(t, config.DataprocMetastore)
	beta := v1.beta()
	v1.refuses("only the beta API", "POST", create, body)
	op := beta.finish("POST", create, body)
	assertFields(t, op, `{"response.@type": "type.googleapis.com/google.cloud.metastore.v1beta.Service",
		"response.networkConfig.customRoutesEnabled": true}`)
	assertFields(t, v1.poll(op), `{"response.@type": "type.googleapis.com/google.cloud.metastore.v1.Service", "response.networkConfig": {}}`)
	assertFields(t, v1.get(region+"/services/m"), `{"networkConfig": {}}`)
	assertFields(t, beta.get(region+"/services/m"), `{"networkConfig.customRoutesEnabled": true}`)
}
