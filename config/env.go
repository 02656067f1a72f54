package config

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// FromEnv is like [New], but takes each setting that opts leave out from the environment
// variables that the Terraform provider reads, in the provider's order.
func FromEnv(opts ...Option) (*Config, error) {
	c, err := build(opts)
	if err != nil {
		return nil, err
	}
	if err := c.fillFromEnv(); err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	return c.checked()
}

func (c *Config) fillFromEnv() error {
	fill(&c.project, "GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT")
	fill(&c.region, "GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION")
	fill(&c.zone, "GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE")
	fill(&c.billingProject, "GOOGLE_BILLING_PROJECT")
	fill(&c.requestReason, "CLOUDSDK_CORE_REQUEST_REASON")
	// Google's transport reads this one itself, so the endpoints have to agree with it.
	fill(&c.universeDomain, "GOOGLE_CLOUD_UNIVERSE_DOMAIN")
	if !c.anonymous {
		fill(&c.impersonate, "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT")
	}
	if c.credentialSources() == 0 {
		c.accessToken = NewSecret(firstEnv("GOOGLE_OAUTH_ACCESS_TOKEN"))
	}
	if c.credentialSources() == 0 {
		c.credentials = NewSecret(firstEnv("GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON"))
	}
	if text := firstEnv("USER_PROJECT_OVERRIDE"); text != "" && c.userProjectOverride == nil {
		on, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("USER_PROJECT_OVERRIDE must be true or false, got %q", text)
		}
		c.userProjectOverride = &on
	}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		rest, google := strings.CutPrefix(name, "GOOGLE_")
		rest, endpoint := strings.CutSuffix(rest, "_CUSTOM_ENDPOINT")
		if !google || !endpoint {
			continue
		}
		service := Service(strings.ToLower(rest))
		if value := firstEnv(name); value != "" && c.endpoints[service.key()] == "" {
			if err := c.setEndpoint(service, value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

func fill(setting *string, names ...string) {
	if *setting == "" {
		*setting = firstEnv(names...)
	}
}

// firstEnv trims its result, since an env file saved with CRLF leaves a carriage return on every value.
func firstEnv(names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			return value
		}
	}
	return ""
}
