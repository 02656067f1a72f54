package dataproc

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// NetworkConfig says how the service is joined to its clients' networks.
type NetworkConfig struct {
	// Consumers get Private Service Connect endpoints, in place of a peering.
	Consumers []Consumer `json:"consumers,omitzero" spec:"immutable,unordered"`
	// CustomRoutesEnabled exchanges custom routes over the peering. Only the beta API has it.
	CustomRoutesEnabled *bool `json:"custom_routes_enabled,omitzero" spec:"beta"`
}

// Consumer is one subnetwork with an endpoint.
type Consumer struct {
	Subnetwork  string `json:"subnetwork,omitzero" validate:"required" ref:"compute:regions/*/subnetworks"`
	EndpointURI string `json:"endpoint_uri,omitzero" spec:"out"`
}

func (s *MetastoreService) hasConsumers() bool {
	return len(model.Value(s.NetworkConfig).Consumers) > 0
}

// dropReportedNetwork removes the network that Google may report beside the consumers.
func dropReportedNetwork(s *MetastoreService) {
	if s.hasConsumers() {
		s.Network = ""
	}
}

func networkRules() []check.Rule {
	return []check.Rule{
		check.On("metastore-one-network", "https://docs.cloud.google.com/dataproc-metastore/docs/networking", "A service is reached by peering or by Private Service Connect, not both.", func(r check.Report, s *MetastoreService) {
			r.Exclusive(check.If("network", s.Network != ""), check.If("network_config", s.hasConsumers()))
		}).AtCreation(),
		check.On("metastore-needs-consumer", "gcpspec", "A network config has a consumer or sets custom routes, so that no service is peered by mistake.", func(r check.Report, n *NetworkConfig) {
			if len(n.Consumers) == 0 && n.CustomRoutesEnabled == nil {
				r.Missing("consumers", "needs at least one subnetwork, or the service is peered with a network instead").Reads("custom_routes_enabled")
			}
		}).AtCreation(),
		check.On("metastore-kerberos-needs-peering", "gcloud: metastore services create", "Kerberos goes with peering, not Private Service Connect. Google's guide allows it over gRPC.", func(r check.Report, s *MetastoreService) {
			r.Exclusive(check.If("network_config", s.hasConsumers()), check.If("hive_metastore_config.kerberos_config", model.Value(s.HiveMetastoreConfig).KerberosConfig != nil))
		}).Warns(),
	}
}
