package container

import (
	"strings"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// MasterAuth is how clients authenticate to, and recognise, the control plane.
type MasterAuth struct {
	ClientCertificateConfig *ClientCertificateConfig `json:"client_certificate_config,omitzero" spec:"immutable"`

	// The certificates and the key are PEM text in base64.
	ClusterCACertificate string        `json:"cluster_ca_certificate,omitzero" spec:"out"`
	ClientCertificate    string        `json:"client_certificate,omitzero" spec:"out"`
	ClientKey            config.Secret `json:"client_key,omitzero" spec:"out"`
}

// ClientCertificateConfig has GKE issue a client certificate, which cannot be revoked.
type ClientCertificateConfig struct {
	IssueClientCertificate bool `json:"issue_client_certificate"`
}

// AnonymousAuthenticationConfig says what callers without credentials can reach.
type AnonymousAuthenticationConfig struct {
	Mode AnonymousAuthenticationMode `json:"mode,omitzero" validate:"required,oneof=MODE_UNSPECIFIED ENABLED LIMITED" spec:"implied=ENABLED"`
}

// AnonymousAuthenticationMode is the reach of anonymous requests.
type AnonymousAuthenticationMode string

// The anonymous authentication modes.
const (
	AnonymousAuthenticationModeEnabled AnonymousAuthenticationMode = "ENABLED"
	AnonymousAuthenticationModeLimited AnonymousAuthenticationMode = "LIMITED" // health endpoints only
)

// AuthenticatorGroupsConfig lets RBAC bind Google Groups. An empty one turns that off.
type AuthenticatorGroupsConfig struct {
	// SecurityGroup is gke-security-groups@ your domain, the group that holds the others.
	SecurityGroup string `json:"security_group,omitzero" validate:"securitygroup"`
}

// RBACBindingConfig allows role bindings to subjects that cover nearly everyone.
type RBACBindingConfig struct {
	// EnableInsecureBindingSystemAuthenticated covers system:authenticated, which is any Google account.
	EnableInsecureBindingSystemAuthenticated *bool `json:"enable_insecure_binding_system_authenticated,omitzero"`
	// EnableInsecureBindingSystemUnauthenticated covers system:anonymous and system:unauthenticated.
	EnableInsecureBindingSystemUnauthenticated *bool `json:"enable_insecure_binding_system_unauthenticated,omitzero"`
}

// IdentityServiceConfig admits users of an external OpenID Connect provider.
type IdentityServiceConfig struct {
	Enabled *bool `json:"enabled,omitzero"`
}

// WorkloadIdentityConfig lets pods call Google's APIs as their Kubernetes service account.
type WorkloadIdentityConfig struct {
	// WorkloadPool is the project's id followed by ".svc.id.goog".
	WorkloadPool string `json:"workload_pool,omitzero" validate:"workloadpool"`
}

// MeshCertificates issues certificates to workloads for mutual TLS. It needs Workload Identity.
type MeshCertificates struct {
	EnableCertificates bool `json:"enable_certificates"`
}

// WorkloadMetadataConfig says which metadata server a pool's pods see.
type WorkloadMetadataConfig struct {
	Mode WorkloadMetadataMode `json:"mode,omitzero" validate:"required,oneof=MODE_UNSPECIFIED GCE_METADATA GKE_METADATA" spec:"implied=GCE_METADATA"`
}

// WorkloadMetadataMode is a metadata server.
type WorkloadMetadataMode string

// The metadata modes.
const (
	WorkloadMetadataModeGCE WorkloadMetadataMode = "GCE_METADATA" // the node's own, with its credentials
	WorkloadMetadataModeGKE WorkloadMetadataMode = "GKE_METADATA" // Workload Identity's
)

const workloadPoolSuffix = ".svc.id.goog"

// decodeMasterAuth goes by the certificate, because Google does not report the flag that asked for it.
func decodeMasterAuth(a *MasterAuth, _ wire.Object) {
	if a.ClientCertificate != "" {
		a.ClientCertificateConfig = &ClientCertificateConfig{IssueClientCertificate: true}
	}
}

func (c *Cluster) groupsOff() bool {
	return c.AuthenticatorGroupsConfig != nil && c.AuthenticatorGroupsConfig.SecurityGroup == ""
}

func securityGroup(value, _ string) string {
	name, domain, _ := strings.Cut(strings.ToLower(value), "@")
	return check.Must(name == "gke-security-groups" && check.IsDomain(domain), "must be gke-security-groups@ followed by your domain")
}

func workloadPool(value, _ string) string {
	return check.Must(strings.HasSuffix(value, workloadPoolSuffix) && value != workloadPoolSuffix, "must be the project's id followed by "+workloadPoolSuffix)
}

func (c *Cluster) hasWorkloadIdentity() bool {
	return c.autopilot() || model.Value(c.WorkloadIdentityConfig).WorkloadPool != ""
}

func identityRules() []check.Rule {
	const needsPool = "needs Workload Identity; set the cluster's workload_identity_config.workload_pool"
	return []check.Rule{
		check.On("needs-workload-identity", providerRepo+"issues/9648", "Config Connector, Cloud Storage FUSE and mesh certificates need Workload Identity.", func(r check.Report, c *Cluster) {
			addons := model.Value(c.AddonsConfig)
			for _, use := range []check.Given{
				check.If("addons_config.config_connector_config.enabled", model.Value(addons.ConfigConnectorConfig).Enabled),
				check.If("addons_config.gcs_fuse_csi_driver_config.enabled", model.Value(addons.GCSFuseCSIDriverConfig).Enabled),
				check.If("mesh_certificates.enable_certificates", model.Value(c.MeshCertificates).EnableCertificates),
			} {
				if use.Is && !c.hasWorkloadIdentity() {
					r.Missing(use.Field, needsPool).Reads("workload_identity_config.workload_pool", "enable_autopilot")
				}
			}
		}),
		check.On("secret-manager-needs-workload-identity", googleRepos+"magic-modules/pull/12257", "The Secret Manager add-on needs Workload Identity.", func(r check.Report, c *Cluster) {
			if model.Value(c.SecretManagerConfig).Enabled && !c.hasWorkloadIdentity() {
				r.Missing("secret_manager_config.enabled", needsPool).Reads("workload_identity_config.workload_pool", "enable_autopilot")
			}
		}).AtCreation(),
		check.On("gke-metadata-needs-workload-identity", "API: WorkloadMetadataConfig.mode", "GKE_METADATA needs Workload Identity on the cluster.", func(r check.Report, m *WorkloadMetadataConfig) {
			if c := check.Parent[Cluster](r); c != nil && m.Mode == WorkloadMetadataModeGKE && !c.hasWorkloadIdentity() {
				r.Missing("mode", needsPool).Reads("/workload_identity_config.workload_pool", "/enable_autopilot")
			}
		}),
		check.On("workload-pool-of-project", "gcloud: container clusters create --workload-pool", "The workload pool is that of the cluster's project.", func(r check.Report, c *Cluster) {
			pool := model.Value(c.WorkloadIdentityConfig).WorkloadPool
			// A project given by number, or with a domain, spells its pool in another way.
			if pool != "" && check.IsName(c.Project) && pool != c.Project+workloadPoolSuffix {
				r.Conflict("workload_identity_config.workload_pool", "must be %s%s, got %s", c.Project, workloadPoolSuffix, check.Quote(pool)).Reads("project")
			}
		}),
		check.On("identity-service-retired", gkeDocs+"deprecations/identity-service", "Identity Service ends with GKE 1.36.", func(r check.Report, c *Cluster) {
			if !model.Value(model.Value(c.IdentityServiceConfig).Enabled) {
				return
			}
			if order, _ := compareVersions(c.MinMasterVersion, "1.36", 2); order > 0 {
				r.Conflict("identity_service_config.enabled", "is not available from GKE 1.37, got %s; use Workforce Identity Federation", c.MinMasterVersion).Reads("min_master_version")
			}
		}),
	}
}
