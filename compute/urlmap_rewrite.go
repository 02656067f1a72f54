package compute

import (
	"cmp"
	"strings"
)

// routeURL is a URL as it is sent, since a load balancer decodes nothing.
type routeURL struct{ scheme, host, path, query string }

func (u routeURL) String() string {
	text := u.host + u.path
	if u.scheme != "" {
		text = u.scheme + "://" + text
	}
	if u.query != "" {
		text += "?" + u.query
	}
	return text
}

// output returns the URL after the route's redirect or rewrite, if Google's documents settle it.
func (r route) output(u routeURL) (out routeURL, known bool) {
	if r.redirect != nil {
		return r.redirected(u)
	}
	rewrite := r.action.rewrite()
	u.host, known = cmp.Or(rewrite.HostRewrite, u.host), true
	switch {
	case rewrite.PathPrefixRewrite != "":
		u.path, known = r.replacePrefix(u.path, rewrite.PathPrefixRewrite)
	case rewrite.PathTemplateRewrite != "":
		u.path, known = r.fillTemplate(u.path, rewrite.PathTemplateRewrite)
	}
	return u, known && isPlainPath(u.path)
}

func (r route) redirected(u routeURL) (out routeURL, known bool) {
	u.host, known = cmp.Or(r.redirect.HostRedirect, u.host), true
	u.path = cmp.Or(r.redirect.PathRedirect, u.path)
	if r.redirect.PrefixRedirect != "" {
		u.path, known = r.replacePrefix(u.path, r.redirect.PrefixRedirect)
	}
	if valueOrZero(r.redirect.StripQuery) {
		u.query = ""
	}
	if valueOrZero(r.redirect.HTTPSRedirect) {
		// Nothing says what becomes of the port on which HTTP was spoken.
		_, port := splitHostPort(u.host)
		u.scheme, known = "https", known && (port == "" || r.redirect.HostRedirect != "")
	}
	return u, known && isPlainPath(u.path)
}

func isPlainPath(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.ContainsAny(path, "?#")
}

func (m pathMatch) replacePrefix(path, prefix string) (replaced string, known bool) {
	// Whether the slash of "/*" is replaced too is not stated, and matters unless the prefix restores it.
	return prefix + path[m.length:], m.length > 0 && (!m.bySlashStar || strings.HasSuffix(prefix, "/"))
}

func (m pathMatch) fillTemplate(path, rewrite string) (filled string, known bool) {
	if m.template == nil {
		return "", false
	}
	values := m.template.FindStringSubmatch(path)
	// Google's own example loses a slash that ends the rewrite after a variable.
	known = !strings.HasSuffix(rewrite, "}/")
	filled = rewriteVariable().ReplaceAllStringFunc(rewrite, func(variable string) string {
		at := m.template.SubexpIndex(strings.Trim(variable, "{}"))
		known = known && at > 0
		return values[max(at, 0)]
	})
	return filled, known
}
