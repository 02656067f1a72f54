package compute

// LoadBalancingScheme is the family of load balancers that a rule or a backend service belongs to.
type LoadBalancingScheme string

// The load balancing schemes. The managed ones run on Envoy or on Google's newer front ends.
const (
	LoadBalancingSchemeExternal            LoadBalancingScheme = "EXTERNAL"
	LoadBalancingSchemeExternalManaged     LoadBalancingScheme = "EXTERNAL_MANAGED"
	LoadBalancingSchemeExternalPassthrough LoadBalancingScheme = "EXTERNAL_PASSTHROUGH"
	LoadBalancingSchemeInternal            LoadBalancingScheme = "INTERNAL"
	LoadBalancingSchemeInternalManaged     LoadBalancingScheme = "INTERNAL_MANAGED"
	LoadBalancingSchemeInternalSelfManaged LoadBalancingScheme = "INTERNAL_SELF_MANAGED"
)

// MigrationState is how far a classic load balancer has moved to [LoadBalancingSchemeExternalManaged].
type MigrationState string

// The states of a migration, in their order.
const (
	MigrationStatePrepare          MigrationState = "PREPARE"
	MigrationStateTestByPercentage MigrationState = "TEST_BY_PERCENTAGE"
	MigrationStateTestAllTraffic   MigrationState = "TEST_ALL_TRAFFIC"
)

// Duration is a span of time as Compute writes it: the sum of both fields.
type Duration struct {
	Seconds *int64 `json:"seconds,omitzero" validate:"min=0,max=315576000000"`
	Nanos   *int32 `json:"nanos,omitzero" validate:"min=0,max=999999999"`
}

// Params holds what only a create takes. Google never reports it, so no plan shows a change to it.
type Params struct {
	// ResourceManagerTags maps tagKeys/ID to tagValues/ID.
	ResourceManagerTags map[string]string `json:"resource_manager_tags,omitzero" spec:"writeonly"`
}
