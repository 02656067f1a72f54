package dataproc_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

type options = []dataproc.MetastoreServiceOption

const (
	kmsKey     = "projects/demo-project/locations/us-central1/keyRings/ring/cryptoKeys/key"
	keytab     = "projects/demo-project/secrets/keytab/versions/1"
	subnetwork = "projects/demo-project/regions/us-central1/subnetworks/data"
)

func newService(opts ...dataproc.MetastoreServiceOption) (*dataproc.MetastoreService, error) {
	return dataproc.NewMetastoreService("lake", "us-central1", opts...)
}

// Each case is also created on the fake, which must then report every setting as it was given.
func TestOptions(t *testing.T) {
	tier, size := dataproc.WithTier(dataproc.TierEnterprise), dataproc.WithInstanceSize(dataproc.InstanceSizeSmall)
	factor, autoscaling := dataproc.WithScalingFactor(0.3), dataproc.WithAutoscaling(0.1, 2)
	for name, tc := range map[string]struct {
		opts options
		want string
	}{
		"none":       {nil, `{}`},
		"project":    {options{dataproc.WithProject("other-project"), dataproc.WithProject("demo-project")}, `{"project": "demo-project"}`},
		"labels":     {options{dataproc.WithLabels(map[string]string{"a": "1", "b": "1"}), dataproc.WithLabels(map[string]string{"b": "2"})}, `{"labels": {"a": "1", "b": "2"}}`},
		"tags":       {options{dataproc.WithResourceManagerTags(map[string]string{"tagKeys/1": "tagValues/2"})}, `{"resource_manager_tags": {"tagKeys/1": "tagValues/2"}}`},
		"protection": {options{dataproc.WithDeletionProtection(true), dataproc.WithDeletionProtection(false)}, `{"deletion_protection": false}`},
		"policy":     {options{dataproc.WithDeletionPolicy(gcpspec.DeletionPolicyAbandon)}, `{"deletion_policy": "ABANDON"}`},
		"timeouts":   {options{dataproc.WithTimeouts(gcpspec.Timeouts{Create: "2h"})}, `{"timeouts": {"create": "2h"}}`},
		"key":        {options{dataproc.WithKMSKey(kmsKey)}, `{"encryption_config": {"kms_key": "` + kmsKey + `"}}`},
		"network":    {options{dataproc.WithNetwork("data"), dataproc.WithPort(9080)}, `{"network": "data", "port": 9080}`},
		"consumers": {
			options{dataproc.WithPrivateServiceConnect("other"), dataproc.WithPrivateServiceConnect(subnetwork)},
			`{"network_config": {"consumers": [{"subnetwork": "` + subnetwork + `"}]}}`,
		},
		"tier last":   {options{autoscaling, tier}, `{"tier": "ENTERPRISE"}`},
		"size last":   {options{factor, tier, size}, `{"scaling_config": {"instance_size": "SMALL"}}`},
		"factor last": {options{tier, size, factor}, `{"scaling_config": {"scaling_factor": 0.3}}`},
		"autoscaling last": {
			options{tier, factor, autoscaling},
			`{"scaling_config": {"autoscaling_config": {"autoscaling_enabled": true, "limit_config": {"min_scaling_factor": 0.1, "max_scaling_factor": 2}}}}`,
		},
		"database": {options{dataproc.WithDatabaseType(dataproc.DatabaseTypeSpanner)}, `{"database_type": "SPANNER"}`},
		"channel":  {options{dataproc.WithReleaseChannel(dataproc.ReleaseChannelCanary)}, `{"release_channel": "CANARY"}`},
		"hive": {
			options{
				dataproc.WithHiveOverrides(map[string]string{"a": "1", "b": "1"}), dataproc.WithAuxiliaryVersion("old", "1.2.2"),
				dataproc.WithEndpointProtocol(dataproc.EndpointProtocolGRPC), dataproc.WithHiveVersion("3.1.2"),
				dataproc.WithHiveOverrides(map[string]string{"b": "2"}), dataproc.WithAuxiliaryVersion("old", "2.3.6"),
			},
			`{"hive_metastore_config": {"version": "3.1.2", "endpoint_protocol": "GRPC", "config_overrides": {"a": "1", "b": "2"},
				"auxiliary_versions": [{"key": "old", "version": "2.3.6"}]}}`,
		},
		"kerberos": {
			options{dataproc.WithHiveVersion("3.1.2"), dataproc.WithKerberos("hive/lake@EXAMPLE.COM", keytab, "gs://conf/krb5.conf")},
			`{"hive_metastore_config": {"version": "3.1.2", "kerberos_config": {
				"principal": "hive/lake@EXAMPLE.COM", "keytab": {"cloud_secret": "` + keytab + `"}, "krb5_config_gcs_uri": "gs://conf/krb5.conf"}}}`,
		},
		"midnight window": {options{dataproc.WithMaintenanceWindow("SUNDAY", 0)}, `{"maintenance_window": {"day_of_week": "SUNDAY", "hour_of_day": 0}}`},
		"backup": {
			options{dataproc.WithScheduledBackup("gs://backups/lake", "30 1 * * *", "Europe/Paris")},
			`{"scheduled_backup": {"enabled": true, "backup_location": "gs://backups/lake", "cron_schedule": "30 1 * * *", "time_zone": "Europe/Paris"}}`,
		},
		"catalog":    {options{dataproc.WithDataCatalog(true)}, `{"metadata_integration": {"data_catalog_config": {"enabled": true}}}`},
		"log format": {options{dataproc.WithLogFormat(dataproc.LogFormatLegacy)}, `{"telemetry_config": {"log_format": "LEGACY"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			service, err := newService(tc.opts...)
			require.NoError(t, err)
			assert.Equal(t, servicetest.With(t, &dataproc.MetastoreService{ServiceID: "lake", Location: "us-central1"}, tc.want), service)

			_, client := servicetest.Connect(t)
			servicetest.Create(t, client, service)
		})
	}
}

func TestBadOptionValues(t *testing.T) {
	for want, opt := range map[string]dataproc.MetastoreServiceOption{
		"port out_of_range":                           dataproc.WithPort(70000),
		"release_channel unknown_enum":                dataproc.WithReleaseChannel("RAPID"),
		"telemetry_config.log_format unknown_enum":    dataproc.WithLogFormat("TEXT"),
		"hive_metastore_config.version invalid":       dataproc.WithHiveVersion("3.1"),
		"encryption_config.kms_key invalid":           dataproc.WithKMSKey("key"),
		"network_config.consumers required":           dataproc.WithPrivateServiceConnect(),
		"maintenance_window.hour_of_day out_of_range": dataproc.WithMaintenanceWindow("SUNDAY", 24),
		"scheduled_backup.backup_location invalid":    dataproc.WithScheduledBackup("30 1 * * *", "30 1 * * *", ""),
		"scaling_config.scaling_factor out_of_range":  dataproc.WithScalingFactor(1.5),
		`resource_manager_tags["tagKeys/1"] required`: dataproc.WithResourceManagerTags(map[string]string{"tagKeys/1": ""}),

		"scaling_config.autoscaling_config.limit_config.min_scaling_factor out_of_range": dataproc.WithAutoscaling(2, 1),
	} {
		service, err := newService(opt)
		assert.Nil(t, service)
		assert.Equal(t, []string{want}, servicetest.Problems(t, err))
	}
}

func TestOptionsShareNothing(t *testing.T) {
	labels, tags := map[string]string{"team": "data"}, map[string]string{"tagKeys/1": "tagValues/2"}
	opts := options{
		dataproc.WithLabels(labels), dataproc.WithResourceManagerTags(tags), dataproc.WithHiveVersion("3.1.2"), dataproc.WithHiveOverrides(labels),
		dataproc.WithScalingFactor(2), dataproc.WithTimeouts(gcpspec.Timeouts{Create: "2h"}),
	}
	first, err := newService(opts...)
	require.NoError(t, err)
	second, err := newService(opts...)
	require.NoError(t, err)

	want := second.Clone()
	clear(labels)
	clear(tags)
	clear(first.Labels)
	*first.ScalingConfig.ScalingFactor, first.Timeouts.Create = 1, "1h"
	assert.Equal(t, want, second)
}

func TestNilIsAnError(t *testing.T) {
	_, err := newService(nil)
	assert.Error(t, err)
	servicetest.AssertNilSafe(t, dataproc.MetastoreServiceFromProto)
}
