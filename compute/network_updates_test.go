package compute_test

import (
	"encoding/json"
	"path"
	"testing"

	"cloud.google.com/go/compute/apiv1/computepb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

// networkChange is a reply from Google, a model, and the calls between them as "METHOD last-segment body".
type networkChange struct {
	live, want, clear string
	calls             []string
	refused           string // the field, if no call can make the change
}

// tagged is a setting that Google takes and never reports.
const tagged = `"params": {"resource_manager_tags": {"tagKeys/1": "tagValues/2"}}`

var byReplacement = []string{"replace"}

func testNetworkChanges[M any, P interface {
	*M
	proto.Message
}, T interface {
	gcpspec.Resource
	Clone() T
}](t *testing.T, fromProto func(P, ...gcpspec.Option) (T, error), common string, base T, cases map[string]networkChange) {
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			reply, more := P(new(M)), P(new(M))
			require.NoError(t, protojson.Unmarshal([]byte(`{"name": "a", "id": "1", `+common+`}`), reply))
			require.NoError(t, protojson.Unmarshal([]byte("{"+tc.live+"}"), more))
			proto.Merge(reply, more)
			live, err := fromProto(reply)
			require.NoError(t, err)
			var opts []gcpspec.Option
			if tc.clear != "" {
				opts = append(opts, gcpspec.Clear(tc.clear))
			}
			plan, err := gcpspec.Diff(live, servicetest.With(t, base, "{"+tc.want+"}"), opts...)
			if tc.refused != "" {
				assert.Equal(t, []string{tc.refused + " unsupported"}, servicetest.Problems(t, err))
				return
			}
			require.NoError(t, err)
			calls := byReplacement
			if plan.Action != gcpspec.ActionReplace {
				calls = nil
				for _, call := range plan.Calls {
					calls = append(calls, call.Method+" "+path.Base(call.URL)+" "+string(call.Body))
				}
			}
			assert.Equal(t, tc.calls, calls)

			plan, err = gcpspec.Diff(live, gcpspec.Export(live))
			require.NoError(t, err)
			assert.Empty(t, plan.Changes, "the export differs from the resource")
		})
	}
}

func TestNetworkChanges(t *testing.T) {
	const standard = `"routingConfig": {"routingMode": "GLOBAL", "bgpBestPathSelectionMode": "STANDARD", "bgpAlwaysCompareMed": false}`
	testNetworkChanges(t, compute.NetworkFromProto, `"selfLink": "projects/p/global/networks/a"`, &compute.Network{Name: "a"}, map[string]networkChange{
		"defaults":       {want: `"mtu": 1460, "routing_mode": "REGIONAL", "auto_create_subnetworks": false`},
		"tags":           {want: tagged},
		"mode kept":      {live: `"autoCreateSubnetworks": false`},
		"to custom mode": {live: `"autoCreateSubnetworks": true`, want: `"auto_create_subnetworks": false`, calls: []string{"POST switchToCustomMode "}},
		"to auto mode":   {live: `"autoCreateSubnetworks": false`, want: `"auto_create_subnetworks": true`, calls: byReplacement},
		"a call a feature": {
			want:  `"mtu": 1500, "routing_mode": "GLOBAL"`,
			calls: []string{`PATCH a {"routingConfig":{"routingMode":"GLOBAL"}}`, `PATCH a {"mtu":1500}`},
		},
		"MED removed": {
			live: standard, want: `"delete_bgp_always_compare_med": true`,
			calls: []string{`PATCH a {"routingConfig":{"bgpAlwaysCompareMed":null,"bgpBestPathSelectionMode":"STANDARD","routingMode":"GLOBAL"}}`},
		},
		"to legacy selection": {
			live: standard, want: `"bgp_best_path_selection_mode": "LEGACY"`,
			calls: []string{`PATCH a {"routingConfig":{"bgpAlwaysCompareMed":null,"bgpBestPathSelectionMode":"LEGACY","routingMode":"GLOBAL"}}`},
		},
		"IPv6 respelled": {live: `"internalIpv6Range": "fd20:1:0:0:0:0:0:0/48"`, want: `"internal_ipv6_range": "fd20:1::/48"`},
		"IPv6 moved":     {live: `"internalIpv6Range": "fd20:1::/48"`, want: `"internal_ipv6_range": "fd20:2::/48"`, calls: byReplacement},
	})
}

