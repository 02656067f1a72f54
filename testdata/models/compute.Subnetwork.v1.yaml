resources:
  stored:
    type: google_compute_subnetwork
    properties:
      name: subject
      project: demo-project
      region: us-central1
      description: sample1
      network: core
      ip_cidr_range: "10.0.0.0/20"
      reserved_internal_range: projects/demo-project/locations/us-central1/internalRanges/item1
      secondary_ip_ranges:
        - range_name: sample1
          ip_cidr_range: "10.11.0.0/16"
          reserved_internal_range: projects/demo-project/locations/us-central1/internalRanges/item1
          ip_version: IPV4
          ip_collection: projects/demo-project/regions/us-central1/publicDelegatedPrefixes/item1
      send_secondary_ip_range_if_empty: true
      allow_subnet_cidr_routes_overlap: true
      resolve_subnet_mask: ARP_ALL_RANGES
      purpose: PRIVATE
      role: ACTIVE
      private_ip_google_access: true
      private_ipv6_google_access: DISABLE_GOOGLE_ACCESS
      stack_type: IPV4_ONLY
      ipv6_access_type: INTERNAL
      external_ipv6_prefix: "fd01::/104"
      internal_ipv6_prefix: "fd01::/104"
      ip_collection: projects/demo-project/regions/us-central1/publicDelegatedPrefixes/item1
      log_config:
        aggregation_interval: INTERVAL_5_SEC
        flow_sampling: 0.3
        filter_expr: sample1
        metadata: EXCLUDE_ALL_METADATA
        metadata_fields:
          - sample1
      params:
        resource_manager_tags:
          sample1: sample1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      subnetwork_id: 2
      gateway_address: sample1
      ipv6_cidr_range: sample1
      ipv6_gce_endpoint: sample1
      state: sample1
      fingerprint: sample1
      self_link: sample1
      creation_timestamp: sample1
