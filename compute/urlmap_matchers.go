package compute

import (
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// HostRule hands the requests for some hosts to a path matcher.
type HostRule struct {
	// Hosts are names, each with an optional port. A leading * stands for any text: "*", "*.example.com".
	Hosts []string `json:"hosts,omitzero" validate:"required,dive,hostpattern" spec:"unordered"`
	// PathMatcher is the name of one of the map's matchers.
	PathMatcher string `json:"path_matcher,omitzero" validate:"required"`
	Description string `json:"description,omitzero"`
}

// PathMatcher routes the requests of a host, by path rules or by route rules but not by both.
type PathMatcher struct {
	Name        string `json:"name,omitzero" validate:"required"`
	Description string `json:"description,omitzero"`

	// DefaultService takes the requests that no rule does. The map's default is not inherited, so a matcher
	// needs exactly one of this, DefaultURLRedirect, and weighted services in DefaultRouteAction.
	DefaultService                   string                     `json:"default_service,omitzero" ref:"compute:global/backendServices compute:global/backendBuckets compute:regions/*/backendServices compute:regions/*/backendBuckets,scoped"`
	DefaultURLRedirect               *URLRedirect               `json:"default_url_redirect,omitzero" spec:"presence"`
	DefaultRouteAction               *RouteAction               `json:"default_route_action,omitzero"`
	DefaultCustomErrorResponsePolicy *CustomErrorResponsePolicy `json:"default_custom_error_response_policy,omitzero"`
	HeaderAction                     *HeaderAction              `json:"header_action,omitzero"`

	// PathRules have no order: an exact path wins, and then the longest prefix.
	PathRules []PathRule `json:"path_rules,omitzero" spec:"unordered"`
	// RouteRules are tried by priority.
	RouteRules []RouteRule `json:"route_rules,omitzero" spec:"key=priority,itemized"`
}

// PathRule routes by path alone, to one of Service, URLRedirect, and weighted services in RouteAction.
type PathRule struct {
	// Paths are exact, or end in /*. "/api/*" does not cover "/api".
	Paths                     []string                   `json:"paths,omitzero" validate:"required,dive,pathpattern" spec:"unordered"`
	Service                   string                     `json:"service,omitzero" ref:"compute:global/backendServices compute:global/backendBuckets compute:regions/*/backendServices compute:regions/*/backendBuckets,scoped"`
	URLRedirect               *URLRedirect               `json:"url_redirect,omitzero" spec:"presence"`
	RouteAction               *RouteAction               `json:"route_action,omitzero"`
	CustomErrorResponsePolicy *CustomErrorResponsePolicy `json:"custom_error_response_policy,omitzero"`
}

// RouteRule is a [PathRule] that can also look at headers and the query.
type RouteRule struct {
	// Priority is unique within the matcher. The lowest number is tried first.
	Priority *int32 `json:"priority,omitzero" validate:"min=0"`
	// MatchRules are alternatives: one is enough.
	MatchRules                []RouteMatch               `json:"match_rules,omitzero"`
	Service                   string                     `json:"service,omitzero" ref:"compute:global/backendServices compute:global/backendBuckets compute:regions/*/backendServices compute:regions/*/backendBuckets,scoped"`
	URLRedirect               *URLRedirect               `json:"url_redirect,omitzero" spec:"presence"`
	RouteAction               *RouteAction               `json:"route_action,omitzero"`
	HeaderAction              *HeaderAction              `json:"header_action,omitzero"`
	CustomErrorResponsePolicy *CustomErrorResponsePolicy `json:"custom_error_response_policy,omitzero"`
}

// RouteMatch is a set of conditions that all have to hold. At most one of them is on the path.
type RouteMatch struct {
	// PrefixMatch is plain text, in which a * is no wildcard.
	PrefixMatch   string `json:"prefix_match,omitzero" validate:"pathprefix,max=1024" spec:"oneof=path"`
	FullPathMatch string `json:"full_path_match,omitzero" validate:"max=1024" spec:"oneof=path"`
	// RegexMatch is in RE2 syntax, and has to cover the whole path.
	RegexMatch string `json:"regex_match,omitzero" validate:"re2" spec:"oneof=path"`
	// PathTemplateMatch has * for one segment and ** for any number, and can name them for a
	// rewrite: "/users/{user}/files/{file=**}".
	PathTemplateMatch string `json:"path_template_match,omitzero" validate:"pathtemplate,max=1024" spec:"oneof=path"`
	// IgnoreCase applies to PrefixMatch and FullPathMatch.
	IgnoreCase *bool `json:"ignore_case,omitzero"`

	HeaderMatches         []HeaderMatch         `json:"header_matches,omitzero"`
	QueryParameterMatches []QueryParameterMatch `json:"query_parameter_matches,omitzero"`
	// MetadataFilters limit the match to some of Cloud Service Mesh's clients.
	MetadataFilters []MetadataFilter `json:"metadata_filters,omitzero"`
}

// HeaderMatch is one condition on a request header. Set exactly one kind of match.
type HeaderMatch struct {
	// HeaderName may also be ":authority" or ":method".
	HeaderName   string            `json:"header_name,omitzero" validate:"required"`
	ExactMatch   string            `json:"exact_match,omitzero"`
	PrefixMatch  string            `json:"prefix_match,omitzero"`
	SuffixMatch  string            `json:"suffix_match,omitzero"`
	RegexMatch   string            `json:"regex_match,omitzero" validate:"re2"`
	PresentMatch *bool             `json:"present_match,omitzero"`
	RangeMatch   *HeaderRangeMatch `json:"range_match,omitzero" spec:"presence"`
	InvertMatch  *bool             `json:"invert_match,omitzero"`
}

// HeaderRangeMatch takes the whole numbers from RangeStart up to, but without, RangeEnd.
type HeaderRangeMatch struct {
	RangeStart *int64 `json:"range_start,omitzero"`
	RangeEnd   *int64 `json:"range_end,omitzero"`
}

// QueryParameterMatch is one condition on the query. Set exactly one kind of match.
type QueryParameterMatch struct {
	Name         string `json:"name,omitzero" validate:"required"`
	ExactMatch   string `json:"exact_match,omitzero"`
	RegexMatch   string `json:"regex_match,omitzero" validate:"re2"`
	PresentMatch *bool  `json:"present_match,omitzero"`
}

// conditions lists the kinds of match, other than present_match.
func (h *HeaderMatch) conditions() []check.Given {
	return []check.Given{
		check.If("exact_match", h.ExactMatch != ""), check.If("prefix_match", h.PrefixMatch != ""), check.If("suffix_match", h.SuffixMatch != ""),
		check.If("regex_match", h.RegexMatch != ""), check.If("range_match", h.RangeMatch != nil),
	}
}

func (q *QueryParameterMatch) conditions() []check.Given {
	return []check.Given{check.If("exact_match", q.ExactMatch != ""), check.If("regex_match", q.RegexMatch != "")}
}

func hostPattern(value, _ string) string {
	name, port := splitHostPort(value)
	if rest, isWildcard := strings.CutPrefix(name, "*"); isWildcard {
		if rest != "" && rest[0] != '.' && rest[0] != '-' {
			return "must have . or - after its *, as in *.example.com"
		}
		name = "any" + rest
	}
	isIPv6 := strings.HasPrefix(name, "[") && check.Only(name, check.Alphanumeric, "[:.]")
	_, badPort := strconv.ParseUint(port, 10, 16)
	return check.Must((isIPv6 || check.Only(name, check.Alphanumeric, "-._")) && (port == "" || badPort == nil),
		"must be a host name with an optional :port, and a * only at its start")
}

// splitHostPort differs from net's in that the port is optional.
func splitHostPort(host string) (name, port string) {
	colon := strings.LastIndexByte(host, ':')
	if colon < 0 || strings.HasSuffix(host, "]") {
		return host, ""
	}
	return host[:colon], host[colon+1:]
}

func pathPrefix(value, _ string) string {
	return check.Must(strings.HasPrefix(value, "/"), "must start with /")
}

func pathPattern(value, _ string) string {
	switch {
	case strings.ContainsAny(value, "?#"):
		return "must be a path alone, with no ? or #"
	case strings.Contains(strings.TrimSuffix(value, "/*"), "*"):
		return "can have a * only at its end, after a /"
	}
	return pathPrefix(value, "")
}

func re2(value, _ string) string {
	// Of RE2's syntax, Go lacks only \C.
	if _, err := syntax.Parse(value, syntax.Perl); err != nil && !strings.Contains(value, `\C`) {
		return "must be a regular expression in RE2 syntax, which has no lookaround or backreferences"
	}
	return ""
}

func pathMatcherRules() []check.Rule {
	return []check.Rule{
		check.On("url-map-one-kind-of-rule", "API: PathMatcher.routeRules", "A path matcher has path rules or route rules, not both.", func(r check.Report, m *PathMatcher) {
			r.Exclusive(check.If("path_rules", len(m.PathRules) > 0), check.If("route_rules", len(m.RouteRules) > 0))
		}),
		check.On("url-map-path-once", urlMapConcepts, "A path is in only one rule of a matcher.", func(r check.Report, m *PathMatcher) {
			reportRepeats(r, "path_rules", "paths", m.PathRules, func(rule *PathRule) []string { return rule.Paths })
		}),
		check.On("url-map-one-path-match", "API: HttpRouteRuleMatch.prefixMatch", "A match rule has at most one condition on the path.", func(r check.Report, m *RouteMatch) {
			r.Exclusive(check.If("prefix_match", m.PrefixMatch != ""), check.If("full_path_match", m.FullPathMatch != ""),
				check.If("regex_match", m.RegexMatch != ""), check.If("path_template_match", m.PathTemplateMatch != ""))
		}),
		check.On("url-map-regex-case", "API: HttpRouteRuleMatch.ignoreCase", "`ignore_case` does not go with `regex_match`.", func(r check.Report, m *RouteMatch) {
			if m.RegexMatch != "" && valueOrZero(m.IgnoreCase) {
				r.Conflict("ignore_case", "cannot be used with regex_match").Reads("regex_match")
			}
		}),
		check.On("url-map-one-header-match", "API: HttpHeaderMatch.exactMatch", "A header match has exactly one condition.", func(r check.Report, h *HeaderMatch) {
			needOneCondition(r, h.conditions(), h.PresentMatch)
		}),
		check.On("url-map-one-query-match", "API: HttpQueryParameterMatch.exactMatch", "A query parameter match has exactly one condition.", func(r check.Report, q *QueryParameterMatch) {
			needOneCondition(r, q.conditions(), q.PresentMatch)
		}),
		check.On("url-map-range-order", "API: Int64RangeMatch.rangeEnd", "A header's range holds at least one number.", func(r check.Report, m *HeaderRangeMatch) {
			if start, end := valueOrZero(m.RangeStart), valueOrZero(m.RangeEnd); end <= start {
				r.OutOfRange("range_end", "must be above range_start %d, or nothing matches; got %d", start, end).Reads("range_start")
			}
		}).Warns(),
	}
}

// reportRepeats reports each value that an earlier item of the list has too.
func reportRepeats[T any](r check.Report, list, field string, items []T, values func(*T) []string) {
	first := make(map[string]int, len(items))
	for i := range items {
		for j, value := range values(&items[i]) {
			if earlier, seen := first[value]; !seen {
				first[value] = i
			} else if earlier != i && value != "" {
				at := fieldpath.Index(fieldpath.Child(fieldpath.Index(list, i), field), j)
				r.Add(check.Duplicate, at, "must be in one rule only, but %s has %s too", fieldpath.Index(list, earlier), check.Quote(value))
			}
		}
	}
}

// needOneCondition lets a false present_match stand beside another condition, as it does in Terraform's state.
func needOneCondition(r check.Report, others []check.Given, present *bool) {
	r.Exclusive(append(others, check.If("present_match", valueOrZero(present)))...)
	if present != nil || anyGiven(others) {
		return
	}
	var names []string
	for _, other := range others[1:] {
		names = append(names, other.Field)
	}
	r.Missing("exact_match", "is required, unless one of %s or present_match is set", strings.Join(names, ", ")).Reads(append(names, "present_match")...)
}

func anyGiven(fields []check.Given) bool {
	return slices.ContainsFunc(fields, func(field check.Given) bool { return field.Is })
}

func valueOrZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
