package compute

import (
	"slices"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var urlMapKind = define("url_map", "URLMap", func() row[URLMap] {
	r := urlMapRow[URLMap](global("urlMaps", api.NewUrlMapsRESTClient), unary((*api.UrlMapsClient).Update))
	r.rules = append(r.rules, errorBucketRule(), testsPassRule())
	return r
})

var regionURLMapKind = define("region_url_map", "RegionUrlMap", func() row[RegionURLMap] {
	r := urlMapRow[RegionURLMap](regional("urlMaps", api.NewRegionUrlMapsRESTClient, api.NewUrlMapsRESTClient), unary((*api.RegionUrlMapsClient).Update))
	r.rules = append(r.rules, regionURLMapRule(), regionTestsPassRule())
	return r
})

func urlMapRow[T any](c collection, replace method) row[T] {
	return row[T]{
		collection: c,
		updates:    []update{put(replace)},
		rules:      slices.Concat(pathMatcherRules(), routeActionRules(), routeCacheRules(), errorPageRules(), urlMapTestRules(), routeTableRules[T]()),
		formats: map[string]check.Format{
			"hostpattern": hostPattern, "pathpattern": pathPattern, "pathprefix": pathPrefix, "pathtemplate": pathTemplate,
			"re2": re2, "errorstatus": errorStatus, "errorpage": errorPage,
		},
		unsupported: map[string]string{"RouteRule.http_filter_configs": kind.BetaOnly, "RouteRule.http_filter_metadata": kind.BetaOnly},
		// Terraform's state has false wherever a config is silent, and Google takes only one condition.
		mapping: []model.Hook{
			model.HookOn(func(h *HeaderMatch, body wire.Object, _ ref.ID) {
				dropFalse(body, "presentMatch", anyGiven(h.conditions()))
			}, nil),
			model.HookOn(func(q *QueryParameterMatch, body wire.Object, _ ref.ID) {
				dropFalse(body, "presentMatch", anyGiven(q.conditions()))
			}, nil),
			model.HookOn(func(m *RouteMatch, body wire.Object, _ ref.ID) { dropFalse(body, "ignoreCase", m.RegexMatch != "") }, nil),
		},
		hooks: kind.Hooks[T]{Settle: settleDefaultRoute[T]},
	}
}

func dropFalse(body wire.Object, key string, hasRival bool) {
	if hasRival && body[key] == false {
		delete(body, key)
	}
}

// settleDefaultRoute lets the default that a model gives take the place of a live one of another sort.
func settleDefaultRoute[T any](_, want, next *T) {
	wanted, action := routeTableOf(want).fallback, model.At[*RouteAction](next, "default_route_action")
	if wanted.isEmpty() {
		return
	}
	if wanted.service == "" {
		set(next, "default_service", "")
	}
	if wanted.redirect == nil {
		set[*URLRedirect](next, "default_url_redirect", nil)
	}
	switch {
	case wanted.action != nil || *action == nil:
	case wanted.redirect != nil:
		*action = nil
	default:
		(*action).WeightedBackendServices = nil
	}
}
