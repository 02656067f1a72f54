package dataproc

import (
	"encoding/json"

	"cloud.google.com/go/metastore/apiv1/metastorepb"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/resource"
)

// MetastoreService is a managed Hive metastore.
type MetastoreService struct {
	// ServiceID is the service's own name. Name is the full one.
	ServiceID string            `json:"service_id,omitzero" validate:"required,serviceid,min=2,max=63" spec:"id=name" wire:"-"`
	Project   string            `json:"project,omitzero" validate:"project" spec:"id=project" wire:"-"`
	Location  string            `json:"location,omitzero" validate:"region=global us eu" spec:"id=location" wire:"-"`
	Labels    map[string]string `json:"labels,omitzero" validate:"max=64,dive,keys,labelkey,endkeys,labelvalue" spec:"labels,keep=goog-"`
	// ResourceManagerTags are bound at creation. Google never reports them, so a later change shows only
	// in a Diff against a stored model.
	ResourceManagerTags map[string]string `json:"resource_manager_tags,omitzero" validate:"dive,keys,tagkey,endkeys,required" spec:"immutable,writeonly,alias=tags" wire:"tags"`

	// Tier sizes a first-generation service, and ScalingConfig a second-generation one.
	Tier           Tier           `json:"tier,omitzero" validate:"oneof=TIER_UNSPECIFIED DEVELOPER ENTERPRISE" spec:"filled"`
	ScalingConfig  *ScalingConfig `json:"scaling_config,omitzero"`
	DatabaseType   DatabaseType   `json:"database_type,omitzero" validate:"oneof=DATABASE_TYPE_UNSPECIFIED MYSQL SPANNER" spec:"immutable,implied=MYSQL"`
	ReleaseChannel ReleaseChannel `json:"release_channel,omitzero" validate:"oneof=RELEASE_CHANNEL_UNSPECIFIED CANARY STABLE" spec:"immutable,implied=STABLE"`

	// Network is the VPC network to peer with. The default is the one named "default".
	Network string `json:"network,omitzero" ref:"compute:global/networks" spec:"filled,immutable"`
	// NetworkConfig can reach the service through Private Service Connect instead.
	NetworkConfig *NetworkConfig `json:"network_config,omitzero"`
	// Port defaults to 9083.
	Port *int32 `json:"port,omitzero" validate:"omitzero,min=1,max=65535" spec:"implied=9083"`

	HiveMetastoreConfig *HiveMetastoreConfig `json:"hive_metastore_config,omitzero" spec:"filled"`
	EncryptionConfig    *EncryptionConfig    `json:"encryption_config,omitzero" spec:"immutable"`
	MaintenanceWindow   *MaintenanceWindow   `json:"maintenance_window,omitzero" spec:"presence"`
	ScheduledBackup     *ScheduledBackup     `json:"scheduled_backup,omitzero"`
	MetadataIntegration *MetadataIntegration `json:"metadata_integration,omitzero"`
	TelemetryConfig     *TelemetryConfig     `json:"telemetry_config,omitzero"`

	// DeletionProtection is held by Google: it has to be applied as false before a delete can succeed.
	DeletionProtection *bool                  `json:"deletion_protection,omitzero"`
	DeletionPolicy     gcpspec.DeletionPolicy `json:"deletion_policy,omitzero" validate:"oneof=DELETE PREVENT ABANDON" spec:"local"`
	Timeouts           *gcpspec.Timeouts      `json:"timeouts,omitzero" spec:"local"`
	// Extra sets what no field holds yet: a JSON merge patch in the names of the REST API.
	Extra *json.RawMessage `json:"extra,omitzero"`

	Name         string         `json:"name,omitzero" spec:"out"`
	UID          string         `json:"uid,omitzero" spec:"out"`
	State        MetastoreState `json:"state,omitzero" spec:"out"`
	StateMessage string         `json:"state_message,omitzero" spec:"out"`
	EndpointURI  string         `json:"endpoint_uri,omitzero" spec:"out"`
	// ArtifactGCSURI is the bucket that Google made for the service's files.
	ArtifactGCSURI  string            `json:"artifact_gcs_uri,omitzero" spec:"out"`
	EffectiveLabels map[string]string `json:"effective_labels,omitzero" spec:"out,unsent" wire:"labels"`
	CreateTime      string            `json:"create_time,omitzero" spec:"stamp"`
	UpdateTime      string            `json:"update_time,omitzero" spec:"out"`
}