func TestSubnetworkChanges(t *testing.T) {
	const (
		common = `"selfLink": "projects/p/regions/us-east1/subnetworks/a", "network": "projects/p/global/networks/core", "ipCidrRange": "10.0.4.0/22", "fingerprint": "f"`
		pods   = `{"ipCidrRange":"10.4.0.0/14","rangeName":"pods"}`
		batch  = `{"ipCidrRange":"10.8.0.0/20","rangeName":"batch"}`
		gke    = `{"ipCidrRange":"10.64.0.0/14","rangeName":"gke-shop-pods-0a1b2c3d"}`
		wanted = `"secondary_ip_ranges": [{"range_name": "pods", "ip_cidr_range": "10.4.0.0/14"}`
	)
	ranges := func(items string) string { return `"secondaryIpRanges":[` + items + `]` }
	patch := func(body string) string { return `PATCH a {"fingerprint":"f",` + body + `}` }
	base := &compute.Subnetwork{Name: "a", Network: "core", IPCIDRRange: "10.0.4.0/22"}
	testNetworkChanges(t, compute.SubnetworkFromProto, common, base, map[string]networkChange{
		"grows":        {want: `"ip_cidr_range": "10.0.0.0/20"`, calls: []string{`POST expandIpCidrRange {"ipCidrRange":"10.0.0.0/20"}`}},
		"shrinks":      {want: `"ip_cidr_range": "10.0.4.0/24"`, calls: byReplacement},
		"grows apart":  {want: `"ip_cidr_range": "10.1.0.0/20"`, calls: byReplacement},
		"tags":         {want: tagged},
		"older name":   {live: `"purpose": "PRIVATE"`, want: `"purpose": "PRIVATE_RFC_1918"`},
		"API access":   {want: `"private_ip_google_access": true`, calls: []string{`POST setPrivateIpGoogleAccess {"privateIpGoogleAccess":true}`}},
		"dual stack":   {want: `"stack_type": "IPV4_IPV6", "ipv6_access_type": "INTERNAL"`, calls: []string{patch(`"ipv6AccessType":"INTERNAL","stackType":"IPV4_IPV6"`)}},
		"other access": {live: `"stackType": "IPV4_IPV6", "ipv6AccessType": "INTERNAL"`, want: `"ipv6_access_type": "EXTERNAL"`, calls: byReplacement},

		"ranges unset":     {live: ranges(pods)},
		"ranges reordered": {live: ranges(batch + "," + pods), want: wanted + `, {"range_name": "batch", "ip_cidr_range": "10.8.0.0/20"}]`},
		"range added":      {want: wanted + `]`, calls: []string{patch(ranges(pods))}},
		"ranges emptied":   {live: ranges(pods), want: `"send_secondary_ip_range_if_empty": true`, calls: []string{patch(ranges(""))}},
		"ranges swapped":   {live: ranges(batch), want: wanted + `]`, calls: []string{patch(ranges("")), patch(ranges(pods))}},
		"range changed": {
			live: ranges(pods + `, {"rangeName": "batch", "ipCidrRange": "10.8.0.0/24"}`), want: wanted + `, {"range_name": "batch", "ip_cidr_range": "10.8.0.0/20"}]`,
			calls: []string{patch(ranges(pods)), patch(ranges(pods + "," + batch))},
		},
		"GKE's range kept":    {live: ranges(gke), want: wanted + `]`, calls: []string{patch(ranges(pods + "," + gke))}},
		"GKE's range cleared": {live: ranges(gke), clear: "secondary_ip_ranges", calls: []string{patch(ranges(""))}},
		"grows over a range": {
			live: ranges(batch), want: `"ip_cidr_range": "10.0.0.0/12", "secondary_ip_ranges": []`,
			calls: []string{patch(ranges("")), `POST expandIpCidrRange {"ipCidrRange":"10.0.0.0/12"}`},
		},

		"logs on":      {live: `"logConfig": {"enable": false}`, want: `"log_config": {}`, calls: []string{patch(`"logConfig":{"enable":true}`)}},
		"logs off":     {live: `"logConfig": {"enable": true}`, clear: "log_config", calls: []string{patch(`"logConfig":{"enable":false}`)}},
		"older switch": {live: `"enableFlowLogs": true`, want: `"log_config": {"flow_sampling": 0.5, "filter_expr": "true"}`},
		"fields dropped": {
			live: `"logConfig": {"enable": true, "metadata": "CUSTOM_METADATA", "metadataFields": ["src_vpc"]}`, want: `"log_config": {"metadata": "INCLUDE_ALL_METADATA"}`,
			calls: []string{patch(`"logConfig":{"enable":true,"metadata":"INCLUDE_ALL_METADATA","metadataFields":null}`)},
		},
	})
}

