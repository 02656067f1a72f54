package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcpspec/gcpspec/internal/suggest"
)

// FromMap returns the Config for a map of provider settings; see [WithSettings]. It ignores the
// environment. To fall back on it as the provider does, use FromEnv(WithSettings(settings)).
func FromMap(settings map[string]string, opts ...Option) (*Config, error) {
	return New(append([]Option{WithSettings(settings)}, opts...)...)
}

// WithSettings applies provider settings in Terraform's spelling ("lustre_custom_endpoint") or
// Pulumi's ("gcp:lustreCustomEndpoint"). Lists and maps are JSON text. Empty values and keys of
// another Pulumi namespace are skipped; any other unknown key is an error.
func WithSettings(settings map[string]string) Option {
	return option(func(c *Config) error {
		table := c.settingTable()
		var problems []error
		seen := map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(settings)) {
			name, ours := settingName(key)
			value := strings.TrimSpace(settings[key])
			if value == "" || !ours {
				continue
			}
			if other, twice := seen[suggest.Fold(name)]; twice {
				problems = append(problems, fmt.Errorf("%q and %q are the same setting; give it once", other, key))
			} else if err := c.applySetting(table, name, value); err != nil {
				problems = append(problems, fmt.Errorf("%q: %w", key, err))
			}
			seen[suggest.Fold(name)] = key
		}
		return errors.Join(problems...)
	})
}

// settingName drops a key's Pulumi namespace, which older stack files write as "gcp:config:".
func settingName(key string) (name string, ours bool) {
	namespace, name, found := strings.Cut(key, ":")
	if !found {
		return key, true
	}
	return strings.TrimPrefix(name, "config:"), namespace == "gcp"
}

type parser func(value string) error

func (c *Config) applySetting(table map[string]parser, name, value string) error {
	folded := suggest.Fold(name)
	if service, ok := strings.CutSuffix(folded, "customendpoint"); ok && service != "" {
		return c.setEndpoint(Service(service), value)
	}
	for known, parse := range table {
		if suggest.Fold(known) == folded {
			return parse(value)
		}
	}
	return fmt.Errorf("unknown setting%s", suggest.Hint(name, slices.Sorted(maps.Keys(table))))
}

func (c *Config) settingTable() map[string]parser {
	secret := func(value string) (Secret, error) { return NewSecret(value), nil }
	text := func(value string) (string, error) { return value, nil }
	// These steer the provider's own bookkeeping and say nothing about a resource or a call.
	bookkeeping := func(string) error { return nil }
	return map[string]parser{
		"project":                               into(&c.project, text),
		"region":                                into(&c.region, text),
		"zone":                                  into(&c.zone, text),
		"deletion_policy":                       into(&c.deletionPolicy, text),
		"credentials":                           into(&c.credentials, secret),
		"access_token":                          into(&c.accessToken, secret),
		"impersonate_service_account":           into(&c.impersonate, text),
		"impersonate_service_account_delegates": fromJSON(&c.delegates, `["a", "b"]`),
		"scopes":                                fromJSON(&c.scopes, `["a", "b"]`),
		"default_labels":                        fromJSON(&c.defaultLabels, `{"team": "web"}`),
		"billing_project":                       into(&c.billingProject, text),
		"request_reason":                        into(&c.requestReason, text),
		"request_timeout":                       into(&c.requestTimeout, time.ParseDuration),
		"poll_interval":                         into(&c.pollInterval, time.ParseDuration),
		"universe_domain":                       into(&c.universeDomain, text),
		"user_project_override": into(&c.userProjectOverride, func(value string) (*bool, error) {
			on, err := strconv.ParseBool(value)
			return &on, err
		}),
		"external_credentials": func(string) error {
			return errors.New("not supported; give an external_account file as credentials")
		},
		"prefer_regional_endpoints": func(value string) error {
			if on, err := strconv.ParseBool(value); err != nil || on {
				return errors.New("not supported; give the regional URL as a custom endpoint")
			}
			return nil
		},

		"add_pulumi_attribution_label":                  bookkeeping,
		"add_terraform_attribution_label":               bookkeeping,
		"batching":                                      bookkeeping,
		"disable_global_project_warning":                bookkeeping,
		"disable_google_partner_name":                   bookkeeping,
		"google_partner_name":                           bookkeeping,
		"prefer_global_endpoints":                       bookkeeping,
		"pulumi_attribution_label_addition_strategy":    bookkeeping,
		"skip_region_validation":                        bookkeeping,
		"terraform_attribution_label_addition_strategy": bookkeeping,
	}
}

func into[T any](setting *T, parse func(string) (T, error)) parser {
	return func(value string) (err error) {
		*setting, err = parse(value)
		return err
	}
}

func fromJSON[T any](setting *T, example string) parser {
	return func(value string) error {
		if value == "null" || json.Unmarshal([]byte(value), setting) != nil {
			return fmt.Errorf("must be JSON such as %s, got %q", example, value)
		}
		return nil
	}
}
