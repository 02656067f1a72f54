# See gke-cluster.yaml for the form.
kind: compute.GlobalForwardingRule
rules:
  tags:
    - [target, {}, {target: regions/us-central1/targetTcpProxies/web}, {target: global/targetGrpcProxies/web}]
  global-forwarding-address-or-version: [[ip_version, {ip_version: IPV6}, {ip_address: web}, {}]]
  global-forwarding-api-bundle:
    - [name, &bundle {target: vpc-sc, ip_address: apis, network: core}, {name: google-apis}, {name: a2345678901234567890}]
    - [name, *bundle, {name: a23456789012345678901}, {}]
    - [ip_address, *bundle, {ip_address: ""}, {}]
    - [network, *bundle, {network: ""}, {}]
  global-forwarding-tier: [[network_tier, {}, {network_tier: STANDARD}, {network_tier: PREMIUM}]]
  global-forwarding-migration-percentage:
    - - external_managed_backend_bucket_migration_state
      - {external_managed_backend_bucket_migration_testing_percentage: 10}
      - {external_managed_backend_bucket_migration_state: PREPARE}
      - {external_managed_backend_bucket_migration_state: TEST_BY_PERCENTAGE}
  global-forwarding-idle-settings:
    - [metadata_filters, {metadata_filters: [{filter_match_criteria: MATCH_ALL, filter_labels: [{name: a, value: b}]}]}, {}, {load_balancing_scheme: INTERNAL_SELF_MANAGED}]
    - [source_ip_ranges, {}, {source_ip_ranges: [192.0.2.7]}, {}]
