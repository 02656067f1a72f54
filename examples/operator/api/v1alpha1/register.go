// Package v1alpha1 holds the operator's custom resource.
//
// +groupName=gcpspec.example.com
// +kubebuilder:object:generate=true
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Group is the API group, and the prefix of the operator's finalizer and annotation.
const Group = "gcpspec.example.com"

// AddToScheme registers the types.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: Group, Version: "v1alpha1"}
	scheme.AddKnownTypes(version, &GKECluster{}, &GKEClusterList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}
