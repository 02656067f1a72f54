package edgecontainer_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

// Google's protos lack most of these, so nothing else holds their names to those of gcloud's messages.
func TestSettingsArePatchedUnderGooglesNames(t *testing.T) {
	const key = `"projects/p/locations/us-central1/keyRings/r/cryptoKeys/k"`
	base := servicetest.With(t, &edgecontainer.Cluster{Name: "store", Location: "us-central1"}, `{
		"fleet": {"project": "projects/123456789012"}, "authorization": {"admin_users": {"username": "ops@example.com"}},
		"networking": {"cluster_ipv4_cidr_blocks": ["10.0.0.0/16"], "services_ipv4_cidr_blocks": ["10.1.0.0/16"]}}`)
	_, client := servicetest.Connect(t)
	servicetest.Create(t, client, base)

	for _, tc := range []struct{ change, mask, value string }{
		{`"control_plane_encryption": {"kms_key": ` + key + `}`, "controlPlaneEncryption", `{"kmsKey": ` + key + `}`},
		{`"zone_storage_encryption": {"kms_key": ` + key + `}`, "zoneStorageEncryption", `{"kmsKey": ` + key + `}`},
		{`"survivability_config": {"offline_reboot_ttl": "86400s"}`, "survivabilityConfig", `{"offlineRebootTtl": "86400s"}`},
		{`"container_runtime_config": {"default_container_runtime": "GVISOR"}`, "containerRuntimeConfig", `{"defaultContainerRuntime": "GVISOR"}`},
		{`"enable_cluster_isolation": true`, "enableClusterIsolation", `true`},
		{`"enable_remote_backup": true`, "enableRemoteBackup", `true`},
		{`"google_group_authentication": {"enable": true}`, "googleGroupAuthentication", `{"enable": true}`},
		{`"system_addons_config": {"robin_cloud_native_storage": {"enable": true}}`, "systemAddonsConfig", `{"ingress": {}, "robinCloudNativeStorage": {"enable": true}}`},
		{
			`"external_load_balancer_address_pools": [{"name": "web", "ipv4_ranges": ["10.9.0.0/28"], "ipv6_ranges": ["2001:db8::1"], "avoid_buggy_ips": true, "manual_assign": true}]`,
			"externalLoadBalancerAddressPools", `[{"addressPool": "web", "ipv4Range": ["10.9.0.0/28"], "ipv6Range": ["2001:db8::1"], "avoidBuggyIps": true, "manualAssign": true}]`,
		},
	} {
		t.Run(tc.mask, func(t *testing.T) {
			plan, err := gcpspec.PlanFor(t.Context(), client, servicetest.With(t, base, "{"+tc.change+"}"))
			require.NoError(t, err)
			require.Len(t, plan.Calls, 1)
			call := plan.Calls[0]
			_, mask, _ := strings.Cut(call.URL, "?updateMask=")
			assert.Equal(t, []string{http.MethodPatch, tc.mask}, []string{call.Method, mask})
			assert.JSONEq(t, `{"name": "projects/demo-project/locations/us-central1/clusters/store", "`+tc.mask+`": `+tc.value+`}`, string(call.Body))
		})
	}
}
