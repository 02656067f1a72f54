# See gke-cluster.yaml for the form.
kind: compute.Subnetwork
rules:
  tags:
    - [ip_cidr_range, {}, {ip_cidr_range: 10.0.0.0/30}, {ip_cidr_range: 10.0.0.0/29}]
    - [ip_cidr_range, {}, {ip_cidr_range: 10.0.1.0/20}, {ip_cidr_range: 240.0.0.0/4}]
    - [&second 'secondary_ip_ranges[0].ip_cidr_range', {}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: 10.1.0.0/30}]}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: 10.1.0.0/29}]}]
    - [*second, {}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: 10.1.0.1/16}]}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: 10.1.0.0/16}]}]
    - [*second, {}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: "fd20::/96"}]}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: "fd20::/64"}]}]
    - [*second, {}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: /20}]}, {secondary_ip_ranges: [{range_name: a, ip_version: IPV6}]}]
    - [log_config.flow_sampling, {}, {log_config: {flow_sampling: 1.5}}, {log_config: {flow_sampling: 1}}]
  subnetwork-needs-range:
    - [ip_cidr_range, {ip_cidr_range: ""}, {}, {reserved_internal_range: &reserved networkconnectivity.googleapis.com/projects/p/locations/global/internalRanges/r}]
    - [ip_cidr_range, {ip_cidr_range: "", ipv6_access_type: EXTERNAL}, {stack_type: IPV4_IPV6}, {stack_type: IPV6_ONLY}]
  subnetwork-secondary-needs-range: [[*second, {}, {secondary_ip_ranges: [{range_name: a}]}, {secondary_ip_ranges: [{range_name: a, reserved_internal_range: *reserved}]}]]
  subnetwork-ranges-disjoint:
    - [*second, {}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: 10.0.15.0/24}]}, {secondary_ip_ranges: [{range_name: a, ip_cidr_range: 10.0.16.0/24}]}]
    - ['secondary_ip_ranges[1].ip_cidr_range', {}, {secondary_ip_ranges: [&pods {range_name: a, ip_cidr_range: 10.4.0.0/14}, {range_name: b, ip_cidr_range: 10.7.0.0/20}]}, {secondary_ip_ranges: [*pods, {range_name: b, ip_cidr_range: 10.8.0.0/20}]}]
  subnetwork-custom-metadata: [[log_config.metadata, {log_config: {metadata_fields: [src_vpc]}}, {}, {log_config: {metadata: CUSTOM_METADATA, metadata_fields: [src_vpc]}}]]
  subnetwork-proxy-only-logs: [[log_config, {log_config: {}}, {purpose: REGIONAL_MANAGED_PROXY, role: ACTIVE}, {purpose: PRIVATE}]]
  subnetwork-role:
    - [role, {role: ACTIVE}, {}, {purpose: GLOBAL_MANAGED_PROXY}]
    - [role, {purpose: GLOBAL_MANAGED_PROXY}, {}, {role: BACKUP}]
  subnetwork-proxy-only-role: [[role, {purpose: REGIONAL_MANAGED_PROXY}, {}, {role: BACKUP}]]
  subnetwork-proxy-only-access: [[private_ip_google_access, {purpose: GLOBAL_MANAGED_PROXY, role: ACTIVE}, {private_ip_google_access: true}, {private_ip_google_access: false}]]
  subnetwork-proxy-only-size: [[ip_cidr_range, {purpose: REGIONAL_MANAGED_PROXY, role: ACTIVE}, {ip_cidr_range: 10.0.0.0/27}, {ip_cidr_range: 10.0.0.0/26}]]
  subnetwork-ipv6-access:
    - [ipv6_access_type, {stack_type: IPV4_IPV6}, {}, {ipv6_access_type: INTERNAL}]
    - [ipv6_access_type, {ipv6_access_type: INTERNAL}, {}, {stack_type: IPV4_IPV6}]
