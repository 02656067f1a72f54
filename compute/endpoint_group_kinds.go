package compute

import (
	"cmp"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/ref"
)

var endpointGroupKind = define("region_network_endpoint_group", "RegionNetworkEndpointGroup", func() row[RegionNetworkEndpointGroup] {
	return row[RegionNetworkEndpointGroup]{
		collection:  regional("networkEndpointGroups", api.NewRegionNetworkEndpointGroupsRESTClient, api.NewNetworkEndpointGroupsRESTClient),
		rules:       endpointGroupRules(),
		unsupported: map[string]string{"RegionNetworkEndpointGroup.serverless_deployment": kind.BetaOnly},
	}
})

func (g *RegionNetworkEndpointGroup) endpointType() NetworkEndpointType {
	return cmp.Or(g.NetworkEndpointType, NetworkEndpointTypeServerless)
}

func (g *RegionNetworkEndpointGroup) apps() []check.Given {
	return []check.Given{check.If("cloud_run", g.CloudRun != nil), check.If("cloud_function", g.CloudFunction != nil), check.If("app_engine", g.AppEngine != nil)}
}

func endpointGroupRules() []check.Rule {
	type group = RegionNetworkEndpointGroup
	const maskSummary = "A Cloud Run or function endpoint has a name or a URL mask."
	return []check.Rule{
		check.On("endpoint-group-fields-fit-type", "API: NetworkEndpointGroup", "A group has only the fields of its type, and a serverless one no network.", checkEndpointFields),
		check.On("endpoint-group-target", "API: NetworkEndpointGroup", "A serverless group has one app, a Private Service Connect group its target, and an internet group its network.", checkEndpointTarget),
		check.On("endpoint-group-name-or-mask", "Terraform provider: region_network_endpoint_group", maskSummary, func(r check.Report, e *CloudRunEndpoint) {
			if e.Service == "" && e.URLMask == "" {
				r.Missing("service", "is required, unless url_mask is set").Reads("url_mask")
			}
		}),
		check.On("endpoint-group-name-or-mask", "Terraform provider: region_network_endpoint_group", maskSummary, func(r check.Report, e *CloudFunctionEndpoint) {
			if e.Function == "" && e.URLMask == "" {
				r.Missing("function", "is required, unless url_mask is set").Reads("url_mask")
			}
		}),
		check.On("endpoint-group-same-region", "Terraform provider: region_network_endpoint_group", "A group's subnetwork is in its region.", func(r check.Report, g *group) {
			if region := ref.Parse(g.Subnetwork).Location; g.Region != "" && region != "" && region != g.Region {
				r.Conflict("subnetwork", "must be in the group's region %s, got %s", g.Region, check.Quote(region)).Reads("region")
			}
		}),
	}
}

func checkEndpointFields(r check.Report, g *RegionNetworkEndpointGroup) {
	var unfit []check.Given
	if g.endpointType() == NetworkEndpointTypeServerless {
		unfit = append(unfit, check.If("network", g.Network != ""))
	} else {
		unfit = g.apps()
	}
	if g.endpointType() != NetworkEndpointTypePrivateServiceConnect {
		hasPort := g.PSCData != nil && isNonZero(g.PSCData.ProducerPort)
		unfit = append(unfit, check.If("psc_target_service", g.PSCTargetService != ""), check.If("psc_data", hasPort))
	}
	for _, given := range unfit {
		if given.Is {
			clash(r, g.NetworkEndpointType == "")(given.Field, "cannot be set when network_endpoint_type is %s", g.endpointType()).Reads("network_endpoint_type")
		}
	}
}

func checkEndpointTarget(r check.Report, g *RegionNetworkEndpointGroup) {
	switch g.endpointType() {
	case NetworkEndpointTypeServerless:
		r.Exclusive(g.apps()...)
		if g.CloudRun == nil && g.CloudFunction == nil && g.AppEngine == nil {
			r.Missing("cloud_run", "is required in a serverless group, unless cloud_function or app_engine is set").
				Reads("network_endpoint_type", "cloud_function", "app_engine", "psc_target_service", "serverless_deployment")
		}
	case NetworkEndpointTypePrivateServiceConnect:
		if g.PSCTargetService == "" {
			r.Missing("psc_target_service", "is required in a Private Service Connect group").Reads("network_endpoint_type")
		}
	case NetworkEndpointTypeInternetIPPort, NetworkEndpointTypeInternetFQDNPort:
		if g.Network == "" {
			r.Missing("network", "is required in a regional internet group").Reads("network_endpoint_type")
		}
	default:
	}
}
