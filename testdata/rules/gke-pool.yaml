# See gke-cluster.yaml for the form. A fifth item is the pool's cluster.
kind: container.NodePool
rules:
  tags: [[placement_policy.tpu_topology, {node_count: 2, placement_policy: {type: COMPACT}, node_config: {machine_type: ct5lp-hightpu-4t}}, {placement_policy: {tpu_topology: '2*4'}}, {placement_policy: {tpu_topology: 2x4}}]]
  pool-in-cluster-location: [[location, {}, {cluster: projects/demo-project/locations/us-east1/clusters/c}, {cluster: projects/123/locations/us-central1/clusters/c}]]
  pool-identity:
    - [name, {name: ""}, {}, {name_prefix: web-}]
    - [cluster, {}, {cluster: ""}, {}]
  pool-name-or-prefix: [[name_prefix, {name_prefix: web-}, {}, {name: ""}]]
  pool-one-size: [[initial_node_count, {initial_node_count: 1}, {}, {node_count: null}]]
  pool-zones-in-region: [['node_locations[0]', {}, {node_locations: [us-east1-b]}, {node_locations: [us-central1-b]}]]
  pool-outside-node-pools: [[cluster, {}, {}, {name: web}, {initial_node_count: null, node_pools: [{name: web, node_count: 1}]}]]
  pool-not-on-autopilot: [[cluster, {}, {}, null, {enable_autopilot: true}]]
  pool-needs-vpc-native: [[max_pods_per_node, {}, {max_pods_per_node: 32}, {}, {networking_mode: ROUTES}]]
  pod-range-needs-vpc-native: [[network_config.pod_range, {}, {network_config: {pod_range: pods}}, {}, {networking_mode: ROUTES}]]
  channel-needs-auto-upgrade: [[management.auto_upgrade, {}, {management: {auto_upgrade: false}}, {management: {auto_repair: false}}, {release_channel: {channel: STABLE}}]]
  pool-version-skew:
    - [version, {}, {version: 1.33.9}, {version: "1.34"}, {min_master_version: 1.35.1}]
    - [version, {version: "1.33"}, {}, {management: {auto_upgrade: false}}, {min_master_version: "1.35"}]
  boot-disk-fits-version:
    - [node_config.disk_size_gb, {node_config: {disk_size_gb: 14}}, {version: 1.36.3-gke.1480000}, {version: 1.36.3-gke.1479000}]
    - [node_config.boot_disk.size_gb, {version: "1.37"}, {node_config: {boot_disk: {size_gb: 14}}}, {node_config: {boot_disk: {size_gb: 15}}}]
  pod-block-needs-create: [[network_config.pod_ipv4_cidr_block, {network_config: {pod_ipv4_cidr_block: /20}}, {}, {network_config: {create_pod_range: true}}]]
  autoscaling-zonal-or-total: [[autoscaling.total_max_node_count, {autoscaling: {total_max_node_count: 3}}, {autoscaling: {max_node_count: 1}}, {autoscaling: {max_node_count: 0}}]]
  autoscaling-needs-maximum: [[autoscaling.max_node_count, {}, {autoscaling: {min_node_count: 1}}, {autoscaling: {}}]]
  autoscaling-limit-order: [[autoscaling.min_node_count, {autoscaling: {max_node_count: 3}}, {autoscaling: {min_node_count: 4}}, {autoscaling: {min_node_count: 3}}]]
  upgrade-settings-match-strategy:
    - [upgrade_settings.max_surge, {upgrade_settings: {strategy: BLUE_GREEN}}, {upgrade_settings: {max_surge: 1}}, {upgrade_settings: {max_surge: 0}}]
    - [upgrade_settings.blue_green_settings, {upgrade_settings: {blue_green_settings: {node_pool_soak_duration: 60s}}}, {}, {upgrade_settings: {strategy: BLUE_GREEN}}]
  one-batch-size:
    - [upgrade_settings.blue_green_settings.standard_rollout_policy.batch_percentage, {upgrade_settings: {strategy: BLUE_GREEN, blue_green_settings: {standard_rollout_policy: {batch_percentage: 1}}}}, {upgrade_settings: {blue_green_settings: {standard_rollout_policy: {batch_node_count: 1}}}}, {upgrade_settings: {blue_green_settings: {standard_rollout_policy: {batch_node_count: 0}}}}]
  surge-limit: [[upgrade_settings.max_surge, {upgrade_settings: {max_surge: 60}}, {upgrade_settings: {max_unavailable: 41}}, {upgrade_settings: {max_unavailable: 40}}]]
  queued-provisioning: [[node_config.reservation_affinity.consume_reservation_type, {queued_provisioning: {enabled: true}}, {}, {node_config: {reservation_affinity: {consume_reservation_type: NO_RESERVATION}}}]]
  compact-placement:
    - [node_locations, {placement_policy: {type: COMPACT}}, {node_locations: [us-central1-a, us-central1-b]}, {node_locations: [us-central1-a]}]
    - [placement_policy.type, {placement_policy: {type: COMPACT}}, {node_config: {machine_type: e2-standard-4}}, {node_config: {machine_type: c2-standard-4}}]
  one-rollout-policy:
    - [upgrade_settings.blue_green_settings.autoscaled_rollout_policy, {autoscaling: {max_node_count: 2}, upgrade_settings: {strategy: BLUE_GREEN, blue_green_settings: {autoscaled_rollout_policy: {}}}}, {upgrade_settings: {blue_green_settings: {standard_rollout_policy: {}}}}, {}]
  attachment-or-subnetwork:
    - ['network_config.additional_pod_network_configs[0].subnetwork', {}, {network_config: {additional_pod_network_configs: [{network_attachment: a, subnetwork: b}]}}, {network_config: {additional_pod_network_configs: [{network_attachment: a}]}}]
