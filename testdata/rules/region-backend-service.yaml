# See gke-cluster.yaml for the form.
kind: compute.RegionBackendService
rules:
  backend-internal-protocol:
    - [protocol, {}, {protocol: HTTP}, {protocol: UNSPECIFIED}]
    - [protocol, {protocol: HTTP}, {load_balancing_scheme: INTERNAL}, &proxy {load_balancing_scheme: INTERNAL_MANAGED}]
  backend-internal-mode:
    - ['backends[0].balancing_mode', &checked {health_checks: [web]}, {backends: [{group: &vms zones/us-central1-a/instanceGroups/web}]}, {backends: [{group: *vms, balancing_mode: CONNECTION}]}]
  backend-passthrough-capacity:
    - ['backends[0].capacity_scaler', *checked, {backends: [{group: *vms, balancing_mode: CONNECTION, capacity_scaler: 1}]}, {backends: [{group: *vms, balancing_mode: CONNECTION, capacity_scaler: 0}]}]
    - ['backends[0].max_connections', {<<: *checked, backends: [{group: *vms, balancing_mode: CONNECTION, max_connections: 9}]}, &external {load_balancing_scheme: EXTERNAL}, *proxy]
  backend-passthrough-only: [[connection_tracking_policy, {connection_tracking_policy: {tracking_mode: PER_SESSION}}, *proxy, *external]]
  backend-failover-scheme: [['backends[0].failover', {<<: *checked, backends: [{group: *vms, failover: true}]}, *proxy, *external]]
  backend-network:
    - [network, {network: core}, *proxy, {}]
    - [network, {<<: *external, network: core}, {}, &fast {ha_policy: {fast_ip_move: GARP_RA}}]
    - [network, {ha_policy: {}}, {}, *external]
    - [network, {<<: [*external, *fast]}, {}, {network: core}]
  backend-idle-timeout:
    - [connection_tracking_policy.idle_timeout_sec, {connection_tracking_policy: {idle_timeout_sec: 60}}, {}, *external]
    - [connection_tracking_policy.idle_timeout_sec, {session_affinity: CLIENT_IP}, {connection_tracking_policy: {idle_timeout_sec: 601}}, {connection_tracking_policy: {idle_timeout_sec: 600}}]
    - [connection_tracking_policy.idle_timeout_sec, {connection_tracking_policy: {idle_timeout_sec: 601, tracking_mode: PER_SESSION}}, {session_affinity: CLIENT_IP_PORT_PROTO}, {session_affinity: CLIENT_IP_PROTO}]
  backend-ha-alone:
    - [health_checks, &ha {network: core, ha_policy: {}}, *checked, {}]
    - [session_affinity, *ha, {session_affinity: CLIENT_IP}, {session_affinity: NONE}]
    - [connection_draining_timeout_sec, *ha, {connection_draining_timeout_sec: 300}, {connection_draining_timeout_sec: 0}]
  backend-ha-groups:
    - ['backends[0].group', *ha, {backends: [{group: *vms, balancing_mode: CONNECTION}]}, &pair {backends: [{group: zones/us-central1-a/networkEndpointGroups/pair, balancing_mode: CONNECTION}]}]
    - [ha_policy.leader.backend_group, {<<: [*ha, *pair]}, {ha_policy: {leader: {backend_group: zones/us-central1-b/networkEndpointGroups/pair}}}, {ha_policy: {leader: {backend_group: projects/demo-project/zones/us-central1-a/networkEndpointGroups/pair}}}]
  backend-failover-target: [[failover_policy, {<<: *checked, failover_policy: {failover_ratio: 0.5}}, {}, {backends: [{group: *vms, balancing_mode: CONNECTION, failover: true}]}]]
  backend-passthrough-port-name: [[port_name, {port_name: web}, {}, *proxy]]
  backend-regional-check:
    - ['health_checks[0]', {health_checks: [global/healthChecks/web]}, *external, *proxy]
    - ['health_checks[0]', {load_balancing_scheme: EXTERNAL_MANAGED}, {health_checks: [global/healthChecks/web]}, {health_checks: [regions/us-central1/healthChecks/web]}]
  backend-iap-scheme: [[iap.enabled, {}, {iap: {enabled: true}}, {iap: {enabled: false}}]]
  backend-same-region:
    - ['backends[0].group', *proxy, {backends: [{group: regions/us-east1/networkEndpointGroups/run}]}, {backends: [{group: regions/us-central1/networkEndpointGroups/run}]}]
    - ['health_checks[0]', {}, {health_checks: [regions/us-east1/healthChecks/web]}, {health_checks: [global/healthChecks/web]}]
