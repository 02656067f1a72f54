package dataproc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
)

// HiveMetastoreConfig configures Hive itself.
type HiveMetastoreConfig struct {
	// Version is a Hive version such as "3.1.2". Unset, Google picks one.
	Version string `json:"version,omitzero" validate:"hiveversion" spec:"filled,immutable"`
	// ConfigOverrides go into hive-site.xml. The warehouse directory that Google adds is kept unless set here.
	ConfigOverrides map[string]string `json:"config_overrides,omitzero" spec:"keep=hive.metastore.warehouse.dir"`
	// EndpointProtocol changes to GRPC in place. Going back replaces the service.
	EndpointProtocol  EndpointProtocol   `json:"endpoint_protocol,omitzero" validate:"oneof=ENDPOINT_PROTOCOL_UNSPECIFIED THRIFT GRPC" spec:"implied=THRIFT"`
	KerberosConfig    *KerberosConfig    `json:"kerberos_config,omitzero"`
	AuxiliaryVersions []AuxiliaryVersion `json:"auxiliary_versions,omitzero" spec:"mapkey=key"`
}

// AuxiliaryVersion serves the same metadata to clients of an older Hive, at an endpoint of its own.
type AuxiliaryVersion struct {
	// Key names the endpoint.
	Key     string `json:"key,omitzero" validate:"required,name" wire:"-"`
	Version string `json:"version,omitzero" validate:"required,hiveversion"`
	// ConfigOverrides apply on top of the primary version's.
	ConfigOverrides map[string]string `json:"config_overrides,omitzero"`
}

// KerberosConfig makes clients authenticate with Kerberos.
type KerberosConfig struct {
	Keytab *Keytab `json:"keytab,omitzero" validate:"required"`
	// Principal has to be in the keytab. It is usually primary/instance@REALM.
	Principal string `json:"principal,omitzero" validate:"required"`
	// Krb5ConfigGCSURI is where krb5.conf is, as gs://bucket/path.
	Krb5ConfigGCSURI string `json:"krb5_config_gcs_uri,omitzero" validate:"required,gcs=object"`
}

// Keytab points at a keytab file.
type Keytab struct {
	// CloudSecret is the full name of a Secret Manager version.
	CloudSecret string `json:"cloud_secret,omitzero" validate:"required" ref:"secretmanager:secrets/*/versions secretmanager:locations/*/secrets/*/versions"`
}

// EndpointProtocol is what clients speak to the service. The default is Thrift.
type EndpointProtocol string

// The endpoint protocols.
const (
	EndpointProtocolThrift EndpointProtocol = "THRIFT"
	EndpointProtocolGRPC   EndpointProtocol = "GRPC"
)

// dropGooglesWarehouse removes the warehouse directory if it is in the bucket that goes with the service.
func dropGooglesWarehouse(s *MetastoreService) {
	const key = "hive.metastore.warehouse.dir"
	hive := s.HiveMetastoreConfig
	if hive == nil || s.ArtifactGCSURI == "" || !strings.HasPrefix(hive.ConfigOverrides[key], s.ArtifactGCSURI+"/") {
		return
	}
	delete(hive.ConfigOverrides, key)
	if len(hive.ConfigOverrides) == 0 {
		hive.ConfigOverrides = nil
	}
}

// parseVersion returns nil for anything but numbers with dots between them.
func parseVersion(version string) []int {
	var parts []int
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.Atoi(part)
		if err != nil || !check.Only(part, check.Digits, "") {
			return nil
		}
		parts = append(parts, n)
	}
	return parts
}

func hiveVersion(value, _ string) string {
	return check.Must(len(parseVersion(value)) == 3, "must be a whole Hive version such as 3.1.2")
}

func hiveRules() []check.Rule {
	return []check.Rule{
		check.On("metastore-auxiliary-older", "API: AuxiliaryVersionConfig.version", "An auxiliary Hive version is older than the primary one.", func(r check.Report, h *HiveMetastoreConfig) {
			for i, auxiliary := range h.AuxiliaryVersions {
				if primary := parseVersion(h.Version); primary != nil && slices.Compare(parseVersion(auxiliary.Version), primary) >= 0 {
					r.OutOfRange(fieldpath.Index("auxiliary_versions", i)+".version", "must be older than the primary version %s, got %s", h.Version, auxiliary.Version).Reads("version")
				}
			}
		}),
		check.On("metastore-spanner-hive-version", "https://docs.cloud.google.com/dataproc-metastore/docs/database-type", "Spanner does not run Hive versions before 2.3.6.", func(r check.Report, s *MetastoreService) {
			version := model.Value(s.HiveMetastoreConfig).Version
			if parts := parseVersion(version); s.DatabaseType == DatabaseTypeSpanner && parts != nil && slices.Compare(parts, []int{2, 3, 6}) < 0 {
				r.Conflict("hive_metastore_config.version", "must be 2.3.6 or later with database_type SPANNER, got %s", version).Reads("database_type")
			}
		}),
	}
}
