# See gke-cluster.yaml for the form.
kind: container.Cluster
rules:
  tags: [[location, {}, {location: frankfurt}, {location: u-germany-northeast1}]]
  cgroup-fits-version:
    - [node_config.linux_node_config.cgroup_mode, {node_config: &v1 {linux_node_config: {cgroup_mode: CGROUP_MODE_V1}}}, {min_master_version: "1.35"}, {min_master_version: latest}]
    - ['node_pools[0].node_config.linux_node_config.cgroup_mode', {initial_node_count: null, min_master_version: "1.35"}, {node_pools: [{name: a, node_config: *v1}]}, {node_pools: [{name: a, version: "1.34", node_config: *v1}]}]
  range-name-or-block: [[cluster_ipv4_cidr, {cluster_ipv4_cidr: /14}, {ip_allocation_policy: {cluster_secondary_range_name: pods}}, {}]]
  windows-needs-linux-pool:
    - [node_pools, {initial_node_count: null}, {node_pools: [&windows {name: w, node_config: {image_type: windows_ltsc_containerd}}]}, {node_pools: [*windows, {name: a}]}]
  windows-default-pool:
    - [node_config.image_type, {}, {node_config: {image_type: WINDOWS_LTSC_CONTAINERD}}, {node_config: {image_type: UBUNTU_CONTAINERD}}]
  resource-limit-type:
    - ['cluster_autoscaling.resource_limits[0].resource_type', {}, {cluster_autoscaling: {resource_limits: [{resource_type: nvidia.com/gpu, maximum: 1}]}}, {cluster_autoscaling: {resource_limits: [{resource_type: tpu-v9-slice, maximum: 1}]}}]
    - ['cluster_autoscaling.resource_limits[0].resource_type', {}, {cluster_autoscaling: {resource_limits: [{resource_type: GPU, maximum: 1}]}}, {cluster_autoscaling: {resource_limits: [{resource_type: nvidia-new, maximum: 1}]}}]
  dual-stack-has-subsetting:
    - [enable_l4_ilb_subsetting, {datapath_provider: ADVANCED_DATAPATH, ip_allocation_policy: {stack_type: IPV4_IPV6}}, {enable_l4_ilb_subsetting: false}, {}]
