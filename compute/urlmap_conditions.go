package compute

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// verdict says whether a request meets a condition. The order makes min an "and", and max an "or".
type verdict int

const (
	never verdict = iota
	perhaps
	surely
)

func verdictOf(holds bool) verdict {
	if holds {
		return surely
	}
	return never
}

// agreed is the verdict under two readings of what Google leaves open.
func agreed(a, b verdict) verdict {
	if a == b {
		return a
	}
	return perhaps
}

// pathMatch is what a redirect or a rewrite needs to know of the condition that a path met.
type pathMatch struct {
	// length is how much of the path a prefix replaces. It is 0 if Google does not say.
	length      int
	bySlashStar bool
	template    *regexp.Regexp
}

func (r *router) matchRule(rule *RouteRule, in *routeRequest) (verdict, pathMatch) {
	if len(rule.MatchRules) == 0 {
		return perhaps, pathMatch{}
	}
	best := never
	for i := range rule.MatchRules {
		matches, how := r.matchAll(&rule.MatchRules[i], in)
		if matches == surely && best == never {
			return surely, how
		}
		best = max(best, matches)
	}
	// An earlier alternative may have matched too, and another part of the path with it.
	return best, pathMatch{}
}

func (r *router) matchAll(m *RouteMatch, in *routeRequest) (verdict, pathMatch) {
	matches, how := r.matchPath(m, in.path)
	if matches == never {
		return never, how
	}
	for i := range m.HeaderMatches {
		matches = min(matches, r.matchHeader(&m.HeaderMatches[i], in))
	}
	for i := range m.QueryParameterMatches {
		matches = min(matches, r.matchQuery(&m.QueryParameterMatches[i], in.query))
	}
	if len(m.MetadataFilters) > 0 {
		matches = min(matches, perhaps)
	}
	return matches, how
}

func (r *router) matchPath(m *RouteMatch, path string) (verdict, pathMatch) {
	same := func(a, b string) verdict {
		return verdictOf(a == b || (valueOrZero(m.IgnoreCase) && strings.EqualFold(a, b)))
	}
	switch {
	case m.FullPathMatch != "":
		return same(path, m.FullPathMatch), pathMatch{length: len(path)}
	case m.RegexMatch != "":
		return matchRegexp(r.regexp(regexpSource{text: m.RegexMatch}), path), pathMatch{}
	case m.PathTemplateMatch != "":
		template := r.regexp(regexpSource{text: m.PathTemplateMatch, isTemplate: true})
		matches := matchRegexp(template, path)
		if valueOrZero(m.IgnoreCase) {
			matches = agreed(matches, matchRegexp(r.regexp(regexpSource{text: m.PathTemplateMatch, isTemplate: true, anyCase: true}), path))
		}
		return matches, pathMatch{template: template}
	default:
		return same(path[:min(len(path), len(m.PrefixMatch))], m.PrefixMatch), pathMatch{length: len(m.PrefixMatch)}
	}
}

type regexpSource struct {
	text                string
	isTemplate, anyCase bool
}

// regexp returns an expression that has to cover a whole value, or nil if Go cannot compile it.
func (r *router) regexp(source regexpSource) *regexp.Regexp {
	compiled, tried := r.compiled[source]
	if tried {
		return compiled
	}
	pattern := source.text
	if source.isTemplate {
		pattern = templateRegexp(pattern)
	}
	if source.anyCase {
		pattern = "(?i)" + pattern
	}
	compiled, _ = regexp.Compile("^(?:" + pattern + ")$")
	r.compiled[source] = compiled
	return compiled
}

func matchRegexp(expression *regexp.Regexp, value string) verdict {
	if expression == nil {
		return perhaps
	}
	return verdictOf(expression.MatchString(value))
}

func (r *router) matchHeader(h *HeaderMatch, in *routeRequest) verdict {
	values, known := in.headerValues(h.HeaderName)
	inverted := valueOrZero(h.InvertMatch)
	var matches verdict
	switch {
	case !known:
		return perhaps
	case valueOrZero(h.PresentMatch):
		matches = verdictOf(len(values) > 0)
	case !anyGiven(h.conditions()), len(values) > 1:
		return perhaps
	case len(values) == 1:
		matches = r.matchHeaderValue(h, values[0])
	case inverted:
		// By the API's words an absent header then matches. In Envoy, which runs the rule, it does not.
		return perhaps
	}
	if inverted {
		return surely - matches
	}
	return matches
}

func (r *router) matchHeaderValue(h *HeaderMatch, value string) verdict {
	switch {
	case h.ExactMatch != "":
		return verdictOf(value == h.ExactMatch)
	case h.PrefixMatch != "":
		return verdictOf(strings.HasPrefix(value, h.PrefixMatch))
	case h.SuffixMatch != "":
		return verdictOf(strings.HasSuffix(value, h.SuffixMatch))
	case h.RegexMatch != "":
		return matchRegexp(r.regexp(regexpSource{text: h.RegexMatch}), value)
	default:
		n, err := strconv.ParseInt(value, 10, 64)
		return verdictOf(err == nil && valueOrZero(h.RangeMatch.RangeStart) <= n && n < valueOrZero(h.RangeMatch.RangeEnd))
	}
}

// headerValues does not rely on the keys of the request's header being in canonical form.
func (in *routeRequest) headerValues(name string) (values []string, known bool) {
	for key, some := range in.header {
		if strings.EqualFold(key, name) {
			values = append(values, some...)
		}
	}
	name = strings.ToLower(name)
	switch {
	case name == ":authority" || name == "host":
		return []string{in.host}, true
	case len(values) > 0:
		return values, true
	case name == ":method":
		return []string{in.method}, in.method != ""
	case name == ":scheme":
		return []string{in.scheme}, in.scheme != ""
	default:
		// The load balancer itself supplies these.
		return nil, name != "port" && name != "via" && !strings.HasPrefix(name, ":") && !strings.HasPrefix(name, "x-forwarded-")
	}
}

// matchQuery has to hold whether or not the load balancer decodes the query.
func (r *router) matchQuery(q *QueryParameterMatch, query string) verdict {
	asSent := func(text string) (string, error) { return text, nil }
	return agreed(r.matchQueryAs(q, query, asSent), r.matchQueryAs(q, query, url.QueryUnescape))
}

func (r *router) matchQueryAs(q *QueryParameterMatch, query string, decode func(string) (string, error)) verdict {
	matches, seen := never, false
	for pair := range strings.SplitSeq(query, "&") {
		rawName, rawValue, _ := strings.Cut(pair, "=")
		if name, _ := decode(rawName); name != q.Name {
			continue
		}
		value, err := decode(rawValue)
		this := perhaps
		switch {
		case valueOrZero(q.PresentMatch):
			this = surely
		case err != nil:
		case q.ExactMatch != "":
			this = verdictOf(value == q.ExactMatch)
		case q.RegexMatch != "":
			this = matchRegexp(r.regexp(regexpSource{text: q.RegexMatch}), value)
		}
		if seen {
			this = agreed(matches, this)
		}
		matches, seen = this, true
	}
	if !valueOrZero(q.PresentMatch) && cmp.Or(q.ExactMatch, q.RegexMatch) == "" {
		return perhaps
	}
	return matches
}
