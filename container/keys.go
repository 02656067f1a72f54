package container

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// DatabaseEncryption encrypts Kubernetes Secrets in etcd with a Cloud KMS key.
type DatabaseEncryption struct {
	State DatabaseEncryptionState `json:"state,omitzero" validate:"required,oneof=ENCRYPTED DECRYPTED ALL_OBJECTS_ENCRYPTION_ENABLED" spec:"implied=DECRYPTED,form=encryption"`
	// KeyName is the full name of a key in the cluster's region.
	KeyName string `json:"key_name,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys"`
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
	ClusterCA     string `json:"cluster_ca,omitzero" ref:"privateca:locations/*/caPools" spec:"immutable"`
	EtcdAPICA     string `json:"etcd_api_ca,omitzero" ref:"privateca:locations/*/caPools" spec:"immutable"`
	EtcdPeerCA    string `json:"etcd_peer_ca,omitzero" ref:"privateca:locations/*/caPools" spec:"immutable"`
	AggregationCA string `json:"aggregation_ca,omitzero" ref:"privateca:locations/*/caPools" spec:"immutable"`
	// The two encryption keys are Cloud KMS keys, without a version.
	ControlPlaneDiskEncryptionKey string `json:"control_plane_disk_encryption_key,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys"`
	GKEOpsEtcdBackupEncryptionKey string `json:"gkeops_etcd_backup_encryption_key,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys"`
	// The keys for service account tokens are Cloud KMS key versions.
	ServiceAccountSigningKeys      []string `json:"service_account_signing_keys,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys/*/cryptoKeyVersions" spec:"unordered"`
	ServiceAccountVerificationKeys []string `json:"service_account_verification_keys,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys/*/cryptoKeyVersions" spec:"unordered"`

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
			if in, region := ref.Parse(e.KeyName).Location, ref.RegionOf(c.Location); in != "" && region != "" && in != region && e.State != DatabaseEncryptionStateDecrypted {
				r.Conflict("database_encryption.key_name", "must be a key in the cluster's region %s, got one in %s", region, check.Quote(in)).Reads("location", "database_encryption.state")
			}
		}),
	}
}
