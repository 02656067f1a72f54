package spectest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/config"
)

const (
	customNetwork = `{"name": "vpc", "autoCreateSubnetworks": false}`
	subnetwork    = `{"name": "apps", "network": "global/networks/vpc", "ipCidrRange": "10.8.0.0/24"}`
)

// chain is a load balancer in which each resource uses the one before it.
var chain = []struct{ collection, kind, body string }{
	{"healthChecks", "health_check", `{"name": "x", "type": "TCP", "tcpHealthCheck": {}}`},
	{"backendServices", "backend_service", `{"name": "x", "healthChecks": ["global/healthChecks/x"]}`},
	{"urlMaps", "url_map", `{"name": "x", "pathMatchers": [{"pathRules": [{"service": "global/backendServices/x"}]}]}`},
	{"targetHttpProxies", "target_http_proxy", `{"name": "x", "urlMap": "` + computeURL + global + `urlMaps/x"}`},
	{"forwardingRules", "", `{"name": "x", "target": "` + global + `targetHttpProxies/x"}`},
}

func reasonOf(reply object) string { return valuesAt[string](reply, "error.errors.reason")[0] }

func TestWhatIsInUseCannotBeDeleted(t *testing.T) {
	a := newAPI(t, config.Compute)
	for _, link := range chain {
		a.finish("POST", global+link.collection, link.body)
	}
	assertFields(t, a.get(global+"backendServices/x"), `{"usedBy": [{"reference": "`+computeURL+global+`urlMaps/x"}]}`)
	for i := len(chain) - 1; i > 0; i-- {
		used, user := global+chain[i-1].collection+"/x", global+chain[i].collection+"/x"
		reply := a.expect(400, "DELETE", used, "")
		assert.Equal(t, "resourceInUseByAnotherResource", reasonOf(reply))
		assert.Equal(t, "The "+chain[i-1].kind+" resource '"+used+"' is already being used by '"+user+"'", text(reply, "error.message"))
		a.finish("DELETE", user, "")
	}
	a.finish("DELETE", checks+"/x", "")
}

func TestOtherServicesUseNetworks(t *testing.T) {
	a := newAPI(t, config.Compute, WithReferenceChecks())
	gke, metastore := a, a
	gke.service, metastore.service = config.Container, config.DataprocMetastore
	const (
		location = "projects/p/locations/us-east1"
		cluster  = `{"cluster": {"name": "c", "network": "vpc", "subnetwork": "apps"}}`
	)
	metastore.refuses("networks/vpc does not exist", "POST", location+"/services?serviceId=m", `{"network": "vpc"}`)
	a.finish("POST", global+"networks", customNetwork)
	gke.refuses("subnetworks/apps does not exist", "POST", location+"/clusters", cluster)
	a.finish("POST", east+"subnetworks", subnetwork)
	gke.finish("POST", location+"/clusters", cluster)

	a.refuses("clusters/c", "DELETE", east+"subnetworks/apps", "")
	gke.finish("DELETE", location+"/clusters/c", "")
	a.finish("DELETE", east+"subnetworks/apps", "")
}

func TestAReferenceWaitsUntilItsTargetIsReady(t *testing.T) {
	a := newAPI(t, config.Compute)
	release := a.HoldOperations(Times(1))
	a.expect(200, "POST", global+"networks", customNetwork)
	for range 4 {
		assert.Equal(t, "resourceNotReady", reasonOf(a.expect(400, "POST", east+"subnetworks", subnetwork)))
	}
	release()
	a.finish("POST", east+"subnetworks", subnetwork)

	a.FailNext(400, Reason("resourceNotReady"))
	assert.Equal(t, "resourceNotReady", reasonOf(a.expect(400, "DELETE", east+"subnetworks/apps", "")))
}

func TestReferenceChecks(t *testing.T) {
	lax, a := newAPI(t, config.Compute), newAPI(t, config.Compute, WithReferenceChecks())
	for i := len(chain) - 1; i > 0; i-- {
		lax.finish("POST", global+chain[i].collection, chain[i].body)
		assert.Contains(t, text(a.expect(404, "POST", global+chain[i].collection, chain[i].body), "error.message"), chain[i-1].collection+"/x")
	}
	for _, link := range chain {
		a.finish("POST", global+link.collection, link.body)
	}
	a.expect(404, "POST", "projects/p/targetHttpProxies/x/setUrlMap", `{"urlMap": "global/urlMaps/missing"}`)
	a.expect(404, "POST", global+"forwardingRules", `{"name": "y", "target": "global/targetHttpProxies/x", "IPAddress": "missing"}`)

	// What Google makes unasked, and what the fake cannot hold, is taken to exist.
	a.finish("POST", global+"networks", `{"name": "auto", "autoCreateSubnetworks": true}`)
	for _, name := range []string{"default", "auto"} {
		a.finish("POST", east+"addresses", `{"name": "`+name+`", "addressType": "INTERNAL", "subnetwork": "`+east+`subnetworks/`+name+`"}`)
	}
	a.finish("POST", global+"firewalls", `{"name": "f", "allowed": [{"IPProtocol": "tcp"}]}`)
	a.finish("POST", global+"backendServices", `{"name": "y", "backends": [{"group": "zones/us-east1-b/networkEndpointGroups/g"}]}`)
}
