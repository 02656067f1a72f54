package config

import (
	"errors"
	"maps"
	"slices"
	"time"

	"cloud.google.com/go/auth"
)

// Option is one setting. Of two options for the same setting, the last one wins.
type Option interface{ apply(*Config) error }

type option func(*Config) error

func (o option) apply(c *Config) error { return o(c) }

func set(change func(*Config)) Option {
	return option(func(c *Config) error {
		change(c)
		return nil
	})
}

// WithProject sets the project of resources that name none.
func WithProject(project string) Option { return set(func(c *Config) { c.project = project }) }

// WithRegion sets the region of resources that name none.
func WithRegion(region string) Option { return set(func(c *Config) { c.region = region }) }

// WithZone sets the zone that stands in when no region is given.
func WithZone(zone string) Option { return set(func(c *Config) { c.zone = zone }) }

// WithDefaultLabels adds labels to every resource that has labels. A resource's own value wins for a key.
func WithDefaultLabels(labels map[string]string) Option {
	return set(func(c *Config) { maps.Copy(c.defaultLabels, labels) })
}

// WithDeletionPolicy sets DELETE, PREVENT or ABANDON for resources that state no policy.
// It takes a string or a gcpspec.DeletionPolicy.
func WithDeletionPolicy[P ~string](policy P) Option {
	return set(func(c *Config) { c.deletionPolicy = string(policy) })
}

// WithCredentials authenticates with a credentials file, given as its path or as its JSON text.
// The file can name programs to run and URLs to call, so take it only from a source you trust.
func WithCredentials(pathOrJSON string) Option {
	return set(func(c *Config) { c.credentials = NewSecret(pathOrJSON) })
}

// WithAccessToken authenticates with an OAuth 2.0 token, which is never refreshed.
func WithAccessToken(token string) Option {
	return set(func(c *Config) { c.accessToken = NewSecret(token) })
}

// WithAuthCredentials authenticates with credentials that the program already holds.
func WithAuthCredentials(credentials *auth.Credentials) Option {
	return option(func(c *Config) error {
		if credentials == nil {
			return errors.New("the credentials are nil")
		}
		// Each client gets a copy, because Google's transport writes to the one that it is given.
		c.authCredentials = func() *auth.Credentials { return new(*credentials) }
		return nil
	})
}

// WithoutAuthentication sends no credentials and looks for none. It is for fakes and emulators.
func WithoutAuthentication() Option { return set(func(c *Config) { c.anonymous = true }) }

// WithImpersonation acts as a service account, reached through the delegates in order.
func WithImpersonation(serviceAccount string, delegates ...string) Option {
	return set(func(c *Config) { c.impersonate, c.delegates = serviceAccount, slices.Clone(delegates) })
}

// WithScopes replaces the default OAuth scopes, cloud-platform and userinfo.email.
func WithScopes(scopes ...string) Option {
	return set(func(c *Config) { c.scopes = slices.Clone(scopes) })
}

// WithBillingProject charges quota to the given project. Unless that is "", it turns the user project override on.
func WithBillingProject(project string) Option {
	return set(func(c *Config) {
		c.billingProject = project
		if project != "" {
			c.userProjectOverride = new(true)
		}
	})
}

// WithUserProjectOverride charges quota to the billing project or, without one, to each resource's project.
func WithUserProjectOverride(on bool) Option {
	return set(func(c *Config) { c.userProjectOverride = &on })
}

// WithRequestReason sets the justification that Google records in audit logs.
func WithRequestReason(reason string) Option {
	return set(func(c *Config) { c.requestReason = reason })
}

// WithRequestTimeout limits each HTTP request. A resource's Timeouts limit a whole verb.
func WithRequestTimeout(timeout time.Duration) Option {
	return set(func(c *Config) { c.requestTimeout = timeout })
}

// WithPollInterval sets the longest pause between two polls or retries. The first is a hundredth of it.
func WithPollInterval(interval time.Duration) Option {
	return set(func(c *Config) { c.pollInterval = interval })
}

// WithUniverseDomain replaces googleapis.com in every endpoint that is not a custom one.
func WithUniverseDomain(domain string) Option {
	return set(func(c *Config) { c.universeDomain = domain })
}
