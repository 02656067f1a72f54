package compute

import (
	"path"
	"strings"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

var forwardingRuleKind = define("forwarding_rule", "ForwardingRule", func() row[ForwardingRule] {
	type rules = *api.ForwardingRulesClient
	r := forwardingRow[ForwardingRule](regional("forwardingRules", api.NewForwardingRulesRESTClient, api.NewForwardingRulesRESTClient),
		inspect(inspectRegionForwarding),
		setter(unary(rules.SetTarget), "target", "target"),
		patch(unary(rules.Patch), "allow_global_access"),
		patch(unary(rules.Patch), "allow_psc_global_access"),
		patch(unary(rules.Patch), "network_tier"),
		setLabels(unary(rules.SetLabels)),
	)
	r.rules = append(r.rules, regionForwardingRules()...)
	return r
})

var globalForwardingRuleKind = define("global_forwarding_rule", "GlobalForwardingRule", func() row[GlobalForwardingRule] {
	type rules = *api.GlobalForwardingRulesClient
	r := forwardingRow[GlobalForwardingRule](global("forwardingRules", api.NewGlobalForwardingRulesRESTClient),
		inspect(inspectGlobalForwarding),
		setter(unary(rules.SetTarget), "target", "target"),
		// Going back to EXTERNAL has to set the state in the same call.
		patch(unary(rules.Patch), "load_balancing_scheme", bucketMigrationState, bucketMigrationPercentage),
		patch(unary(rules.Patch), "network_tier"),
		setLabels(unary(rules.SetLabels)),
	)
	r.rules = append(r.rules, globalForwardingRules()...)
	r.hooks.Settle = settleBucketMigration
	r.hooks.Portable = func(f *GlobalForwardingRule) {
		// Google reports both, but takes only one.
		if f.IPAddress != "" {
			f.IPVersion = ""
		}
	}
	return r
})

const (
	bucketMigrationState      = "external_managed_backend_bucket_migration_state"
	bucketMigrationPercentage = "external_managed_backend_bucket_migration_testing_percentage"
)

func forwardingRow[T any](c collection, updates ...update) row[T] {
	return row[T]{
		collection:  c,
		updates:     append([]update{inspect(inspectTarget[T]), inspect(inspectNamedAddress[T])}, updates...),
		afterInsert: []string{"labels"},
		rules:       forwardingRules[T](),
		formats:     addressingFormats(),
		forms:       addressingForms(),
		hooks: kind.Hooks[T]{
			Lookups:   lookUpNamedAddress[T],
			Interpret: matchNamedAddress[T],
			Prepare:   func(live, _ *T) { inferIPVersion(live, "ip_address") },
		},
		notSettings: []string{"attachedExtensions", "availabilityGroup", "childForwardingRules", "parentForwardingRule"},
		clients:     []client{clientOf(api.NewAddressesRESTClient), clientOf(api.NewGlobalAddressesRESTClient)},
		methods:     []method{getAddress(), getGlobalAddress()},
	}
}

func targetOf(rule any) string { return *model.At[string](rule, "target") }

// targetType returns the collection that a target is in, such as targetHttpsProxies, or "." if it is in none.
func targetType(target string) string { return path.Base(path.Dir(target)) }

func isAPIBundle(target string) bool { return target == "all-apis" || target == "vpc-sc" }

func isPSCEndpoint(target string) bool {
	return isAPIBundle(target) || targetType(target) == "serviceAttachments"
}

// isInternalRule reports whether a rule's address is one of a network's own.
func isInternalRule(rule any) bool {
	scheme := *model.At[LoadBalancingScheme](rule, "load_balancing_scheme")
	return strings.HasPrefix(string(scheme), string(LoadBalancingSchemeInternal)) || isPSCEndpoint(targetOf(rule))
}

// inspectTarget knows the limits of setTarget: it keeps to one type of target, and cannot move a PSC endpoint.
func inspectTarget[T any](d *kind.Delta, live, next *T) {
	before, after := targetOf(live), targetOf(next)
	sameScope := (ref.Parse(before).Location == "") == (ref.Parse(after).Location == "")
	if isPSCEndpoint(before) || targetType(before) != targetType(after) || !sameScope {
		d.ForceReplace("target")
	}
}

func inspectRegionForwarding(d *kind.Delta, live, next *ForwardingRule) {
	if live.LoadBalancingScheme == LoadBalancingSchemeInternalManaged {
		d.ForceReplace("allow_global_access")
	}
	// An endpoint that is closed as soon as it is made would be replaced for ever.
	if model.Value(next.RecreateClosedPSC) && live.PSCConnectionStatus == "CLOSED" && !d.Made {
		d.Changes = append(d.Changes, model.Change{Field: "psc_connection_status", From: model.JSON(live.PSCConnectionStatus), Replace: true})
		d.Replace = true
	}
}

func inspectGlobalForwarding(d *kind.Delta, live, next *GlobalForwardingRule) {
	if isInternalRule(live) || isInternalRule(next) {
		d.ForceReplace("load_balancing_scheme")
	}
}

// settleBucketMigration removes the percentage when the rule leaves the only state that can have one.
func settleBucketMigration(live, want, next *GlobalForwardingRule) {
	if live.ExternalManagedBackendBucketMigrationState == MigrationStateTestByPercentage && next.ExternalManagedBackendBucketMigrationState != MigrationStateTestByPercentage {
		next.ExternalManagedBackendBucketMigrationTestingPercentage = want.ExternalManagedBackendBucketMigrationTestingPercentage
	}
}
