package spectest

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/gcpspec/gcpspec/config"
)

var httpsProxy = &kind{
	service:    config.Compute,
	collection: "targetHttpsProxies",
	outputs:    computeOutputs,
	fill:       fillProxy,
	seal:       func(_ string, doc object) { doc["fingerprint"] = digest(doc, "fingerprint") },
}

// projectPath is where two of the global setters are, without "/global".
const projectPath = "projects/{project}"

var proxySetters = []struct {
	verb, field string
	required    bool // if not, leaving the field out clears it
	scopes      []string
}{
	{"setUrlMap", "urlMap", true, []string{projectPath, regionalPath}},
	{"setSslCertificates", "sslCertificates", true, []string{projectPath, regionalPath}},
	{"setQuicOverride", "quicOverride", false, []string{globalPath}},
	{"setSslPolicy", "sslPolicy", false, []string{globalPath}},
	{"setCertificateMap", "certificateMap", false, []string{globalPath}},
}

func (s *Server) proxyRoutes(add router) {
	for _, setter := range proxySetters {
		for _, scope := range setter.scopes {
			add(http.MethodPost, scope+"/targetHttpsProxies/{id}/"+setter.verb, s.write(func(c *call) (*operation, error) {
				c.name = strings.TrimSuffix(c.name, "/"+setter.verb)
				if scope == projectPath {
					c.name = firstSegments(c.name, 2) + "/global/targetHttpsProxies/" + c.PathValue("id")
				}
				r, err := s.writable(c)
				if err != nil {
					return nil, err
				}
				body, err := canonicalCompute(c.body)
				if err == nil && setter.required {
					err = needs(body, setter.field)
				}
				if err != nil {
					return nil, err
				}
				return s.update(c, r, setter.verb, func(doc object) error {
					set(doc, setter.field, body[setter.field])
					return nil
				})
			}))
		}
	}
}

func fillProxy(name string, doc object) (err error) {
	for _, field := range []string{"urlMap", "sslPolicy", "certificateMap", "serverTlsPolicy"} {
		switch ref := text(doc, field); {
		case ref == "":
			delete(doc, field)
		case field != "serverTlsPolicy": // its form on read is not known
			if doc[field], err = proxyReference(name, ref); err != nil {
				return fmt.Errorf("%s: %w", field, err)
			}
		}
	}
	certificates := items[string](doc, "sslCertificates")
	for i, ref := range certificates {
		if certificates[i], err = proxyReference(name, ref); err != nil {
			return fmt.Errorf("sslCertificates: %w", err)
		}
	}
	doc["sslCertificates"] = listOf(certificates)
	fillIn(doc, object{"tlsEarlyData": "DISABLED"})
	fillCompute(name, doc, "targetHttpsProxy")
	return needs(doc, "urlMap")
}

// proxyReference returns a reference in the form that Compute reads it back.
func proxyReference(owner, ref string) (string, error) {
	if strings.HasPrefix(ref, "global/") || strings.HasPrefix(ref, "regions/") {
		ref = firstSegments(owner, 2) + "/" + ref
	}
	start := strings.Index(ref, "projects/")
	switch {
	case start < 0:
		return "", fmt.Errorf("%q is not a path or URL", ref)
	case segment(ref[start:], 2) == "locations":
		return "//certificatemanager.googleapis.com/" + ref[start:], nil
	default:
		return computeURL + ref[start:], nil
	}
}
