package dataproc

import (
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
)

// MetastoreServiceOption configures [NewMetastoreService].
type MetastoreServiceOption interface{ applyMetastoreService(*MetastoreService) }

// Option suits every resource of this package.
type Option interface{ MetastoreServiceOption }

type option func(*MetastoreService)

func (o option) applyMetastoreService(s *MetastoreService) { o(s) }

// WithProject sets the project. Without it, the config's is used.
func WithProject(project string) Option {
	return option(func(s *MetastoreService) { s.Project = project })
}

// WithLabels adds resource labels.
func WithLabels(labels map[string]string) Option {
	return option(func(s *MetastoreService) { model.MergeInto(&s.Labels, labels) })
}

// WithResourceManagerTags adds tags that are bound at creation, such as "tagKeys/1": "tagValues/2".
func WithResourceManagerTags(tags map[string]string) Option {
	return option(func(s *MetastoreService) { model.MergeInto(&s.ResourceManagerTags, tags) })
}

// WithDeletionProtection has Google refuse, or allow, a delete.
func WithDeletionProtection(on bool) Option {
	return option(func(s *MetastoreService) { s.DeletionProtection = new(on) })
}

// WithDeletionPolicy says what a delete may do.
func WithDeletionPolicy(policy gcpspec.DeletionPolicy) Option {
	return option(func(s *MetastoreService) { s.DeletionPolicy = policy })
}

// WithTimeouts limits how long the verbs work on the resource.
func WithTimeouts(timeouts gcpspec.Timeouts) Option {
	return option(func(s *MetastoreService) { s.Timeouts = new(timeouts) })
}

// WithKMSKey encrypts the data with a Cloud KMS key, given by full name.
func WithKMSKey(key string) Option {
	return option(func(s *MetastoreService) { s.EncryptionConfig = &EncryptionConfig{KMSKey: key} })
}

// WithNetwork peers with a VPC network, given by name or path.
func WithNetwork(network string) Option {
	return option(func(s *MetastoreService) { s.Network = network })
}

// WithPrivateServiceConnect gives the service an endpoint in each of the subnetworks.
func WithPrivateServiceConnect(subnetworks ...string) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		s.NetworkConfig = &NetworkConfig{}
		for _, subnetwork := range subnetworks {
			s.NetworkConfig.Consumers = append(s.NetworkConfig.Consumers, Consumer{Subnetwork: subnetwork})
		}
	})
}

// WithPort sets the TCP port that clients connect to.
func WithPort(port int32) MetastoreServiceOption {
	return option(func(s *MetastoreService) { s.Port = new(port) })
}

// WithReleaseChannel says how early the service gets new features.
func WithReleaseChannel(channel ReleaseChannel) MetastoreServiceOption {
	return option(func(s *MetastoreService) { s.ReleaseChannel = channel })
}

// WithTier sizes the service by tier. Like each sizing option, it replaces any earlier one.
func WithTier(tier Tier) MetastoreServiceOption {
	return option(func(s *MetastoreService) { s.Tier, s.ScalingConfig = tier, nil })
}

// WithInstanceSize sizes the service by a named scaling factor.
func WithInstanceSize(size InstanceSize) MetastoreServiceOption {
	return option(func(s *MetastoreService) { s.Tier, s.ScalingConfig = "", &ScalingConfig{InstanceSize: size} })
}

// WithScalingFactor sizes the service by a factor: a tenth below 1, or a whole number.
func WithScalingFactor(factor float64) MetastoreServiceOption {
	return option(func(s *MetastoreService) { s.Tier, s.ScalingConfig = "", &ScalingConfig{ScalingFactor: new(factor)} })
}

// WithAutoscaling lets Google choose the scaling factor between two limits.
func WithAutoscaling(minFactor, maxFactor float64) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		s.Tier, s.ScalingConfig = "", &ScalingConfig{AutoscalingConfig: &AutoscalingConfig{
			AutoscalingEnabled: new(true),
			LimitConfig:        &LimitConfig{MinScalingFactor: new(minFactor), MaxScalingFactor: new(maxFactor)},
		}}
	})
}

// WithDatabaseType says what stores the metadata.
func WithDatabaseType(databaseType DatabaseType) MetastoreServiceOption {
	return option(func(s *MetastoreService) { s.DatabaseType = databaseType })
}

// WithHiveVersion sets the Hive version. Without it Google picks one.
func WithHiveVersion(version string) MetastoreServiceOption {
	return option(func(s *MetastoreService) { model.Ensure(&s.HiveMetastoreConfig).Version = version })
}

// WithHiveOverrides adds settings to hive-site.xml.
func WithHiveOverrides(overrides map[string]string) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		model.MergeInto(&model.Ensure(&s.HiveMetastoreConfig).ConfigOverrides, overrides)
	})
}

// WithEndpointProtocol says what clients speak to Hive.
func WithEndpointProtocol(protocol EndpointProtocol) MetastoreServiceOption {
	return option(func(s *MetastoreService) { model.Ensure(&s.HiveMetastoreConfig).EndpointProtocol = protocol })
}

// WithAuxiliaryVersion adds an endpoint for an older Hive, in place of any with the same key.
func WithAuxiliaryVersion(key, version string) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		hive := model.Ensure(&s.HiveMetastoreConfig)
		others := slices.DeleteFunc(hive.AuxiliaryVersions, func(v AuxiliaryVersion) bool { return v.Key == key })
		hive.AuxiliaryVersions = append(others, AuxiliaryVersion{Key: key, Version: version})
	})
}

// WithKerberos turns Kerberos on, given a principal, the keytab's secret version and krb5.conf's gs:// URI.
func WithKerberos(principal, keytabSecret, krb5ConfigURI string) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		model.Ensure(&s.HiveMetastoreConfig).KerberosConfig = &KerberosConfig{
			Principal: principal, Keytab: &Keytab{CloudSecret: keytabSecret}, Krb5ConfigGCSURI: krb5ConfigURI,
		}
	})
}

// WithMaintenanceWindow allows restarts in one hour of the week, in UTC.
func WithMaintenanceWindow(day DayOfWeek, hour int32) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		s.MaintenanceWindow = &MaintenanceWindow{DayOfWeek: day, HourOfDay: new(hour)}
	})
}

// WithScheduledBackup backs up to a gs:// folder on a cron schedule. An empty time zone means UTC.
func WithScheduledBackup(location, schedule, timeZone string) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		s.ScheduledBackup = &ScheduledBackup{Enabled: new(true), BackupLocation: location, CronSchedule: schedule, TimeZone: timeZone}
	})
}

// WithDataCatalog says whether Data Catalog is kept in step with the metastore.
func WithDataCatalog(on bool) MetastoreServiceOption {
	return option(func(s *MetastoreService) {
		s.MetadataIntegration = &MetadataIntegration{DataCatalogConfig: &DataCatalogConfig{Enabled: on}}
	})
}

// WithLogFormat sets the form of the service's log entries.
func WithLogFormat(format LogFormat) MetastoreServiceOption {
	return option(func(s *MetastoreService) { s.TelemetryConfig = &TelemetryConfig{LogFormat: format} })
}
