// Package container models Google Kubernetes Engine clusters and node pools.
//
// Build a model with its constructor and options, or as a literal, and send it with the verbs of
// package gcpspec. In the struct tags, "out" marks a field that only Google sets, and "immutable"
// one whose change replaces the resource.
//
// A field that only GKE's beta API has makes the verbs use that API. [Cluster.Kubeconfig] leads
// from a live cluster to its Kubernetes API.
package container
