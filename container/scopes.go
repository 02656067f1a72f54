package container

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

const scopePrefix = "https://www.googleapis.com/auth/"

// scopeAliases are the short names that gcloud and Terraform take.
var scopeAliases = [...]struct{ alias, scope string }{
	{"bigquery", "bigquery"},
	{"cloud-platform", "cloud-platform"},
	{"cloud-source-repos", "source.full_control"},
	{"cloud-source-repos-ro", "source.read_only"},
	{"compute-ro", "compute.readonly"},
	{"compute-rw", "compute"},
	{"datastore", "datastore"},
	{"logging-write", "logging.write"},
	{"monitoring", "monitoring"},
	{"monitoring-read", "monitoring.read"},
	{"monitoring-write", "monitoring.write"},
	{"pubsub", "pubsub"},
	{"service-control", "servicecontrol"},
	{"service-management", "service.management.readonly"},
	{"sql", "sqlservice"},
	{"sql-admin", "sqlservice.admin"},
	{"storage-full", "devstorage.full_control"},
	{"storage-ro", "devstorage.read_only"},
	{"storage-rw", "devstorage.read_write"},
	{"taskqueue", "taskqueue"},
	{"trace", "trace.append"},
	{"trace-append", "trace.append"},
	{"trace-ro", "trace.readonly"},
	{"useraccounts-ro", "cloud.useraccounts.readonly"},
	{"useraccounts-rw", "cloud.useraccounts"},
	{"userinfo-email", "userinfo.email"},
}

func expandScope(_ ref.ID, scope string) string {
	for _, known := range scopeAliases {
		if known.alias == scope {
			return scopePrefix + known.scope
		}
	}
	return scope
}

func scope(value, _ string) string {
	return check.Must(strings.HasPrefix(expandScope(ref.ID{}, value), "https://"), "must be a scope's URL, or an alias such as cloud-platform or storage-ro")
}

func serviceAccount(value, _ string) string {
	return check.Must(value == "default" || check.IsEmail(value), "must be a service account's email address, or default")
}

// defaultNodeConfig is what Terraform sends for nodes with no config at all. Google's own default
// would leave them unable to pull the project's images.
func defaultNodeConfig() wire.Object {
	var scopes []any
	for _, alias := range []string{"storage-ro", "logging-write", "monitoring", "service-management", "service-control", "trace"} {
		scopes = append(scopes, expandScope(ref.ID{}, alias))
	}
	return wire.Object{"oauthScopes": scopes}
}

// keepAddedScopes returns merged with those live scopes that GKE adds for logging and monitoring.
func keepAddedScopes(live, merged []string) []string {
	for _, added := range []string{scopePrefix + "logging.write", scopePrefix + "monitoring"} {
		if slices.Contains(live, added) && !slices.Contains(merged, added) {
			merged = append(merged, added)
		}
	}
	return merged
}
