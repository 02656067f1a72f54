# See balancers.yaml for the form.
stacks:
  gke:
    net: {kind: compute.Network, auto_create_subnetworks: false}
    nodes: {kind: compute.Subnetwork, network: net, ip_cidr_range: 10.0.0.0/24, secondary_ip_ranges: [{range_name: pods, ip_cidr_range: 10.4.0.0/22}, {range_name: batch, ip_cidr_range: 10.5.0.0/20}]}
    more: {kind: compute.Subnetwork, network: net, ip_cidr_range: 10.1.0.0/24, secondary_ip_ranges: [{range_name: spare, ip_cidr_range: 10.6.0.0/20}]}
    cluster: &cluster {kind: container.Cluster, initial_node_count: 1, network: net, subnetwork: nodes, ip_allocation_policy: {cluster_secondary_range_name: pods}}
    pool: &pool {kind: container.NodePool, cluster: cluster, node_count: 1}

rules:
  reference-region:
    - [gke, cluster.subnetwork, nodes, {pool: null, cluster: {location: us-east1-b, subnetwork: "${nodes}"}}, {cluster: {location: us-central1-a}}]
  reference-namesake:
    - [gke, cluster.subnetwork, nodes, {nodes: {region: us-east1}}, {pool: null, cluster: {location: us-east1-b}}]
  pool-finds-cluster:
    - [gke, pool.location, cluster, {pool: {location: us-central1-a, cluster: "${cluster.name}"}}, {pool: {location: us-central1}}, {pool: {cluster: cluster}}, {pool: {cluster: "${cluster}"}}]
    - [gke, pool.project, cluster, {pool: {project: another-project, cluster: "${cluster.name}"}}, {pool: {project: "123456789012"}}]
  cluster-needs-subnetwork:
    - [gke, cluster.subnetwork, net, {cluster: {subnetwork: null, ip_allocation_policy: null}}, {net: {auto_create_subnetworks: true}}, {cluster: {subnetwork: outside}},
       {cluster: {extra: {ipAllocationPolicy: {createSubnetwork: true}}}}, {cluster: {ip_allocation_policy: {auto_ipam_config: {enabled: true}}}}]
  cluster-subnetwork-in-network:
    - [gke, cluster.subnetwork, nodes, {nodes: {network: outside}}, {cluster: {network: outside}}]
    - [gke, cluster.subnetwork, nodes, {cluster: {network: null}}, {nodes: {network: default}}]
    - [gke, "cluster.ip_allocation_policy.additional_ip_ranges_configs[0].subnetwork", more,
       {more: {network: outside}, cluster: &wider {ip_allocation_policy: {additional_ip_ranges_configs: [{subnetwork: more, pod_ipv4_range_names: [spare]}]}}}, {more: {network: net}}]
  cluster-subnetwork-purpose:
    - [gke, cluster.subnetwork, nodes, {nodes: {purpose: REGIONAL_MANAGED_PROXY, role: ACTIVE, secondary_ip_ranges: null}}, {nodes: {purpose: PRIVATE, role: null}}]
  cluster-subnetwork-stack:
    - [gke, cluster.ip_allocation_policy.stack_type, nodes, {cluster: {datapath_provider: ADVANCED_DATAPATH, ip_allocation_policy: {stack_type: IPV4_IPV6}}},
       {nodes: &dual {stack_type: IPV4_IPV6, ipv6_access_type: EXTERNAL}}, {nodes: *dual, cluster: {ip_allocation_policy: null}}]
    - [gke, cluster.subnetwork, nodes, {nodes: {stack_type: IPV6_ONLY, ipv6_access_type: EXTERNAL, ip_cidr_range: null, secondary_ip_ranges: null}}, {nodes: {<<: *dual, ip_cidr_range: 10.0.0.0/24}}]
  pool-subnetwork-of-cluster:
    - [gke, pool.network_config.subnetwork, cluster, {pool: {network_config: {subnetwork: more}}}, {cluster: *wider}, {pool: {network_config: {subnetwork: nodes}}}]
  cluster-blocks-free:
    - [gke, cluster.private_cluster_config.master_ipv4_cidr_block, more, {cluster: {private_cluster_config: {enable_private_nodes: true, master_ipv4_cidr_block: 10.1.0.240/28}}}, {more: {network: outside}},
       {cluster: &private {private_cluster_config: {enable_private_nodes: true, master_ipv4_cidr_block: 10.1.1.0/28}}}]
    - [gke, second.private_cluster_config.master_ipv4_cidr_block, cluster, {cluster: *private, second: {<<: [*cluster, *private]}}, {second: {network: outside, subnetwork: outside}}]
    - [gke, cluster.ip_allocation_policy.cluster_ipv4_cidr_block, nodes, {cluster: {ip_allocation_policy: {cluster_ipv4_cidr_block: 10.5.0.0/20}}}, {cluster: {ip_allocation_policy: {cluster_ipv4_cidr_block: /20}}},
       {nodes: {secondary_ip_ranges: [{range_name: gke-cluster-pods-0123abcd, ip_cidr_range: 10.5.0.0/20}]}}]
    - [gke, cluster.ip_allocation_policy.services_ipv4_cidr_block, sql,
       {sql: {kind: compute.GlobalAddress, address_type: INTERNAL, purpose: VPC_PEERING, network: net, address: 10.8.0.0, prefix_length: 16}, cluster: &services {ip_allocation_policy: {services_ipv4_cidr_block: 10.8.0.0/20}}},
       {sql: {address: null}}, {sql: null, second: {<<: [*services, *cluster]}}]
    - [gke, pool.network_config.pod_ipv4_cidr_block, more, {pool: {network_config: {create_pod_range: true, pod_ipv4_cidr_block: 10.6.0.0/16}}}, {pool: {network_config: {create_pod_range: true, pod_ipv4_cidr_block: 10.7.0.0/16}}}]
  cluster-range-exists:
    - [gke, cluster.ip_allocation_policy.cluster_secondary_range_name, nodes, {cluster: {ip_allocation_policy: {cluster_secondary_range_name: spare}}}, {nodes: {secondary_ip_ranges: null}}, {cluster: {subnetwork: more}},
       {cluster: {ip_allocation_policy: {cluster_secondary_range_name: gke-old-pods-0123abcd}}}]
    - [gke, cluster.ip_allocation_policy.services_secondary_range_name, nodes, {cluster: {ip_allocation_policy: {services_secondary_range_name: services}}}, {nodes: null}]
    - [gke, "cluster.ip_allocation_policy.additional_pod_ranges_config.pod_range_names[1]", nodes, {cluster: {ip_allocation_policy: {additional_pod_ranges_config: {pod_range_names: [batch, spare]}}}}, {nodes: null}]
    - [gke, "cluster.ip_allocation_policy.additional_ip_ranges_configs[0].pod_ipv4_range_names[0]", more,
       {cluster: {ip_allocation_policy: {additional_ip_ranges_configs: [{subnetwork: more, pod_ipv4_range_names: [batch]}]}}}, {cluster: *wider}]
  pool-range-exists:
    - [gke, pool.network_config.pod_range, nodes, {pool: &spare {network_config: {pod_range: spare}}}, {cluster: *wider}, {pool: {network_config: {pod_range: batch}}},
       {pool: &creates {network_config: {pod_range: spare, create_pod_range: true}}}, {maker: {<<: [*pool, *creates]}}]
    - [gke, "cluster.node_pools[0].network_config.pod_range", nodes, {pool: null, cluster: {initial_node_count: null, node_pools: [{name: inline, node_count: 1, <<: *spare}]}}, {nodes: null}]
    - [gke, "pool.network_config.additional_pod_network_configs[0].secondary_pod_range", more, {pool: {network_config: {additional_pod_network_configs: [{subnetwork: more, secondary_pod_range: pods}]}}},
       {pool: {network_config: {additional_pod_network_configs: [{subnetwork: more, secondary_pod_range: spare}]}}}]
  subnetwork-holds-nodes:
    - [gke, cluster.ip_allocation_policy.cluster_secondary_range_name, nodes, {cluster: {initial_node_count: 2}}, {cluster: {default_max_pods_per_node: 64}}, {cluster: {node_locations: [us-central1-a, us-central1-b]}}]
    - [gke, cluster.subnetwork, nodes, {nodes: {ip_cidr_range: 10.0.0.0/29}, cluster: {location: us-central1-a, initial_node_count: 5, ip_allocation_policy: null}}, {cluster: {initial_node_count: 4}}]

orders:
  - [gke, {pool: *spare, maker: {<<: [*pool, *creates]}}, pool, [maker]]
  - [gke, {pool: *spare, maker: {<<: [*pool, *creates], cluster: outside}}, pool, []]
  - [gke, {net: {name: default, auto_create_subnetworks: true}, cluster: {network: null, subnetwork: null}}, cluster, [net]]
  - [gke, {cluster: {network: null, subnetwork: null}}, cluster, []]
