package dataproc

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	api "cloud.google.com/go/metastore/apiv1"
	"cloud.google.com/go/metastore/apiv1/metastorepb"
	apioption "google.golang.org/api/option"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/lro"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/rest"
)

var service = &kind.Service{Name: config.DataprocMetastore, Host: "metastore", Version: "/v1/", Beta: "/v1beta/", Operation: lro.Operation, Poll: lro.Poll}

func checker() *check.Checker {
	return check.New(
		map[string]check.Format{
			"serviceid": serviceID, "hiveversion": hiveVersion, "cronspec": cronSchedule, "zonename": timeZone, "gcs": storageURI,
		},
		scalingRules(), networkRules(), hiveRules(), maintenanceRules())
}

func open(ctx context.Context, opts ...apioption.ClientOption) (rest.Conn, error) {
	c, err := api.NewDataprocMetastoreRESTClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	return rest.Connect(
		rest.Unary(c.GetOperation), rest.Unary(c.GetService), rest.Unary(c.CreateService),
		rest.Unary(c.UpdateService), rest.Unary(c.DeleteService), rest.Paged(c.ListServices),
	), nil
}

var metastoreKind = resource.Kind("google_dataproc_metastore_service", "dataproc:MetastoreService", func() *kind.Def {
	def := kind.Define[MetastoreService, *metastorepb.Service](service, 75*time.Minute, kind.InLocation("services"))
	def.Open, def.Mapper, def.Checker = open, model.NewMapper(nil), checker()
	def.Get, def.Delete = kind.ByName(&metastorepb.GetServiceRequest{}), kind.ByName(&metastorepb.DeleteServiceRequest{})
	def.List = func(id ref.ID, token string) proto.Message {
		return &metastorepb.ListServicesRequest{Parent: kind.LocationPath(id), PageToken: token}
	}
	def.Page = kind.Items("services", "unreachable")
	def.Hooks = kind.Hooks[MetastoreService]{
		Defaults: func(*MetastoreService) model.Defaults {
			return model.Defaults{Blocks: []any{
				model.DefaultsOf[MetastoreService](`{"database_type": "MYSQL", "release_channel": "STABLE", "port": 9083, "telemetry_config": {"log_format": "JSON"}}`),
				model.DefaultsOf[HiveMetastoreConfig](`{"endpoint_protocol": "THRIFT"}`),
			}}
		},
		Create: kind.Post[MetastoreService](def, "serviceId", "service", func(id ref.ID) proto.Message {
			return &metastorepb.CreateServiceRequest{Parent: kind.LocationPath(id), ServiceId: id.Name}
		}),
		Settle: settleScaling,
		Portable: func(s *MetastoreService) {
			dropGooglesWarehouse(s)
			dropReportedTier(s)
			dropReportedNetwork(s)
		},
		Phase: func(live, _ *MetastoreService) (kind.Phase, string) {
			return kind.PhaseOf(string(live.State)), strings.TrimSuffix(string(live.State)+": "+live.StateMessage, ": ")
		},
		Protected: func(s *MetastoreService) bool { return model.Value(s.DeletionProtection) },
	}
	update := func(name string, mask *fieldmaskpb.FieldMask) proto.Message {
		return &metastorepb.UpdateServiceRequest{Service: &metastorepb.Service{Name: name}, UpdateMask: mask}
	}
	// The masks go down to the parts of scaling and Hive, since a whole block would take its siblings with it.
	const kerberos = "hive_metastore_config.kerberos_config"
	patch := func(kerberosFields ...string) kind.Update {
		return lro.Patch(def, "service", update, slices.Concat([]string{
			"labels", "port", "tier", "deletion_protection", "network_config.custom_routes_enabled",
			"scaling_config.instance_size", "scaling_config.scaling_factor", "scaling_config.autoscaling_config",
			"hive_metastore_config.config_overrides", "hive_metastore_config.auxiliary_versions", protocolField,
		}, kerberosFields, []string{"maintenance_window", "scheduled_backup", "metadata_integration", "telemetry_config"})...)
	}
	def.Extra = lro.Extra(def, "service", update)
	def.Updates = []kind.Update{
		{Calls: replaceForThrift},
		patch(kerberos+".keytab", kerberos+".principal", kerberos+".krb5_config_gcs_uri").When(hasKerberos),
		// Kerberos is turned off by naming the whole block and leaving it out.
		patch(kerberos).Unless(hasKerberos),
	}
	return def
})

const protocolField = "hive_metastore_config.endpoint_protocol"

func nextHive(d *kind.Delta) HiveMetastoreConfig {
	return model.Value(d.Next.Model.(*MetastoreService).HiveMetastoreConfig)
}

func hasKerberos(d *kind.Delta) bool { return nextHive(d).KerberosConfig != nil }

// replaceForThrift is there because a service moves to gRPC in place, but never back.
func replaceForThrift(d *kind.Delta) []kind.Call {
	if cmp.Or(nextHive(d).EndpointProtocol, EndpointProtocolThrift) == EndpointProtocolThrift {
		d.ForceReplace(protocolField)
	}
	return nil
}
