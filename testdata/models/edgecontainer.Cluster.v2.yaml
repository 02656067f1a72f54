resources:
  stored:
    type: google_edgecontainer_cluster
    properties:
      name: subject
      project: demo-project
      location: us-central1
      labels:
        sample1: sample1
      fleet:
        project: projects/123456789012
        membership: sample1
      authorization:
        admin_users:
          username: ops@example.com
      networking:
        cluster_ipv4_cidr_blocks:
          - "10.0.0.0/16"
        services_ipv4_cidr_blocks:
          - "10.1.0.0/16"
        cluster_ipv6_cidr_blocks:
          - "fd01::/104"
        services_ipv6_cidr_blocks:
          - "fd01::/104"
        network_type: sample1
      control_plane:
        local:
          node_location: sample1
          node_count: 1
          machine_filter: sample1
          shared_deployment_policy: ALLOWED
          control_plane_node_storage_schema: sample1
          control_plane_node_system_partition_size: SYSTEM_PARTITION_GIB_SIZE100
        remote:
          node_location: sample1
      control_plane_encryption:
        kms_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
        kms_key_active_version: sample1
        kms_key_state: sample1
        kms_status:
          code: 2
          message: sample1
      maintenance_policy:
        window:
          recurring_window:
            window:
              start_time: "2027-01-01T00:00:00Z"
              end_time: "2027-01-01T00:00:00Z"
            recurrence: "FREQ=DAILY;INTERVAL=1"
        maintenance_exclusions:
          - id: sample1
            window:
              start_time: "2027-01-01T00:00:00Z"
              end_time: "2027-01-01T00:00:00Z"
      system_addons_config:
        ingress:
          disabled: true
          ipv4_vip: "10.9.0.1"
        vm_service_config:
          vmm_enabled: true
        robin_cloud_native_storage:
          enable: true
      default_max_pods_per_node: 3
      external_load_balancer_ipv4_address_pools:
        - "10.9.1.0/28"
      external_load_balancer_ipv6_address_pools:
        - "2001:db8:1::/64"
      release_channel: NONE
      target_version: "1.21.0"
      survivability_config:
        offline_reboot_ttl: "121s"
      container_runtime_config:
        default_container_runtime: RUNC
      zone_storage_encryption:
        kms_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
        kms_key_active_version: sample1
      external_load_balancer_address_pools:
        - name: sample1
          ipv4_ranges:
            - "10.9.1.0/28"
          ipv6_ranges:
            - "2001:db8:1::/64"
          avoid_buggy_ips: true
          manual_assign: true
      google_group_authentication:
        enable: true
      enable_cluster_isolation: true
      enable_remote_backup: true
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      status: sample1
      endpoint: sample1
      port: 2
      cluster_ca_certificate: sample1
      control_plane_version: sample1
      node_version: sample1
      maintenance_events:
        - uuid: sample1
          type: sample1
          state: sample1
          schedule: sample1
          target_version: "1.21.0"
          operation: sample1
          create_time: sample1
          start_time: sample1
          end_time: sample1
          update_time: sample1
      effective_labels:
        sample1: sample1
      create_time: sample1
      update_time: sample1
