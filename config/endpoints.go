package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/gcpspec/gcpspec/internal/suggest"
)

// Service names a Google API as the Terraform provider does in its *_custom_endpoint settings.
// A service without a constant works too: Service("big_query").
type Service string

// The services that have a known default endpoint.
const (
	Compute           Service = "compute"
	Container         Service = "container"
	DataprocMetastore Service = "dataproc_metastore"
	EdgeContainer     Service = "edgecontainer"

	FirebaseAppHosting Service = "firebase_app_hosting"
	Lustre             Service = "lustre"
	OSConfigV2         Service = "os_config_v2"
	StorageControl     Service = "storage_control"
)

func (s Service) key() string { return suggest.Fold(string(s)) }

// home is where Google serves the API. A modelled service is spoken in that one version only.
func (s Service) home() (host, version string, modelled bool) {
	switch s.key() {
	case Compute.key():
		return "compute", "/compute/v1/", true
	case Container.key():
		return "container", "/v1/", true
	case DataprocMetastore.key():
		return "metastore", "/v1/", true
	case EdgeContainer.key():
		return "edgecontainer", "/v1/", true
	case FirebaseAppHosting.key():
		return "firebaseapphosting", "/v1/", false
	case Lustre.key():
		return "lustre", "/v1/", false
	case OSConfigV2.key():
		return "osconfig", "/v2/", false
	case StorageControl.key():
		return "storage", "/v2/", false
	}
	return "", "", false
}

var versionSuffix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(v\d\w*|beta|alpha)/$`)
})

// placeholder is what the provider fills in for a regional service, such as {{location}}.
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{\w+\}\}`) })

// WithEndpoint sends a service's calls to another URL, written as for Terraform:
// "https://proxy.example.com/gke/v1/". A path prefix is kept, and the version may be left out.
func WithEndpoint(service Service, endpoint string) Option {
	return option(func(c *Config) error {
		if err := c.setEndpoint(service, endpoint); err != nil {
			return fmt.Errorf("%s_custom_endpoint: %w", service, err)
		}
		return nil
	})
}

func (c *Config) setEndpoint(service Service, endpoint string) error {
	if service.key() == "" {
		return errors.New("names no service")
	}
	plain := placeholder().ReplaceAllString(endpoint, "x")
	u, err := url.Parse(plain)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" || u.User != nil || strings.ContainsAny(endpoint, "?#") {
		// The value stays out of the message because it may hold a password.
		return errors.New("must be an http or https URL with no user, query or fragment")
	}
	path := strings.TrimRight(u.EscapedPath(), "/") + "/"
	_, version, modelled := service.home()
	switch {
	case plain != endpoint && modelled:
		return fmt.Errorf("cannot have a placeholder, got %q", endpoint)
	case plain != endpoint:
		// An endpoint meant for Terraform must not stop a program that never calls the service.
		c.endpoints[service.key()] = strings.TrimRight(endpoint, "/") + "/"
		return nil
	case version != "" && !versionSuffix().MatchString(path):
		if service.key() == Compute.key() {
			// Its version has two segments, and the first may be there already.
			path = strings.TrimSuffix(strings.TrimSuffix(path, "/"), "/compute") + "/"
		}
		path += version[1:]
	case modelled && !strings.HasSuffix(path, version):
		return fmt.Errorf("must end in %s, the version that this library speaks; got %q", version, endpoint)
	}
	c.endpoints[service.key()] = u.Scheme + "://" + u.Host + path
	return nil
}

// Endpoint returns the URL of a service, with its version and a final slash. For a service without
// a constant in this package it is the custom endpoint as given, or "" if there is none.
func (c *Config) Endpoint(service Service) string {
	if custom, ok := c.endpoints[service.key()]; ok {
		return custom
	}
	host, version, _ := service.home()
	if host == "" {
		return ""
	}
	return "https://" + host + "." + cmp.Or(c.universeDomain, "googleapis.com") + version
}

// clientEndpoint drops the version, which Google's generated clients append themselves.
func clientEndpoint(service Service, endpoint string) string {
	if _, version, modelled := service.home(); modelled {
		return strings.TrimSuffix(endpoint, version)
	}
	return strings.TrimSuffix(versionSuffix().ReplaceAllString(endpoint, ""), "/")
}
