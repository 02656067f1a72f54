package compute

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gcpspec/gcpspec/internal/check"
)

var (
	// templateOperator finds a variable, with its name and pattern, or a bare wildcard.
	templateOperator = lazyRegexp(`\{([^{}=]*)(?:=([^{}]*))?\}|\*\*?`)
	// rewriteVariable finds a variable in a template rewrite.
	rewriteVariable = lazyRegexp(`\{[^{}]*\}`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func pathTemplate(value, _ string) string {
	const mostOperators = 5
	operators := templateOperator().FindAllStringSubmatch(value, mostOperators+1)
	if len(operators) > mostOperators {
		return fmt.Sprintf("can have at most %d variables and wildcards", mostOperators)
	}
	if strings.ContainsAny(templateOperator().ReplaceAllString(value, ""), "{}") {
		return "must close each { with a }, and cannot nest them"
	}
	var names []string
	for i, operator := range operators {
		name, isVariable := operator[1], operator[0][0] == '{'
		switch {
		case strings.Contains(operator[0], "**") && i < len(operators)-1:
			return "can have no variable or wildcard after **"
		case !isVariable:
		case !check.Only(name, check.Alphanumeric, "_") || !check.Only(name[:1], check.Letters, ""):
			return "must name each variable with a letter, and then letters, digits and _"
		case slices.Contains(names, name):
			return "must not name two variables alike"
		}
		names = append(names, name)
	}
	return pathPrefix(value, "")
}

// templateRegexp returns the regular expression for a template, with a named group for each variable.
func templateRegexp(template string) string {
	wildcards := func(text string) string {
		return strings.NewReplacer(`\*\*`, `.*`, `\*`, `[^/]+`).Replace(regexp.QuoteMeta(text))
	}
	var pattern strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		pattern.WriteString(wildcards(before))
		if !found {
			return pattern.String()
		}
		variable, after, _ := strings.Cut(rest, "}")
		name, segments, _ := strings.Cut(variable, "=")
		pattern.WriteString("(?P<" + name + ">" + wildcards(cmp.Or(segments, "*")) + ")")
		template = after
	}
}

func templateDefines(template, variable string) bool {
	return strings.Contains(template, variable) || strings.Contains(template, strings.TrimSuffix(variable, "}")+"=")
}

func checkTemplateRewrites(r check.Report, t *routeTable) {
	for d := range t.destinations() {
		rewrite := d.action.rewrite().PathTemplateRewrite
		// Terraform offers the rewrite on a matcher's default too, and the API does not say what it does there.
		if rewrite == "" || d.level == matcherDefault {
			continue
		}
		var matches []RouteMatch
		if d.level == inRouteRule {
			matches = t.matchers[d.matcher].RouteRules[d.rule].MatchRules
		}
		if fault := templateRewriteFault(rewrite, matches); fault != "" {
			r.Conflict(d.field("route_action.url_rewrite.path_template_rewrite"), "%s", fault).ReadsAllOf(d.field("match_rules"))
		}
	}
}

func templateRewriteFault(rewrite string, matches []RouteMatch) string {
	if !slices.ContainsFunc(matches, func(m RouteMatch) bool { return m.PathTemplateMatch != "" }) {
		return "needs a route rule with a path_template_match"
	}
	for _, variable := range rewriteVariable().FindAllString(rewrite, -1) {
		if !slices.ContainsFunc(matches, func(m RouteMatch) bool { return templateDefines(m.PathTemplateMatch, variable) }) {
			return "uses " + check.Quote(variable) + ", which no path_template_match of the rule names"
		}
	}
	return ""
}