func TestFirewallChanges(t *testing.T) {
	const (
		common = `"selfLink": "projects/p/global/firewalls/a", "priority": 1000, "allowed": [{"IPProtocol": "tcp", "ports": ["80", "443"]}]`
		open   = `"sourceRanges": ["0.0.0.0/0"]`
		logged = `"logConfig": {"enable": true, "metadata": "INCLUDE_ALL_METADATA"}`
	)
	patch := func(body string) []string { return []string{"PATCH a {" + body + "}"} }
	testNetworkChanges(t, compute.FirewallFromProto, common, &compute.Firewall{Name: "a"}, map[string]networkChange{
		"respelled": {
			live: `"sourceRanges": ["10.0.0.0/8", "192.0.2.7/32"]`,
			want: `"allows": [{"protocol": "6", "ports": ["443-443", "80"]}], "source_ranges": ["192.0.2.7", "10.1.2.3/8"]`,
		},
		"tags":             {want: tagged},
		"every port":       {want: `"allows": [{"protocol": "TCP"}]`, calls: patch(`"allowed":[{"IPProtocol":"TCP"}]`)},
		"priority 0":       {want: `"priority": 0`, calls: patch(`"priority":0`)},
		"allow to deny":    {want: `"denies": [{"protocol": "all"}]`, calls: patch(`"allowed":[],"denied":[{"IPProtocol":"all"}]`)},
		"direction":        {want: `"direction": "EGRESS", "denies": [{"protocol": "all"}]`, calls: byReplacement},
		"ranges to tags":   {live: open, want: `"source_tags": ["lb"]`, calls: patch(`"sourceRanges":[],"sourceTags":["lb"]`)},
		"tags to accounts": {live: `"targetTags": ["db"]`, want: `"target_service_accounts": ["db@example.com"]`, calls: patch(`"targetServiceAccounts":["db@example.com"],"targetTags":[]`)},
		"Google's source":  {live: open, want: `"source_ranges": []`},
		"last source":      {live: `"sourceTags": ["lb"]`, want: `"source_tags": []`, refused: "source_ranges"},
		"last destination": {live: `"direction": "EGRESS", "destinationRanges": ["10.0.0.0/8"]`, clear: "destination_ranges", refused: "destination_ranges"},
		"description":      {live: `"description": "old"`, clear: "description", calls: patch(`"description":""`)},
		"logs on":          {live: `"logConfig": {"enable": false}`, want: `"log_config": {}`, calls: patch(`"logConfig":{"enable":true}`)},
		"logs stay on":     {live: logged, want: `"enable_logging": true`},
		"logs off":         {live: logged, want: `"enable_logging": false`, calls: patch(`"logConfig":{"enable":false}`)},
		"logs cleared":     {live: logged, clear: "log_config", calls: patch(`"logConfig":{"enable":false}`)},
	})
}

