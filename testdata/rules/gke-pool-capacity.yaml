# See gke-cluster.yaml for the form.
kind: container.NodePool
rules:
  tpu-slice-size:
    - [node_count, {node_config: {machine_type: ct5p-hightpu-4t}, placement_policy: {tpu_topology: 2x2x4}}, {node_count: 16}, {node_count: 4}]
    - [node_count, {node_config: {machine_type: ct6e-standard-4t}, placement_policy: {tpu_topology: 4x4}}, {node_count: 2}, {node_count: 0}]
    - [node_count, {node_count: 3, placement_policy: {tpu_topology: 2x4}}, {node_config: {machine_type: ct5lp-hightpu-4t}}, {node_config: {machine_type: ct5lp-hightpu-8t}}]
    - [node_count, {node_count: 3, placement_policy: {tpu_topology: 4x4}}, {node_config: {machine_type: ct3p-hightpu-4t}}, {node_config: {machine_type: ct9-hightpu-4t}}]
    - [placement_policy.tpu_topology, {placement_policy: {tpu_topology: 1x1}}, {node_config: {machine_type: ct6e-standard-4t}}, {node_config: {machine_type: ct6e-standard-1t}}]
    - [autoscaling.max_node_count, {node_count: 0, node_config: {machine_type: ct4p-hightpu-4t}, placement_policy: {tpu_topology: 2x2x2}}, {autoscaling: {max_node_count: 4}}, {autoscaling: {max_node_count: 2}}]
    - [autoscaling.total_max_node_count, {node_count: 0, node_config: {machine_type: ct4p-hightpu-4t}, autoscaling: {total_max_node_count: 2}}, {placement_policy: {tpu_topology: 2x2x2}}, {}]
  tpu-workload-policy:
    - [placement_policy.policy_name, {node_count: 2, placement_policy: {type: COMPACT, tpu_topology: 2x2x2}, node_config: {machine_type: tpu7x-standard-4t}}, {}, {placement_policy: {policy_name: slice}}]
    - [placement_policy.policy_name, {placement_policy: {type: COMPACT}}, {node_config: {machine_type: tpu7x-standard-4t}}, {node_config: {machine_type: ct6e-standard-4t}}]
  tpu-single-host:
    - [placement_policy.tpu_topology, {placement_policy: {policy_name: slice, tpu_topology: 2x2x1}}, {node_config: {machine_type: tpu7x-standard-4t}}, {node_config: {machine_type: ct5p-hightpu-4t}}]
  tpu-topology-axes:
    - [placement_policy.tpu_topology, {node_count: 0, node_config: {machine_type: ct5p-hightpu-4t}}, {placement_policy: {tpu_topology: 4x4}}, {placement_policy: {tpu_topology: 4x4x4}}]
  flex-start-scales-from-zero:
    - [autoscaling, {node_count: 0, node_config: {flex_start: true}}, {autoscaling: {}}, {autoscaling: {max_node_count: 1}}]
    - [node_count, {autoscaling: {max_node_count: 1}}, {node_config: {flex_start: true}}, {node_config: {flex_start: false}}]
  flex-start-no-reservation:
    - [node_config.reservation_affinity.consume_reservation_type, &flex {node_count: 0, autoscaling: {max_node_count: 1}, node_config: {flex_start: true}}, {node_config: {reservation_affinity: {consume_reservation_type: ANY_RESERVATION_THEN_FAIL}}}, {}]
  spot-stands-alone:
    - [node_config.reservation_affinity.consume_reservation_type, {node_config: {spot: true}}, {node_config: {reservation_affinity: {consume_reservation_type: SPECIFIC_RESERVATION, key: k, values: [v]}}}, {node_config: {reservation_affinity: {consume_reservation_type: ANY_RESERVATION}}}]
    - [node_config.flex_start, *flex, {node_config: {spot: true}}, {}]
  cgroup-fits-version:
    - [node_config.linux_node_config.cgroup_mode, &v1 {node_config: {linux_node_config: {cgroup_mode: CGROUP_MODE_V1}}}, {version: "1.35."}, {version: 1.34.9-gke.1}]
    - [node_config.linux_node_config.cgroup_mode, *v1, {version: "2.0"}, {version: "1"}]
  confidential-machine-family:
    - [node_config.confidential_nodes.confidential_instance_type, {node_config: {machine_type: c3-standard-4}}, {}, null, {confidential_nodes: {enabled: true}}]
    - [node_config.machine_type, {node_config: {confidential_nodes: {enabled: true}}}, {node_config: {machine_type: n2d-standard-4}}, {node_config: {machine_type: c3-standard-4}}, {confidential_nodes: {enabled: true, confidential_instance_type: TDX}}]
  surge-makes-progress:
    - [upgrade_settings.max_surge, {upgrade_settings: {max_surge: 0, max_unavailable: 0}}, {upgrade_settings: {strategy: SURGE}}, {upgrade_settings: {strategy: SHORT_LIVED}}]
    - [upgrade_settings.max_surge, {upgrade_settings: {strategy: SURGE, max_surge: 0}}, {upgrade_settings: {max_unavailable: 0}}, {}]
  queued-provisioning: [[node_config.spot, &queued {queued_provisioning: {enabled: true}, node_config: {reservation_affinity: {consume_reservation_type: NO_RESERVATION}}}, {node_config: {spot: true}}, {}]]
  queued-not-preemptible: [[node_config.preemptible, *queued, {node_config: {preemptible: true}}, {}]]
