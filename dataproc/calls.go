package dataproc

import (
	"context"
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
	"github.com/gcpspec/gcpspec/internal/service"
)

func metastoreService() *kind.Service {
	return &kind.Service{
		Name: config.DataprocMetastore, Version: "/v1/", Open: open, Operation: lro.Operation, Poll: lro.Poll,
		Mapper: model.NewMapper(nil),
		Checker: check.New(
			map[string]check.Format{
				"serviceid": serviceID, "hiveversion": hiveVersion, "cronspec": cronSchedule, "zonename": timeZone, "gcs": storageURI,
			},
			scalingRules(), networkRules(), hiveRules(), maintenanceRules()),
	}
}

func open(ctx context.Context, opts ...apioption.ClientOption) (kind.Conn, error) {
	c, err := api.NewDataprocMetastoreRESTClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	return kind.Connect(
		kind.Unary(c.GetOperation), kind.Unary(c.GetService), kind.Unary(c.CreateService),
		kind.Unary(c.UpdateService), kind.Unary(c.DeleteService), kind.Paged(c.ListServices),
	), nil
}

var metastoreKind = service.Kind(func() *kind.Def {
	def := kind.Define[MetastoreService, *metastorepb.Service](metastoreService(), 75*time.Minute, kind.InLocation("services"))
	def.Unsupported = map[string]string{"NetworkConfig.custom_routes_enabled": kind.BetaOnly}
	def.Get, def.Delete = kind.ByName(&metastorepb.GetServiceRequest{}), kind.ByName(&metastorepb.DeleteServiceRequest{})
	def.List = func(id model.ID, token string) proto.Message {
		return &metastorepb.ListServicesRequest{Parent: kind.LocationPath(id), PageToken: token}
	}
	def.Page = kind.Items("services", "unreachable")
	def.Hooks = kind.Hooks[MetastoreService]{
		Create: kind.Post[MetastoreService](def, "serviceId", "service", func(id model.ID) proto.Message {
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
		Protected:     func(s *MetastoreService) bool { return model.Value(s.DeletionProtection) },
		ProtectedLive: true,
	}
	update := func(name string, mask *fieldmaskpb.FieldMask) proto.Message {
		return &metastorepb.UpdateServiceRequest{Service: &metastorepb.Service{Name: name}, UpdateMask: mask}
	}
	// The masks go down to the parts of scaling and Hive, since a whole block would take its siblings with it.
	def.Updates = []kind.Update{lro.Patch(def, "service", update,
		"labels", "port", "tier", "deletion_protection",
		"scaling_config.instance_size", "scaling_config.scaling_factor", "scaling_config.autoscaling_config",
		"hive_metastore_config.config_overrides", "hive_metastore_config.auxiliary_versions",
		"hive_metastore_config.kerberos_config.keytab", "hive_metastore_config.kerberos_config.principal",
		"hive_metastore_config.kerberos_config.krb5_config_gcs_uri",
		"maintenance_window", "scheduled_backup", "metadata_integration", "telemetry_config",
	)}
	return def
})
