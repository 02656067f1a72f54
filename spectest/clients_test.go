package spectest

import (
	"strings"
	"testing"

	container "cloud.google.com/go/container/apiv1"
	"cloud.google.com/go/container/apiv1/containerpb"
	edgecontainer "cloud.google.com/go/edgecontainer/apiv1"
	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"
	metastore "cloud.google.com/go/metastore/apiv1"
	"cloud.google.com/go/metastore/apiv1/metastorepb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apioption "google.golang.org/api/option"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpspec/gcpspec/config"
)

// Google's generated clients send enums as numbers and ask for numbers back.

func (a api) clientOptions() []apioption.ClientOption {
	return []apioption.ClientOption{
		apioption.WithEndpoint(strings.TrimSuffix(a.Endpoint(a.service), "/v1/")),
		apioption.WithoutAuthentication(),
	}
}

func TestGKEClient(t *testing.T) {
	a := newAPI(t, config.Container, WithPolls(1))
	client, err := container.NewClusterManagerRESTClient(t.Context(), a.clientOptions()...)
	require.NoError(t, err)

	op, err := client.CreateCluster(t.Context(), &containerpb.CreateClusterRequest{Parent: region, Cluster: &containerpb.Cluster{
		Name: "c", NodePools: []*containerpb.NodePool{{Name: "a"}}, ReleaseChannel: &containerpb.ReleaseChannel{Channel: containerpb.ReleaseChannel_STABLE},
	}})
	require.NoError(t, err)
	op, err = client.GetOperation(t.Context(), &containerpb.GetOperationRequest{Name: region + "/operations/" + op.GetName()})
	require.NoError(t, err)
	assert.Equal(t, containerpb.Operation_DONE, op.GetStatus())

	cluster, err := client.GetCluster(t.Context(), &containerpb.GetClusterRequest{Name: clusterC})
	require.NoError(t, err)
	assert.Equal(t, containerpb.NodePool_RUNNING, cluster.GetNodePools()[0].GetStatus())
	assertFields(t, a.get(clusterC), `{"releaseChannel.channel": "STABLE"}`)
	assertFields(t, a.get(clusterC+"?$alt=json;enum-encoding=int"),
		`{"releaseChannel.channel": 3, "loggingConfig.componentConfig.enableComponents": [1, 2]}`)
}

func TestEdgeClient(t *testing.T) {
	a := newAPI(t, config.EdgeContainer, WithPolls(1))
	client, err := edgecontainer.NewRESTClient(t.Context(), a.clientOptions()...)
	require.NoError(t, err)
	a.expect(200, "POST", clusters+"?clusterId=c", edgeBody)

	op, err := client.CreateVpnConnection(t.Context(), &edgecontainerpb.CreateVpnConnectionRequest{
		Parent: region, VpnConnectionId: "v", VpnConnection: &edgecontainerpb.VpnConnection{Cluster: clusterC},
	})
	require.NoError(t, err)
	vpn, err := op.Wait(t.Context())
	require.NoError(t, err)
	assert.Equal(t, edgecontainerpb.VpnConnection_Details_STATE_CONNECTED, vpn.GetDetails().GetState())

	a.FailNextOperation("rack offline")
	deletion, err := client.DeleteCluster(t.Context(), &edgecontainerpb.DeleteClusterRequest{Name: clusterC})
	require.NoError(t, err)
	require.ErrorContains(t, deletion.Wait(t.Context()), "rack offline")
}

func TestMetastoreClient(t *testing.T) {
	const name = region + "/services/m"
	a := newAPI(t, config.DataprocMetastore, WithPolls(1))
	client, err := metastore.NewDataprocMetastoreRESTClient(t.Context(), a.clientOptions()...)
	require.NoError(t, err)
	a.expect(200, "POST", region+"/services?serviceId=m", `{"scheduledBackup": {"enabled": true}}`)

	op, err := client.UpdateService(t.Context(), &metastorepb.UpdateServiceRequest{
		UpdateMask: &fieldmaskpb.FieldMask{Paths: []string{"telemetry_config.log_format"}},
		Service: &metastorepb.Service{
			Name: name, TelemetryConfig: &metastorepb.TelemetryConfig{LogFormat: metastorepb.TelemetryConfig_LEGACY},
		},
	})
	require.NoError(t, err)
	service, err := op.Wait(t.Context())
	require.NoError(t, err)
	assert.Equal(t, metastorepb.TelemetryConfig_LEGACY, service.GetTelemetryConfig().GetLogFormat())
	assertFields(t, a.get(name), `{"scheduledBackup.enabled": true}`)

	deletion, err := client.DeleteService(t.Context(), &metastorepb.DeleteServiceRequest{Name: name})
	require.NoError(t, err)
	require.NoError(t, deletion.Wait(t.Context()))
}
