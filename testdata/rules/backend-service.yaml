# See gke-cluster.yaml for the form.
kind: compute.BackendService
rules:
  tags:
    - [health_checks, {}, {health_checks: [a, b]}, {health_checks: [global/httpHealthChecks/a]}]
    - ['health_checks[0]', {}, {health_checks: [regions/us-east1/healthChecks/a]}, {health_checks: [a]}]
    - ['backends[0].group', {}, {backends: [{group: run}]}, {backends: [{group: &run regions/us-east1/networkEndpointGroups/run}]}]
    - ['backends[0].group', &checked {health_checks: [web]}, {backends: [{group: zones/us-east1-b/instanceGroupManagers/web}]}, {backends: [{group: &vms zones/us-east1-b/instanceGroups/web}]}]
    - [affinity_cookie_ttl_sec, {session_affinity: GENERATED_COOKIE}, {affinity_cookie_ttl_sec: 1209601}, {affinity_cookie_ttl_sec: 1209600}]
    - ['custom_metrics[0].name', &managed {load_balancing_scheme: EXTERNAL_MANAGED}, {custom_metrics: [{name: orca.}]}, {custom_metrics: [{name: orca.cpu_use-1}]}]
    - [iap.enabled, {}, {iap: {}}, {iap: {enabled: false}}]
    - [load_balancing_scheme, {}, {load_balancing_scheme: INTERNAL}, {load_balancing_scheme: INTERNAL_MANAGED}]
  backend-capacity-scaler: [['backends[0].capacity_scaler', *checked, {backends: [{group: *vms, capacity_scaler: 0.09}]}, {backends: [{group: *vms, capacity_scaler: 0.1}]}]]
  backend-zonal-group-mode:
    - ['backends[0].balancing_mode', *checked, {backends: [{group: &pods zones/us-east1-b/networkEndpointGroups/web}]}, {backends: [{group: *pods, balancing_mode: RATE, max_rate: 1}]}]
    - ['backends[0].balancing_mode', *checked, {backends: [{group: *pods, balancing_mode: UTILIZATION}]}, {backends: [{group: *vms, balancing_mode: UTILIZATION}]}]
  backend-rate-target: [['backends[0].balancing_mode', *checked, {backends: [{group: *vms, balancing_mode: RATE}]}, {backends: [{group: *vms, balancing_mode: RATE, max_rate_per_instance: 0.5}]}]]
  backend-utilization-group: [['backends[0].max_utilization', {}, {backends: [{group: *run, max_utilization: 0.8}]}, {backends: [{group: *run, max_utilization: 0}]}]]
  backend-limits-fit-mode: [['backends[0].max_connections', *checked, {backends: [{group: *vms, balancing_mode: RATE, max_rate: 1, max_connections: 1}]}, {backends: [{group: *vms, max_rate: 1, max_connections: 1}]}]]
  backend-one-rate: [['backends[0].max_rate_per_instance', *checked, {backends: [{group: *vms, max_rate: 9, max_rate_per_instance: 1}]}, {backends: [{group: *vms, max_rate: 0, max_rate_per_instance: 1}]}]]
  backend-one-limit:
    - ['backends[0].max_connections_per_instance', *checked, {backends: [{group: *vms, max_connections: 9, max_connections_per_instance: 1}]}, {backends: [{group: *vms, max_connections: 9}]}]
    - ['backends[0].max_rate_per_endpoint', *checked, {backends: [{group: *vms, max_rate: 9, max_rate_per_endpoint: 1}]}, {backends: [{group: *vms, max_rate: 9}]}]
  backend-iap-cdn: [[enable_cdn, {iap: {enabled: true}}, {enable_cdn: true}, {enable_cdn: false}]]
  backend-group-once:
    - ['backends[1].group', {}, {backends: [{group: *run}, {group: "https://www.googleapis.com/compute/v1/projects/demo-project/regions/us-east1/networkEndpointGroups/run"}]}, {backends: [{group: *run}, {group: regions/us-west1/networkEndpointGroups/run}]}]
  backend-health-check:
    - [health_checks, {backends: [{group: *vms}]}, {}, *checked]
    - [health_checks, {backends: [{group: &origin global/networkEndpointGroups/origin}]}, *checked, {}]
  backend-not-all-drained: [['backends[0].capacity_scaler', *checked, {backends: [{group: *vms, capacity_scaler: 0}]}, {backends: [{group: *vms, capacity_scaler: 0}, {group: zones/us-east1-c/instanceGroups/web}]}]]
  backend-connection-target: [['backends[0].balancing_mode', {<<: *checked, protocol: TCP}, {backends: [{group: *vms, balancing_mode: CONNECTION}]}, &connections {backends: [{group: *vms, balancing_mode: CONNECTION, max_connections: 1}]}]]
  backend-connection-protocol: [['backends[0].balancing_mode', {<<: [*checked, *connections]}, {protocol: HTTPS}, {protocol: SSL}]]
  backend-failover-scheme: [['backends[0].failover', *checked, {backends: [{group: *vms, failover: true}]}, {backends: [{group: *vms, failover: false}]}]]
  backend-metrics-scheme:
    - [custom_metrics, {custom_metrics: [{name: orca.eps}]}, {}, *managed]
    - ['backends[0].custom_metrics', {<<: *checked, backends: [{group: *vms, custom_metrics: [{name: orca.eps}]}]}, {}, *managed]
  backend-strong-cookie: [[strong_session_affinity_cookie, {session_affinity: STRONG_COOKIE_AFFINITY}, {}, {strong_session_affinity_cookie: {name: route}}]]
  backend-lb-policy-scheme: [[service_lb_policy, {service_lb_policy: projects/demo-project/locations/global/serviceLbPolicies/spray}, {load_balancing_scheme: EXTERNAL}, *managed]]
  backend-traffic-scheme: [[outlier_detection, {outlier_detection: {}}, {}, *managed]]
  backend-affinity-settings:
    - [consistent_hash, {<<: *managed, consistent_hash: {minimum_ring_size: 9}}, {locality_lb_policy: RANDOM}, {locality_lb_policy: RING_HASH}]
    - [consistent_hash.http_header_name, {<<: *managed, consistent_hash: {http_header_name: x-tenant}}, {session_affinity: CLIENT_IP}, {session_affinity: HEADER_FIELD}]
    - [affinity_cookie_ttl_sec, {affinity_cookie_ttl_sec: 60}, {}, {session_affinity: HTTP_COOKIE}]
  backend-stream-duration-scheme: [[max_stream_duration, {max_stream_duration: {seconds: 60}}, *managed, &mesh {load_balancing_scheme: INTERNAL_SELF_MANAGED}]]
  backend-locality-policies:
    - ['locality_lb_policies[0].policy', *mesh, {locality_lb_policies: [{}]}, {locality_lb_policies: [{custom_policy: {name: a.B}}]}]
    - ['locality_lb_policies[0].custom_policy', *mesh, {locality_lb_policies: [{policy: {name: RANDOM}, custom_policy: {name: a.B}}]}, {locality_lb_policies: [{policy: {name: RANDOM}}]}]
    - ['locality_lb_policies[1].policy.name', *mesh, {locality_lb_policies: [{policy: {name: RANDOM}}, {policy: {name: RANDOM}}]}, {locality_lb_policies: [{policy: {name: RANDOM}}, {custom_policy: {name: RANDOM}}]}]
  backend-locality-policy-data: [['locality_lb_policies[0].custom_policy.data', *mesh, {locality_lb_policies: [{custom_policy: {name: a.B, data: "[1]"}}]}, {locality_lb_policies: [{custom_policy: {name: a.B, data: " {}"}}]}]]
  cdn-ttls-fit-mode:
    - [cdn_policy.client_ttl, {cdn_policy: {client_ttl: 0}}, {cdn_policy: {cache_mode: USE_ORIGIN_HEADERS}}, {cdn_policy: {cache_mode: FORCE_CACHE_ALL}}]
    - [cdn_policy.max_ttl, {cdn_policy: {max_ttl: 60}}, {cdn_policy: {cache_mode: FORCE_CACHE_ALL}}, {}]
  cdn-one-query-list:
    - [cdn_policy.cache_key_policy.query_string_blacklists, {cdn_policy: {cache_key_policy: {include_query_string: true, query_string_whitelists: [a]}}}, {cdn_policy: {cache_key_policy: {query_string_blacklists: [b]}}}, {cdn_policy: {cache_key_policy: {query_string_blacklists: []}}}]
  cdn-query-list-in-use:
    - [cdn_policy.cache_key_policy.query_string_whitelists, {cdn_policy: {cache_key_policy: {query_string_whitelists: [a]}}}, {}, {cdn_policy: {cache_key_policy: {include_query_string: true}}}]
  cdn-scheme: [[enable_cdn, {enable_cdn: true}, *mesh, *managed]]
  backend-custom-header: [['custom_request_headers[0]', {}, {custom_request_headers: [X-Region=eu]}, {custom_request_headers: ["X-Region: {client_region}", "X-Empty:"]}]]
  backend-log-fields:
    - [log_config.optional_fields, {log_config: {enable: true, optional_mode: CUSTOM}}, {}, {log_config: {optional_fields: [tls.protocol]}}]
    - [log_config.optional_fields, {log_config: {enable: true, optional_fields: [tls.protocol]}}, {}, {log_config: {optional_mode: CUSTOM}}]
  backend-log-enabled: [[log_config.sample_rate, {log_config: {sample_rate: 0.5}}, {}, {log_config: {enable: true}}]]
  backend-iap-client:
    - [iap.oauth2_client_secret, {iap: {enabled: true, oauth2_client_id: shop}}, {}, {iap: {oauth2_client_secret: made-up}}]
    - [iap.oauth2_client_id, {iap: {enabled: true}}, {iap: {oauth2_client_secret: made-up}}, {}]
  backend-tls-protocol: [[tls_settings, {tls_settings: {sni: example.com}}, {protocol: H2C}, {protocol: HTTP2}]]
  backend-tls-identity: [[tls_settings.sni, {protocol: HTTPS, tls_settings: {identity: //pool/ns/shop/sa/web}}, {tls_settings: {sni: example.com}}, {}]]
  backend-tls-name:
    - ['tls_settings.subject_alt_names[0].dns_name', {protocol: HTTPS}, {tls_settings: {subject_alt_names: [{}]}}, {tls_settings: {subject_alt_names: [{dns_name: example.com}]}}]
  backend-signing-key:
    - [security_settings.aws_v4_authentication.access_key, {security_settings: {aws_v4_authentication: {access_key_id: a}}}, {}, &signed {security_settings: {aws_v4_authentication: {access_key: made-up}}}]
  backend-signing-group: [[security_settings.aws_v4_authentication, *signed, {<<: *checked, backends: [{group: *vms}]}, {backends: [{group: *origin}]}]]
  backend-client-tls-scheme: [[security_settings.client_tls_policy, {security_settings: {client_tls_policy: projects/demo-project/locations/global/clientTlsPolicies/mesh}}, {}, *mesh]]
  backend-migration-percentage:
    - [external_managed_migration_testing_percentage, {external_managed_migration_testing_percentage: 5}, {external_managed_migration_state: PREPARE}, &testing {external_managed_migration_state: TEST_BY_PERCENTAGE}]
    - [external_managed_migration_testing_percentage, {<<: *testing, external_managed_migration_testing_percentage: 5}, *managed, {}]
