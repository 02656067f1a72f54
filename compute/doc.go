// Package compute models Google Cloud's networks and load balancers.
//
// A [Network] has [Subnetwork] and [Firewall] resources. A request to a load balancer arrives at the
// [GlobalAddress] of a [GlobalForwardingRule], passes a [TargetHTTPProxy] or [TargetHTTPSProxy] and
// a [URLMap], and ends at a [BackendBucket] or at a [BackendService], which a [HealthCheck] watches.
// Most of these have a regional twin, such as [RegionURLMap] or [ForwardingRule]. Package stack
// checks and applies them together.
//
// Build a model with its constructor and options, or as a literal, and send it with the verbs of
// package gcpspec. In the struct tags, "out" marks a field that only Google sets, and "immutable"
// one whose change replaces the resource.
package compute
