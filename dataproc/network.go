package dataproc

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/model"
)

// NetworkConfig lists where the service gets Private Service Connect endpoints.
type NetworkConfig struct {
	Consumers []Consumer `json:"consumers,omitzero" validate:"required" spec:"unordered"`
}

// Consumer is one subnetwork with an endpoint.
type Consumer struct {
	Subnetwork  string `json:"subnetwork,omitzero" validate:"required" ref:"compute:regions/*/subnetworks"`
	EndpointURI string `json:"endpoint_uri,omitzero" spec:"out"`
}

// dropReportedNetwork removes the network that Google may report beside the consumers.
func dropReportedNetwork(s *MetastoreService) {
	if s.NetworkConfig != nil {
		s.Network = ""
	}
}

func networkRules() []check.Rule {
	return []check.Rule{
		check.On("metastore-one-network", "https://docs.cloud.google.com/dataproc-metastore/docs/networking", "A service is reached by peering or by Private Service Connect, not both.", func(r check.Report, s *MetastoreService) {
			r.Exclusive(check.If("network", s.Network != ""), check.If("network_config", s.NetworkConfig != nil))
		}).AtCreation(),
		check.On("metastore-kerberos-needs-peering", "gcloud: metastore services create", "Kerberos does not work through Private Service Connect.", func(r check.Report, s *MetastoreService) {
			r.Exclusive(check.If("network_config", s.NetworkConfig != nil), check.If("hive_metastore_config.kerberos_config", model.Value(s.HiveMetastoreConfig).KerberosConfig != nil))
		}).Warns(),
	}
}
