// Package edgecontainer models the clusters, node pools and VPN connections of Google Distributed
// Cloud connected, whose API is called Edge Container.
//
// Build a model with its constructor and options, or as a literal, and send it with the verbs of
// package gcpspec. In the struct tags, "out" marks a field that only Google sets, and "immutable"
// one whose change replaces the resource.
package edgecontainer
