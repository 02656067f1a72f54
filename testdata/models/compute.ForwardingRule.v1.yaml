resources:
  stored:
    type: google_compute_forwarding_rule
    properties:
      name: subject
      project: demo-project
      region: us-central1
      description: sample1
      labels:
        sample1: sample1
      load_balancing_scheme: EXTERNAL
      target: regions/us-central1/targetPools/web
      backend_service: projects/demo-project/regions/us-central1/backendServices/item1
      ip_address: projects/demo-project/regions/us-central1/addresses/item1
      ip_version: IPV4
      ip_collection: projects/demo-project/regions/us-central1/publicDelegatedPrefixes/item1
      ip_protocol: TCP
      network_tier: PREMIUM
      port_range: "8081"
      ports:
        - "8081"
      all_ports: true
      source_ip_ranges:
        - "10.10.0.0/16"
      network: projects/demo-project/global/networks/item1
      subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
      allow_global_access: true
      is_mirroring_collector: true
      service_label: sample1
      service_directory_registrations:
        - namespace: sample1
          service: sample1
          service_directory_region: us-east1
      allow_psc_global_access: true
      no_automate_dns_zone: true
      recreate_closed_psc: true
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      service_name: sample1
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
