package spectest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/config"
)

func TestEdgeCluster(t *testing.T) {
	a := newAPI(t, config.EdgeContainer)
	op := a.finish("POST", clusters+"?cluster_id=c", edgeBody)
	assertFields(t, op, `{"response.status": "RUNNING", "response.networking.networkType": "DUALSTACK_V4_V6",
		"response.networking.clusterIpv6CidrBlocks": ["fd00::/56"]}`)

	a.finish("PATCH", clusterC+"?updateMask=labels,controlPlane.remote.nodeLocation",
		`{"labels": {"a": "1"}, "controlPlane": {"remote": {"nodeLocation": "z"}}, "defaultMaxPodsPerNode": 8}`)
	a.finish("POST", clusterC+":upgrade", `{"targetVersion": "1.8.0", "schedule": 1}`)
	assertFields(t, a.get(clusterC), `{"labels": {"a": "1"}, "controlPlane.remote.nodeLocation": "z",
		"defaultMaxPodsPerNode": 128, "controlPlaneVersion": "1.8.0"}`)

	a.expect(400, "PATCH", clusterC+"?updateMask=fleet", `{"fleet": {"project": "projects/2"}}`)
	a.expect(400, "PATCH", clusterC+"?updateMask=targetVersion", `{"targetVersion": "1.9.0"}`)
	a.finish("PATCH", clusterC, edgeBody)
	assertFields(t, a.get(clusterC), `{"labels": null, "name": "`+clusterC+`", "targetVersion": "1.8.0"}`)
}

func TestEdgeChildrenNeedTheirCluster(t *testing.T) {
	const (
		pool = clusterC + "/nodePools?nodePoolId=n"
		vpn  = region + "/vpnConnections?vpnConnectionId=v"
		body = `{"nodeLocation": "z", "cluster": "` + clusterC + `"}`
	)
	a := newAPI(t, config.EdgeContainer)
	a.expect(404, "POST", pool, body)
	a.expect(400, "POST", vpn, body)
	a.finish("POST", clusters+"?clusterId=c", edgeBody)
	a.finish("POST", pool, body)
	assertFields(t, a.finish("POST", vpn, body), `{"response.details.state": "STATE_CONNECTED"}`)
	a.expect(404, "PATCH", region+"/vpnConnections/v", `{}`)
	assert.Len(t, a.get("projects/p/locations/-/clusters/-/nodePools")["nodePools"], 1)

	a.finish("DELETE", clusterC, "")
	a.expect(404, "GET", clusterC+"/nodePools/n", "")
	a.expect(404, "GET", clusterC+"/nodePools", "")
}

func TestMetastore(t *testing.T) {
	const service = region + "/services/m"
	a := newAPI(t, config.DataprocMetastore)
	a.finish("POST", region+"/services?serviceId=m", `{
		"deletionProtection": true, "tags": {"k": "v"}, "labels": {"a": "1", "b.c": "2"}, "network": "vpc",
		"hiveMetastoreConfig": {"version": "2.3.6"}, "maintenanceWindow": {"hourOfDay": 0, "dayOfWeek": 1},
		"scalingConfig": {"instanceSize": "SMALL", "autoscalingConfig": {"autoscalingEnabled": true}}}`)
	created := a.get(service)
	assertFields(t, created, `{"tags": null, "network": "projects/p/global/networks/vpc", "port": 9083,
		"maintenanceWindow": {"hourOfDay": 0, "dayOfWeek": "MONDAY"}}`)
	assert.Contains(t, child(created, "hiveMetastoreConfig.configOverrides"), "hive.metastore.warehouse.dir")

	for _, step := range []struct{ mask, body, want string }{
		{"scalingConfig.scalingFactor", `{"scalingConfig": {"scalingFactor": 0.1}}`,
			`{"scalingConfig": {"scalingFactor": 0.1, "autoscalingConfig": {"autoscalingEnabled": true}}}`},
		{"maintenance_window,labels.b.c", `{}`, `{"maintenanceWindow": null, "labels": {"a": "1"}}`},
		{"hiveMetastoreConfig", `{}`, `{"hiveMetastoreConfig.version": "2.3.6"}`},
	} {
		a.finish("PATCH", service+"?updateMask="+step.mask, step.body)
		assertFields(t, a.get(service), step.want)
	}
	for _, mask := range []string{"", "databaseType", "port.x", "port,,tier"} {
		a.expect(400, "PATCH", service+"?updateMask="+mask, `{"databaseType": "SPANNER"}`)
	}

	assertFields(t, a.expect(400, "DELETE", service, ""), `{"error.status": "FAILED_PRECONDITION"}`)
	a.finish("PATCH", service+"?updateMask=deletionProtection", `{}`)
	a.finish("DELETE", service, "")
}

