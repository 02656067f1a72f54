package compute

import (
	"net/http"
	"slices"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

const providerIssue = "https://github.com/hashicorp/terraform-provider-google/issues/"

var backendServiceKind = define("backend_service", "BackendService", func() row[BackendService] {
	type services = *api.BackendServicesClient
	r := backendServiceRow[BackendService](global("backendServices", api.NewBackendServicesRESTClient),
		unary(services.Update), unary(services.Patch), unary(services.SetSecurityPolicy))
	r.updates = append(r.updates, edgePolicySetter(unary(services.SetEdgeSecurityPolicy)), guardServiceMigration())
	r.afterInsert = append(r.afterInsert, "edge_security_policy")
	r.rules = slices.Concat(r.rules, meshRules(), securitySettingsRules(), []check.Rule{
		serviceMigrationRule(), customHeaderRule[BackendService]("custom_request_headers", "custom_response_headers"),
	})
	r.hooks.Settle = func(live, want, next *BackendService) {
		settleService(live, want, next)
		settleServiceMigration(live, want, next)
	}
	return r
})

var regionBackendServiceKind = define("region_backend_service", "RegionBackendService", func() row[RegionBackendService] {
	type services = *api.RegionBackendServicesClient
	r := backendServiceRow[RegionBackendService](regional("backendServices", api.NewRegionBackendServicesRESTClient, api.NewBackendServicesRESTClient),
		unary(services.Update), unary(services.Patch), unary(services.SetSecurityPolicy))
	r.rules = slices.Concat(passthroughRules(), r.rules, []check.Rule{serviceRegionRule()})
	return r
})

func backendServiceRow[T any](c collection, replace, merge, setPolicy method) row[T] {
	return row[T]{
		collection:  c,
		updates:     []update{noticeIAPSecret(), putKeepingSecrets(replace, merge), setter(setPolicy, "securityPolicy", "security_policy")},
		methods:     []method{merge},
		afterInsert: []string{"security_policy"},
		rules: slices.Concat(backendRules(), serviceBackendRules[T](), serviceTrafficRules[T](), serviceCDNRules[T](),
			serviceSecurityRules[T](), backendLoggingRules()),
		formats:     map[string]check.Format{"metricname": metricName},
		unsupported: map[string]string{"CircuitBreakers.connect_timeout": kind.BetaOnly, "Subsetting.subset_size": kind.BetaOnly},
		notSettings: []string{"port"},
		hooks:       kind.Hooks[T]{Prepare: prepareService[T], Settle: settleService[T], Portable: makeServicePortable[T]},
	}
}

func prepareService[T any](liveModel, wantModel *T) {
	live := viewOf(liveModel)
	prepareCDN(live.cdn, viewOf(wantModel).cdn)
	live.logging.dropIdleRate()
}

func makeServicePortable[T any](service *T) {
	s := viewOf(service)
	dropRefusedTTLs(s.cdn)
	s.logging.dropIdleRate()
	s.tls.dropManagedConfig()
}

func settleService[T any](liveModel, wantModel, nextModel *T) {
	live, want, next := viewOf(liveModel), viewOf(wantModel), viewOf(nextModel)
	settleBackends(live.backends, want.backends, next.backends)
	settleAffinity(nextModel, live, want, next)
	settleLogging(live.logging, want.logging, next.logging)
	set(nextModel, "cdn_policy", settleCDN(want.cdn, next.cdn))
}

// edgePolicySetter takes the policy under the key of the other setter.
func edgePolicySetter(m method) update {
	return update{method: m, fields: []string{"edge_security_policy"}, calls: func(w writer) []kind.Call {
		body := wire.Object{}
		if policy := w.Next.Body["edgeSecurityPolicy"]; policy != nil {
			body["securityPolicy"] = policy
		}
		return []kind.Call{w.call(http.MethodPost, "setEdgeSecurityPolicy", body)}
	}}
}

func serviceRegionRule() check.Rule {
	return check.On("backend-same-region", "API: BackendService.serviceLbPolicy, and the Terraform provider's references", "What a regional service refers to is not in another region.", func(r check.Report, s *RegionBackendService) {
		same := func(field, name string) {
			if location := ref.Parse(name).Location; s.Region != "" && location != "" && ref.RegionOf(location) != s.Region {
				r.Conflict(field, "must be in the service's region %s, got %s", s.Region, check.Quote(location)).Reads("region")
			}
		}
		for i, b := range s.Backends {
			same(fieldpath.Index("backends", i)+".group", b.Group)
		}
		for i, name := range s.HealthChecks {
			same(fieldpath.Index("health_checks", i), name)
		}
		same("security_policy", s.SecurityPolicy)
		same("service_lb_policy", s.ServiceLBPolicy)
	})
}

var backendBucketKind = define("backend_bucket", "BackendBucket", func() row[BackendBucket] {
	type buckets = *api.BackendBucketsClient
	return row[BackendBucket]{
		collection:  global("backendBuckets", api.NewBackendBucketsRESTClient),
		updates:     []update{put(unary(buckets.Update)), edgePolicySetter(unary(buckets.SetEdgeSecurityPolicy))},
		afterInsert: []string{"edge_security_policy"},
		rules:       append(cdnRules[BucketCDNPolicy](), customHeaderRule[BackendBucket]("custom_response_headers"), bucketSchemeRule()),
		formats:     map[string]check.Format{"bucketname": storageBucketName},
		hooks: kind.Hooks[BackendBucket]{
			Prepare:  func(live, want *BackendBucket) { prepareCDN(live.CDNPolicy, want.CDNPolicy) },
			Settle:   func(_, want, next *BackendBucket) { next.CDNPolicy = settleCDN(want.CDNPolicy, next.CDNPolicy) },
			Portable: func(b *BackendBucket) { dropRefusedTTLs(b.CDNPolicy) },
		},
	}
})

func storageBucketName(value, _ string) string {
	const shortest, longest = 3, 222
	characters := check.Lower | check.Digits
	return check.Must(check.Word(value, characters, characters, "-_.") && len(value) >= shortest && len(value) <= longest,
		"must be a bucket's bare name: 3 to 222 lowercase letters, digits, -, _ and . with a letter or digit at each end")
}

func bucketSchemeRule() check.Rule {
	return check.On("cdn-scheme", "API: BackendService.enableCDN", cdnSchemeSummary, func(r check.Report, b *BackendBucket) {
		if model.Value(b.EnableCDN) && b.LoadBalancingScheme == LoadBalancingSchemeInternalManaged {
			r.Conflict("enable_cdn", "is not for the scheme INTERNAL_MANAGED").Reads("load_balancing_scheme")
		}
	}).Warns()
}
