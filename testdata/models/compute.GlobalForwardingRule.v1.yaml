resources:
  stored:
    type: google_compute_global_forwarding_rule
    properties:
      name: subject
      project: demo-project
      description: sample1
      labels:
        sample1: sample1
      load_balancing_scheme: EXTERNAL
      target: global/targetTcpProxies/web
      ip_address: projects/demo-project/global/addresses/item1
      ip_version: IPV4
      ip_protocol: TCP
      network_tier: PREMIUM
      port_range: "8081"
      source_ip_ranges:
        - "10.10.0.0/16"
      network: projects/demo-project/global/networks/item1
      subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
      metadata_filters:
        - filter_match_criteria: MATCH_ALL
          filter_labels:
            - name: sample1
              value: sample1
      external_managed_backend_bucket_migration_state: PREPARE
      external_managed_backend_bucket_migration_testing_percentage: 0.3
      allow_psc_global_access: true
      no_automate_dns_zone: true
      service_directory_registrations:
        - namespace: sample1
          service: sample1
          service_directory_region: us-east1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      forwarding_rule_id: 2
      base_forwarding_rule: sample1
      psc_connection_id: 2
      psc_connection_status: sample1
      fingerprint: sample1
      effective_labels:
        sample1: sample1
      label_fingerprint: sample1
      self_link: sample1
      creation_timestamp: sample1