func TestPaging(t *testing.T) {
	a := newAPI(t, config.DataprocMetastore, WithPageSize(2), WithEmptyPages())
	for _, location := range []string{"a", "b", "c", "down"} {
		a.finish("POST", "projects/p/locations/"+location+"/services?serviceId=m", `{}`)
	}
	a.SetUnreachable("down")
	const all = "projects/p/locations/-/services?pageToken="
	page := a.get(all)
	assertFields(t, page, `{"unreachable": ["down"]}`)
	sizes := []int{len(items[object](page, "services"))}
	for has(page, "nextPageToken") {
		page = a.get(all + text(page, "nextPageToken"))
		sizes = append(sizes, len(items[object](page, "services")))
	}
	assert.Equal(t, []int{0, 2, 0, 1}, sizes)
	a.expect(400, "GET", all+"nonsense", "")
	a.expect(400, "GET", all+"&pageSize=-1", "")
}

func TestMetastoreProtocolAndKerberos(t *testing.T) {
	const (
		service = region + "/services/m"
		hive    = service + "?updateMask=hive_metastore_config."
	)
	a := newAPI(t, config.DataprocMetastore)
	a.finish("POST", region+"/services?serviceId=m", `{"hiveMetastoreConfig": {"kerberosConfig": {"principal": "a", "krb5ConfigGcsUri": "gs://b/k"}}}`)

	a.finish("PATCH", hive+"kerberos_config.principal", `{"hiveMetastoreConfig": {"kerberosConfig": {"principal": "b"}}}`)
	assertFields(t, a.get(service), `{"hiveMetastoreConfig.kerberosConfig": {"principal": "b", "krb5ConfigGcsUri": "gs://b/k"}}`)
	a.finish("PATCH", hive+"kerberos_config", `{}`)
	a.finish("PATCH", hive+"endpoint_protocol", `{"hiveMetastoreConfig": {"endpointProtocol": "GRPC"}}`)
	assertFields(t, a.get(service), `{"hiveMetastoreConfig.kerberosConfig": null, "hiveMetastoreConfig.endpointProtocol": "GRPC"}`)
	a.refuses("once it is GRPC", "PATCH", hive+"endpoint_protocol", `{"hiveMetastoreConfig": {"endpointProtocol": "THRIFT"}}`)
}

func TestEdgeKeysChangeInPlace(t *testing.T) {
	a := newAPI(t, config.EdgeContainer)
	a.finish("POST", clusters+"?clusterId=c", edgeBody)
	a.finish("POST", clusterC+"/nodePools?nodePoolId=n", `{"nodeLocation": "z"}`)
	for name, block := range map[string]string{clusterC: "controlPlaneEncryption", clusterC + "/nodePools/n": "localDiskEncryption"} {
		for _, kmsKey := range []string{"first", "second"} {
			a.finish("PATCH", name+"?updateMask="+block, toJSON(t, object{block: object{"kmsKey": kmsKey}}))
			assert.Equal(t, kmsKey+"/cryptoKeyVersions/1", text(a.get(name), block+".kmsKeyActiveVersion"))
		}
		a.finish("PATCH", name+"?updateMask="+block, `{}`)
		assert.Empty(t, child(a.get(name), block))
	}
}
