package compute_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

// replying returns a client whose server has only these members of JSON objects, by their paths in the project "p".
func replying(t *testing.T, replies map[string]string) *gcpspec.Client {
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/compute/v1/projects/p/")
		reply, known := replies[name]
		if !known {
			http.Error(w, `{"error": {"code": 404, "message": "not found"}}`, http.StatusNotFound)
			return
		}
		_, _ = w.Write([]byte(`{"id": "1", "selfLink": "projects/p/` + name + `", ` + reply + `}`))
	}))
	t.Cleanup(srv.Close)
	return servicetest.NewClient(t, spectest.NewServer(t).Config(config.WithEndpoint(config.Compute, srv.URL+"/compute/v1/")))
}

func TestNamedAddressIsMatchedWithTheNumber(t *testing.T) {
	const rule = `"name": "a", "target": "projects/p/global/targetTcpProxies/web", `
	client := replying(t, map[string]string{
		"global/forwardingRules/a":           rule + `"IPAddress": "203.0.113.9"`,
		"global/addresses/web":               `"address": "203.0.113.9"`,
		"global/addresses/other":             `"address": "203.0.113.8"`,
		"regions/us-east1/forwardingRules/a": rule + `"IPAddress": "fd20:0:0:0:1:0:0:0/96", "loadBalancingScheme": "INTERNAL_MANAGED"`,
		"regions/us-east1/addresses/web":     `"address": "fd20::1:0:0:0"`,
	})
	for address, action := range map[string]gcpspec.Action{
		"web": gcpspec.ActionNone, "https://www.googleapis.com/compute/v1/projects/p/global/addresses/web": gcpspec.ActionNone,
		"other": gcpspec.ActionReplace, "regions/us-east1/addresses/web": gcpspec.ActionReplace, "not-yet-reserved": gcpspec.ActionReplace,
	} {
		plan, err := gcpspec.PlanFor(t.Context(), client, &compute.GlobalForwardingRule{Name: "a", Project: "p", Target: "global/targetTcpProxies/web", IPAddress: address})
		require.NoError(t, err)
		assert.Equal(t, action, plan.Action, address)
	}

	internal := &compute.ForwardingRule{Name: "a", Project: "p", Region: "us-east1", Target: "global/targetTcpProxies/web", IPAddress: "web"}
	plan, err := gcpspec.PlanFor(t.Context(), client, internal)
	require.NoError(t, err)
	assert.Equal(t, gcpspec.ActionNone, plan.Action)

	internal.IPAddress = "released"
	_, err = gcpspec.Apply(t.Context(), client, internal, gcpspec.AllowReplace())
	assert.Equal(t, []string{"ip_address unsupported"}, servicetest.Problems(t, err))
}

func TestOnlyGooglesDefaultRouteIsDeleted(t *testing.T) {
	const route = `{"name": "default-route-0a1b", "network": "projects/p/global/networks/a", "destRange": "0.0.0.0/0", "nextHopGateway": "global/gateways/default-internet-gateway"}`
	want := &compute.Network{Name: "a", Project: "p", DeleteDefaultRoutesOnCreate: new(true)}
	planWith := func(network, routes string) (*gcpspec.Plan, error) {
		return gcpspec.PlanFor(t.Context(), replying(t, map[string]string{"global/networks/a": `"name": "a"` + network, "global/routes": routes}), want)
	}
	for network, needsConsent := range map[string]bool{"": false, `, "subnetworks": ["s"]`: true, `, "peerings": [{}]`: true, `, "gatewayIPv4": "10.0.0.1"`: true} {
		plan, err := planWith(network, `"items": [`+route+`]`)
		require.NoError(t, err)
		require.Len(t, plan.Calls, 1)
		assert.Contains(t, plan.Calls[0].URL, "/global/routes/default-route-0a1b")
		assert.Equal(t, needsConsent, plan.Changes[0].Replace, network)
	}
	for old, other := range map[string]string{
		"default-route-0a1b": "default-route-mine", "networks/a": "networks/b", "0.0.0.0/0": "10.0.0.0/8", "nextHopGateway": "nextHopIlb", `{`: `{"tags": ["nat"], `,
	} {
		plan, err := planWith("", `"items": [`+strings.Replace(route, old, other, 1)+`]`)
		require.NoError(t, err)
		assert.Empty(t, plan.Calls, other)
	}
	_, err := planWith("", `"nextPageToken": "more"`)
	assert.Equal(t, []string{"delete_default_routes_on_create unsupported"}, servicetest.Problems(t, err))
}

func TestCreateRemovesTheDefaultRoute(t *testing.T) {
	srv, client := servicetest.Connect(t)
	network, err := compute.NewNetwork("core", compute.WithProject("demo-project"), compute.WithoutDefaultRoute())
	require.NoError(t, err)
	_, err = network.CreateRequest()
	require.ErrorIs(t, err, gcpspec.ErrPartialRequest)

	plan, err := gcpspec.PlanFor(t.Context(), client, network)
	require.NoError(t, err)
	_, err = gcpspec.Apply(t.Context(), client, network, gcpspec.Expect(plan))
	require.NoError(t, err)
	var deleted []string
	for _, request := range srv.Requests() {
		if request.Method == http.MethodDelete {
			deleted = append(deleted, request.URL.Path)
		}
	}
	require.Len(t, deleted, 1)
	assert.Regexp(t, `/global/routes/default-route-[0-9a-f]+$`, deleted[0])
}
