package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// DatabaseEncryption encrypts Kubernetes Secrets in etcd with a Cloud KMS key.
type DatabaseEncryption struct {
	State DatabaseEncryptionState `json:"state,omitzero" validate:"required,oneof=ENCRYPTED DECRYPTED ALL_OBJECTS_ENCRYPTION_ENABLED" spec:"implied=DECRYPTED,form=encryption"`
	// KeyName is the full name of a key in the cluster's region.
	KeyName string `json:"key_name,omitzero" validate:"path=key" spec:"form=ref"`
}

// DatabaseEncryptionState is what is encrypted in etcd.
type DatabaseEncryptionState string

// The states of database encryption. Google may report Encrypted as AllObjects.
const (
	DatabaseEncryptionStateEncrypted  DatabaseEncryptionState = "ENCRYPTED"
	DatabaseEncryptionStateDecrypted  DatabaseEncryptionState = "DECRYPTED"
	DatabaseEncryptionStateAllObjects DatabaseEncryptionState = "ALL_OBJECTS_ENCRYPTION_ENABLED"
)

// UserManagedKeysConfig runs the control plane on your own authorities and keys, all given by full name.
type UserManagedKeysConfig struct {
	// The four authorities are Certificate Authority Service pools.
	ClusterCA     string `json:"cluster_ca,omitzero" validate:"path=projects/*/locations/*/caPools/*" spec:"immutable,form=ref"`
	EtcdAPICA     string `json:"etcd_api_ca,omitzero" validate:"path=projects/*/locations/*/caPools/*" spec:"immutable,form=ref"`
	EtcdPeerCA    string `json:"etcd_peer_ca,omitzero" validate:"path=projects/*/locations/*/caPools/*" spec:"immutable,form=ref"`
	AggregationCA string `json:"aggregation_ca,omitzero" validate:"path=projects/*/locations/*/caPools/*" spec:"immutable,form=ref"`
	// The two encryption keys are Cloud KMS keys, without a version.
	ControlPlaneDiskEncryptionKey string `json:"control_plane_disk_encryption_key,omitzero" validate:"path=key" spec:"form=ref"`
	GKEOpsEtcdBackupEncryptionKey string `json:"gkeops_etcd_backup_encryption_key,omitzero" validate:"path=key" spec:"form=ref"`
	// The keys for service account tokens are Cloud KMS key versions.
	ServiceAccountSigningKeys      []string `json:"service_account_signing_keys,omitzero" validate:"dive,path=keyversion" spec:"unordered,form=ref"`
	ServiceAccountVerificationKeys []string `json:"service_account_verification_keys,omitzero" validate:"dive,path=keyversion" spec:"unordered,form=ref"`

	ControlPlaneDiskEncryptionKeyVersions []string `json:"control_plane_disk_encryption_key_versions,omitzero" spec:"out"`
}

// SecretManagerConfig mounts Secret Manager secrets as volumes.
type SecretManagerConfig struct {
	Enabled        bool            `json:"enabled"`
	RotationConfig *RotationConfig `json:"rotation_config,omitzero"`
}

// SecretSyncConfig copies Secret Manager secrets into Kubernetes Secrets.
type SecretSyncConfig struct {
	Enabled        bool            `json:"enabled"`
	RotationConfig *RotationConfig `json:"rotation_config,omitzero"`
}

// RotationConfig picks up new versions of secrets.
type RotationConfig struct {
	Enabled bool `json:"enabled"`
	// RotationInterval is in seconds. The default is "120s".
	RotationInterval string `json:"rotation_interval,omitzero" validate:"seconds" spec:"form=duration,implied=120s"`
}

func sameEncryption(live, want string) bool {
	return live == string(DatabaseEncryptionStateAllObjects) && want == string(DatabaseEncryptionStateEncrypted)
}

// dropIdleKey forgets the key of a database that is not encrypted, as Google does.
func dropIdleKey(c *Cluster) {
	if e := c.DatabaseEncryption; e != nil && e.State == DatabaseEncryptionStateDecrypted {
		e.KeyName = ""
	}
}

func keyRules() []check.Rule {
	return []check.Rule{
		check.On("encryption-needs-key", "API: DatabaseEncryption.keyName", "An encrypted database has a key.", func(r check.Report, e *DatabaseEncryption) {
			if e.State != DatabaseEncryptionStateDecrypted && e.KeyName == "" {
				r.Missing("key_name", "is required when state is %s", e.State).Reads("state")
			}
		}),
		check.On("encryption-key-in-region", "https://cloud.google.com/kubernetes-engine/docs/how-to/encrypting-secrets", "The database key is in the cluster's region.", func(r check.Report, c *Cluster) {
			e := model.Value(c.DatabaseEncryption)
			if in, region := model.ParseID(e.KeyName).Location, model.RegionOf(c.Location); in != "" && region != "" && in != region && e.State != DatabaseEncryptionStateDecrypted {
				r.Conflict("database_encryption.key_name", "must be a key in the cluster's region %s, got one in %s", region, check.Quote(in)).Reads("location", "database_encryption.state")
			}
		}),
	}
}