// EncryptionConfig encrypts the service's data with a Cloud KMS key.
type EncryptionConfig struct {
	// KMSKey is a key's full name, without a version.
	KMSKey string `json:"kms_key,omitzero" validate:"required" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys"`
}

// MetadataIntegration copies metadata to other services.
type MetadataIntegration struct {
	DataCatalogConfig *DataCatalogConfig `json:"data_catalog_config,omitzero" validate:"required"`
}

// DataCatalogConfig keeps Data Catalog in step with the metastore.
type DataCatalogConfig struct {
	Enabled bool `json:"enabled"`
}

// TelemetryConfig shapes the service's logs.
type TelemetryConfig struct {
	LogFormat LogFormat `json:"log_format,omitzero" validate:"oneof=LOG_FORMAT_UNSPECIFIED LEGACY JSON" spec:"implied=JSON"`
}

// LogFormat is the form of log entries. The default is JSON.
type LogFormat string

// The log formats.
const (
	LogFormatLegacy LogFormat = "LEGACY"
	LogFormatJSON   LogFormat = "JSON"
)

// DatabaseType is what stores the metadata. The default is MySQL.
type DatabaseType string

// The database types.
const (
	DatabaseTypeMySQL   DatabaseType = "MYSQL"
	DatabaseTypeSpanner DatabaseType = "SPANNER"
)

// ReleaseChannel says how early a service gets new features. The default is stable.
type ReleaseChannel string

// The release channels.
const (
	ReleaseChannelCanary ReleaseChannel = "CANARY"
	ReleaseChannelStable ReleaseChannel = "STABLE"
)

// MetastoreState is what a service is doing.
type MetastoreState string

// The states of a MetastoreService.
const (
	MetastoreStateCreating    MetastoreState = "CREATING"
	MetastoreStateActive      MetastoreState = "ACTIVE"
	MetastoreStateUpdating    MetastoreState = "UPDATING"
	MetastoreStateAutoscaling MetastoreState = "AUTOSCALING"
	MetastoreStateMigrating   MetastoreState = "MIGRATING"
	MetastoreStateProxy       MetastoreState = "PROXY"
	MetastoreStateSuspending  MetastoreState = "SUSPENDING"
	MetastoreStateSuspended   MetastoreState = "SUSPENDED"
	MetastoreStateDeleting    MetastoreState = "DELETING"
	MetastoreStateError       MetastoreState = "ERROR"
)

func serviceID(value, _ string) string {
	return check.Must(check.Word(value, check.Letters, check.Alphanumeric, "-"),
		"must have only letters, digits and hyphens, start with a letter and end in a letter or digit")
}

// NewMetastoreService builds and validates a service. An empty location is left to the config.
func NewMetastoreService(serviceID, location string, opts ...MetastoreServiceOption) (*MetastoreService, error) {
	return resource.Build(&MetastoreService{ServiceID: serviceID, Location: location}, opts, MetastoreServiceOption.applyMetastoreService)
}

// MetastoreServiceFromProto returns the model for Google's message, outputs included.
func MetastoreServiceFromProto(pb *metastorepb.Service, opts ...gcpspec.Option) (*MetastoreService, error) {
	return resource.FromProto[*MetastoreService](pb, opts)
}

// Validate returns every problem as [gcpspec.FieldErrors], or nil.
func (s *MetastoreService) Validate() error { return gcpspec.Validate(s) }

// Clone returns a deep copy.
func (s *MetastoreService) Clone() *MetastoreService { return model.Clone(s) }

// DeepCopy is Clone, under the name that Kubernetes' generators call.
func (s *MetastoreService) DeepCopy() *MetastoreService { return model.Clone(s) }

// DeepCopyInto makes out a deep copy.
func (s *MetastoreService) DeepCopyInto(out *MetastoreService) { *out = *model.Clone(s) }

// With returns a copy with the options applied, and validates it as [NewMetastoreService] does.
func (s *MetastoreService) With(opts ...MetastoreServiceOption) (*MetastoreService, error) {
	return resource.With(s, opts, MetastoreServiceOption.applyMetastoreService)
}

// ResourceKind implements [gcpspec.Resource].
func (*MetastoreService) ResourceKind() *gcpspec.Kind { return metastoreKind }

// CreateRequest validates the model and returns its create request; see [gcpspec.ErrPartialRequest].
func (s *MetastoreService) CreateRequest(opts ...gcpspec.Option) (*metastorepb.CreateServiceRequest, error) {
	return resource.CreateRequest[*metastorepb.CreateServiceRequest](s, opts)
}
