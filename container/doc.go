// Package container models Google Kubernetes Engine clusters and node pools.
//
// Build a model with its constructor and options, or as a literal, and send it with the verbs of
// package gcpspec. In the struct tags, "out" marks a field that only Google sets, and "immutable"
// one whose change replaces the resource.
//
// Each file holds one topic's types, rules and irregular mappings. The calls that update a live
// resource are tables in cluster_updates.go and nodepool_calls.go.
package container
