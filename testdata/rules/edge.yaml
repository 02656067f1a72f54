# See gke-cluster.yaml for the form.
kind: edgecontainer.Cluster
rules:
  tags:
    - ['external_load_balancer_ipv6_address_pools[0]', {}, {external_load_balancer_ipv6_address_pools: [10.0.0.0/28]}, {external_load_balancer_ipv6_address_pools: ["2001:db8::1-2001:db8::f"]}]
    - [control_plane.local.node_count, {}, {control_plane: {local: {node_count: 0}}}, {control_plane: {local: {node_count: 1}}}]
    - ['networking.cluster_ipv4_cidr_blocks[0]', {}, {networking: {cluster_ipv4_cidr_blocks: [172.0.0.0/11]}}, {networking: {cluster_ipv4_cidr_blocks: [172.16.0.0/12]}}]
    - [networking.cluster_ipv4_cidr_blocks, {}, {networking: {cluster_ipv4_cidr_blocks: []}}, {}]
    - ['networking.cluster_ipv6_cidr_blocks[0]', {networking: {services_ipv6_cidr_blocks: ["fd02::/116"]}}, {networking: {cluster_ipv6_cidr_blocks: [10.9.0.0/16]}}, {networking: {cluster_ipv6_cidr_blocks: ["fd01::/104"]}}]
    - ['external_load_balancer_ipv4_address_pools[0]', {}, {external_load_balancer_ipv4_address_pools: [10.9.0.2-10.9.0.1]}, {external_load_balancer_ipv4_address_pools: [10.9.0.1-10.9.0.1]}]
    - [control_plane_encryption.kms_key, {}, {control_plane_encryption: {kms_key: projects/p/locations/l/keyRings/r}}, {control_plane_encryption: {kms_key: projects/p/locations/l/keyRings/r/cryptoKeys/k}}]
    - [&rule maintenance_policy.window.recurring_window.recurrence, {}, {maintenance_policy: {window: {recurring_window: {recurrence: FREQ=DAILY;FREQ=WEEKLY}}}}, {maintenance_policy: {window: {recurring_window: {recurrence: "RRULE:freq=daily"}}}}]
    - [*rule, {}, {maintenance_policy: {window: {recurring_window: {recurrence: FREQ=DAILY;INTERVAL=0}}}}, {maintenance_policy: {window: {recurring_window: {recurrence: FREQ=DAILY;INTERVAL=1}}}}]
    - [*rule, {}, {maintenance_policy: {window: {recurring_window: {recurrence: FREQ=DAILY;COUNT=2;UNTIL=20280101T000000Z}}}}, {maintenance_policy: {window: {recurring_window: {recurrence: FREQ=DAILY;UNTIL=20280101T000000Z}}}}]
    - [*rule, {}, {maintenance_policy: {window: {recurring_window: {recurrence: FREQ=MONTHLY;BYMONTHDAY=32}}}}, {maintenance_policy: {window: {recurring_window: {recurrence: FREQ=MONTHLY;BYMONTHDAY=31}}}}]
  edge-one-control-plane: [[control_plane.remote, {control_plane: {remote: {}}}, {control_plane: {local: {}}}, {}]]
  edge-ranges-disjoint: [['networking.services_ipv4_cidr_blocks[0]', {}, {networking: {cluster_ipv4_cidr_blocks: [10.0.0.0/15]}}, {}]]
  edge-dual-stack: [[networking.services_ipv6_cidr_blocks, {networking: {cluster_ipv6_cidr_blocks: ["fd01::/104"]}}, {}, {networking: {services_ipv6_cidr_blocks: ["fd02::/116"]}}]]
  edge-window-order:
    - [maintenance_policy.window.recurring_window.window.end_time, {maintenance_policy: {window: {recurring_window: {window: {start_time: "2027-01-02T02:00:00Z", end_time: "2027-01-02T02:00:00Z"}}}}}, {}, {maintenance_policy: {window: {recurring_window: {window: {end_time: "2027-01-02T02:00:01Z"}}}}}]