func TestForwardingRuleChanges(t *testing.T) {
	const (
		place   = "projects/p/regions/us-east1/"
		common  = `"selfLink": "` + place + `forwardingRules/a", "IPAddress": "10.0.0.9", "target": "` + place + `targetTcpProxies/web", "fingerprint": "f", "labelFingerprint": "l"`
		service = `"target": "` + place + `serviceAttachments/api"`
	)
	base := &compute.ForwardingRule{Name: "a", Target: place + "targetTcpProxies/web"}
	testNetworkChanges(t, compute.ForwardingRuleFromProto, common, base, map[string]networkChange{
		"respelled":       {live: `"portRange": "80-80", "IPAddress": "2001:db8:0:0:0:0:0:0/96"`, want: `"port_range": "80", "ip_address": "2001:db8::", "ip_version": "IPV6"`},
		"name, offline":   {want: `"ip_address": "web"`},
		"other number":    {want: `"ip_address": "10.0.0.8"`, calls: byReplacement},
		"target":          {want: `"target": "` + place + `targetTcpProxies/new"`, calls: []string{`POST setTarget {"target":"` + place + `targetTcpProxies/new"}`}},
		"type of target":  {want: `"target": "` + place + `targetHttpProxies/web"`, calls: byReplacement},
		"scope of target": {want: `"target": "global/targetTcpProxies/web"`, calls: byReplacement},
		"other service":   {live: service, want: `"target": "` + place + `serviceAttachments/new"`, calls: byReplacement},
		"closed":          {live: service + `, "pscConnectionStatus": "CLOSED"`, want: service},
		"closed, remade":  {live: service + `, "pscConnectionStatus": "CLOSED"`, want: service + `, "recreate_closed_psc": true`, calls: byReplacement},
		"open, kept":      {live: service + `, "pscConnectionStatus": "ACCEPTED"`, want: service + `, "recreate_closed_psc": true`},
		"global access":   {live: `"loadBalancingScheme": "INTERNAL"`, want: `"allow_global_access": true`, calls: []string{`PATCH a {"allowGlobalAccess":true,"fingerprint":"f"}`}},
		"managed access":  {live: `"loadBalancingScheme": "INTERNAL_MANAGED"`, want: `"allow_global_access": true`, calls: byReplacement},
		"label added":     {live: `"labels": {"a": "1"}`, want: `"labels": {"b": "2"}`, calls: []string{`POST setLabels {"labelFingerprint":"l","labels":{"a":"1","b":"2"}}`}},
		"labels emptied":  {live: `"labels": {"a": "1"}`, want: `"labels": {}`, calls: []string{`POST setLabels {"labelFingerprint":"l","labels":{}}`}},
	})
}

func TestGlobalForwardingRuleChanges(t *testing.T) {
	const common = `"selfLink": "projects/p/global/forwardingRules/a", "IPAddress": "203.0.113.9", "ipVersion": "IPV4", "target": "projects/p/global/targetHttpProxies/web"`
	base := &compute.GlobalForwardingRule{Name: "a", Target: "global/targetHttpProxies/web"}
	testNetworkChanges(t, compute.GlobalForwardingRuleFromProto, common, base, map[string]networkChange{
		"to managed":  {want: `"load_balancing_scheme": "EXTERNAL_MANAGED"`, calls: []string{`PATCH a {"loadBalancingScheme":"EXTERNAL_MANAGED"}`}},
		"to internal": {want: `"load_balancing_scheme": "INTERNAL_MANAGED"`, calls: byReplacement},
		"all traffic": {
			live:  `"externalManagedBackendBucketMigrationState": "TEST_BY_PERCENTAGE", "externalManagedBackendBucketMigrationTestingPercentage": 10`,
			want:  `"external_managed_backend_bucket_migration_state": "TEST_ALL_TRAFFIC"`,
			calls: []string{`PATCH a {"externalManagedBackendBucketMigrationState":"TEST_ALL_TRAFFIC","externalManagedBackendBucketMigrationTestingPercentage":null}`},
		},
	})
}

func TestCreateOfWhatWasReadLeavesOutWhatGoogleRefuses(t *testing.T) {
	body := func(r gcpspec.Resource, err error) map[string]json.RawMessage {
		require.NoError(t, err)
		plan, err := gcpspec.Diff(nil, r)
		require.NoError(t, err)
		var object map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(plan.Calls[0].Body, &object))
		return object
	}
	id := new(uint64(1))
	assert.NotContains(t, body(compute.AddressFromProto(&computepb.Address{
		Id: id, SelfLink: new("projects/p/regions/us-east1/addresses/a"), AddressType: new("INTERNAL"), NetworkTier: new("PREMIUM"),
	})), "networkTier")
	assert.NotContains(t, body(compute.GlobalForwardingRuleFromProto(&computepb.ForwardingRule{
		Id: id, SelfLink: new("projects/p/global/forwardingRules/a"), Target: new("global/targetTcpProxies/a"), IPAddress: new("203.0.113.9"), IpVersion: new("IPV4"),
	})), "ipVersion")
	assert.NotContains(t, body(compute.SubnetworkFromProto(&computepb.Subnetwork{
		Id: id, SelfLink: new("projects/p/regions/us-east1/subnetworks/a"), Network: new("core"), StackType: new("IPV6_ONLY"), ExternalIpv6Prefix: new("2001:db8::/64"),
	})), "externalIpv6Prefix")
}
