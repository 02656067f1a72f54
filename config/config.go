// Package config holds the settings that a client shares between resources: the default
// project, region and labels, credentials, and custom endpoints.
//
// A [Config] comes from options ([New]), from the Terraform provider's environment variables
// ([FromEnv]) or from provider settings ([FromMap]). Building one reads no file and opens no
// connection.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"
	"unicode"

	"cloud.google.com/go/auth"
)

// Config is an immutable set of settings, safe for concurrent use. Printing one shows no secret.
type Config struct {
	project, region, zone string
	defaultLabels         map[string]string
	deletionPolicy        string

	credentials, accessToken Secret
	authCredentials          func() *auth.Credentials // fmt would follow a pointer and print the token
	anonymous                bool
	impersonate              string
	delegates, scopes        []string

	billingProject      string
	userProjectOverride *bool
	requestReason       string
	requestTimeout      time.Duration
	pollInterval        time.Duration
	universeDomain      string

	// endpoints is keyed by the folded service name, which is all that Pulumi's spelling keeps.
	endpoints map[string]string
}

// New returns the settings that opts describe. It ignores the environment.
func New(opts ...Option) (*Config, error) {
	c, err := build(opts)
	if err != nil {
		return nil, err
	}
	return c.checked()
}

func build(opts []Option) (*Config, error) {
	c := &Config{defaultLabels: map[string]string{}, endpoints: map[string]string{}}
	for _, opt := range opts {
		if opt == nil {
			return nil, errors.New("config: an option is nil")
		}
		if err := opt.apply(c); err != nil {
			return nil, fmt.Errorf("config: %w", err)
		}
	}
	return c, nil
}

func (c *Config) checked() (*Config, error) {
	var problems []error
	if c.credentialSources() > 1 {
		problems = append(problems, errors.New("give only one of credentials, an access token and WithoutAuthentication"))
	}
	if c.anonymous && c.impersonate != "" {
		problems = append(problems, errors.New("impersonation needs credentials, but authentication is off"))
	}
	if strings.ContainsFunc(c.requestReason+c.billingProject+c.accessToken.Reveal(), unicode.IsControl) {
		problems = append(problems, errors.New("request_reason, billing_project and access_token go in headers and cannot hold control characters"))
	}
	if strings.ContainsAny(c.universeDomain, "/:@?# ") {
		problems = append(problems, fmt.Errorf("universe_domain must be a bare domain such as googleapis.com, got %q", c.universeDomain))
	}
	if c.requestTimeout < 0 || c.pollInterval < 0 {
		problems = append(problems, errors.New("request_timeout and poll_interval cannot be negative"))
	}
	switch c.deletionPolicy {
	case "", "DELETE", "PREVENT", "ABANDON":
	default:
		problems = append(problems, fmt.Errorf("deletion_policy must be one of DELETE, PREVENT, ABANDON; got %q", c.deletionPolicy))
	}
	if err := errors.Join(problems...); err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	return c, nil
}

// Project is the project of resources that name none.
func (c *Config) Project() string { return c.project }

// Region is the region of resources that name none. If only a zone was given, it is that zone's region.
func (c *Config) Region() string {
	if i := strings.LastIndexByte(c.zone, '-'); c.region == "" && i > 0 {
		return c.zone[:i]
	}
	return c.region
}

// Zone is the configured zone.
func (c *Config) Zone() string { return c.zone }

// Location is the location of GKE resources that name none: the region if one was given, else the zone.
func (c *Config) Location() string { return cmp.Or(c.region, c.zone) }

// DefaultLabels returns a copy of the labels that every labelled resource gets.
func (c *Config) DefaultLabels() map[string]string { return maps.Clone(c.defaultLabels) }

// DeletionPolicy is the deletion policy of resources that state none, or "".
func (c *Config) DeletionPolicy() string { return c.deletionPolicy }

// RequestTimeout limits one HTTP request. The default is two minutes.
func (c *Config) RequestTimeout() time.Duration { return cmp.Or(c.requestTimeout, 2*time.Minute) }

// PollInterval is the longest pause between two polls or retries. The default is ten seconds.
func (c *Config) PollInterval() time.Duration { return cmp.Or(c.pollInterval, 10*time.Second) }

// QuotaProject is the project to bill for calls about a resource in the given project.
// It is "" when the choice is left to the credentials.
func (c *Config) QuotaProject(resourceProject string) string {
	if c.userProjectOverride == nil || !*c.userProjectOverride {
		return ""
	}
	return cmp.Or(c.billingProject, resourceProject)
}
