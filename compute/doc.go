// Package compute models the health checks and target HTTPS proxies of Google Cloud load balancers,
// each in a global and a regional kind.
//
// Build a model with its constructor and options, or as a literal, and send it with the verbs of
// package gcpspec. In the struct tags, "out" marks a field that only Google sets, and "immutable"
// one whose change replaces the resource.
package compute
