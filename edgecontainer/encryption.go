package edgecontainer

// Encryption protects the disks of a control plane or a node pool with a Cloud KMS key.
type Encryption struct {
	// KMSKey is a key's full name, without a version. Unset leaves the key to Google.
	KMSKey string `json:"kms_key,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys"`

	KMSKeyActiveVersion string      `json:"kms_key_active_version,omitzero" spec:"out"`
	KMSKeyState         KMSKeyState `json:"kms_key_state,omitzero" spec:"out"`
	// KMSStatus is what Cloud KMS answered, if the key is unavailable.
	KMSStatus *KMSStatus `json:"kms_status,omitzero" spec:"out"`
}

// ZoneStorageEncryption protects the storage of a cluster's edge zone with a Cloud KMS key.
type ZoneStorageEncryption struct {
	// KMSKey is a key's full name, without a version. Unset leaves the key to Google.
	KMSKey string `json:"kms_key,omitzero" ref:"cloudkms:locations/*/keyRings/*/cryptoKeys"`

	KMSKeyActiveVersion string `json:"kms_key_active_version,omitzero" spec:"out"`
}

// KMSStatus is an error from Cloud KMS.
type KMSStatus struct {
	// Code is a google.rpc.Code.
	Code    *int32 `json:"code,omitzero"`
	Message string `json:"message,omitzero"`
}

// KMSKeyState says whether the machines can use their key. Without it they may go offline.
type KMSKeyState string

// The states of a key.
const (
	KMSKeyStateAvailable   KMSKeyState = "KMS_KEY_STATE_KEY_AVAILABLE"
	KMSKeyStateUnavailable KMSKeyState = "KMS_KEY_STATE_KEY_UNAVAILABLE"
)
