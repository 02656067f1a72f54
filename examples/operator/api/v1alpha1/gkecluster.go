package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/gcpspec/gcpspec/container"
)

// ApproveAnnotation holds the id of the proposal that may be carried out.
const ApproveAnnotation = Group + "/approve"

// Ready is the type of the condition that says whether the cluster matches the spec.
const Ready = "Ready"

// GKECluster is a GKE cluster that the operator creates, keeps as specified, and deletes.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Proposal,type=string,JSONPath=`.status.proposal.id`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type GKECluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec gets its schema from addschema, since controller-gen cannot read a model's tags.
	// +kubebuilder:validation:Schemaless
	Spec container.Cluster `json:"spec"`
	// +optional
	Status GKEClusterStatus `json:"status,omitzero"`
}

// GKEClusterStatus is what the operator reports, and all that it has to remember across a restart.
type GKEClusterStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Endpoint is the control plane's address.
	Endpoint string `json:"endpoint,omitempty"`
	// Operation is the one that is under way at Google.
	Operation string `json:"operation,omitempty"`
	// Proposal is a plan that deletes something, and so needs approval.
	Proposal *Proposal `json:"proposal,omitempty"`
	// Applied lists, oldest first, the specs whose settings the cluster may hold.
	Applied []AppliedSpec `json:"applied,omitempty"`
}

// Proposal is a saved plan.
type Proposal struct {
	// ID is the value of the annotation gcpspec.example.com/approve that approves this plan and no other.
	ID string `json:"id"`
	// Plan is a gcpspec.Plan as JSON.
	Plan string `json:"plan"`
}

// AppliedSpec is a spec that was applied, in whole or in part.
type AppliedSpec struct {
	Generation int64 `json:"generation"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Spec *container.Cluster `json:"spec"`
}

// GKEClusterList is a list of GKEClusters.
//
// +kubebuilder:object:root=true
type GKEClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []GKECluster `json:"items"`
}
