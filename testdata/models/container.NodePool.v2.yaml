resources:
  stored:
    type: google_container_node_pool
    properties:
      name: subject
      name_prefix: sample1
      project: demo-project
      location: us-central1
      cluster: parent
      node_count: 1
      initial_node_count: 2
      autoscaling:
        min_node_count: 2
        max_node_count: 2
        total_min_node_count: 2
        total_max_node_count: 2
        location_policy: BALANCED
        autoprovisioned: true
      ignore_node_count_changes: true
      node_locations:
        - us-central1-x1
      node_config:
        machine_type: n1-standard-4
        min_cpu_platform: sample1
        advanced_machine_features:
          threads_per_core: 1
          enable_nested_virtualization: true
          performance_monitoring_unit: ARCHITECTURAL
        guest_accelerators:
          - type: sample1
            count: 2
            gpu_partition_size: "1g.10gb"
            gpu_sharing_config:
              gpu_sharing_strategy: TIME_SHARING
              max_shared_clients_per_gpu: 2
            gpu_driver_installation_config:
              gpu_driver_version: INSTALLATION_DISABLED
              specific_version: sample1
        gpudirect_strategy: GPU_DIRECT_STRATEGY_UNSPECIFIED
        spot: true
        preemptible: true
        flex_start: true
        max_run_duration: "121s"
        reservation_affinity:
          consume_reservation_type: NO_RESERVATION
          key: sample1
          values:
            - sample1
        node_group: sample1
        sole_tenant_config:
          node_affinities:
            - key: sample1
              operator: IN
              values:
                - sample1
          min_node_cpus: 3
        host_maintenance_policy:
          maintenance_interval: AS_NEEDED
          opportunistic_maintenance_strategy:
            node_idle_time_window: "121s"
            maintenance_availability_window: "121s"
            min_nodes_per_pool: 2
        consolidation_delay: "121s"
        disk_size_gb: 14
        disk_type: sample1
        boot_disk:
          disk_type: sample1
          size_gb: 14
          provisioned_iops: 3
          provisioned_throughput: 3
        boot_disk_kms_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
        storage_pools:
          - projects/demo-project/zones/item1/storagePools/item1
        enable_confidential_storage: true
        secondary_boot_disks:
          - disk_image: sample1
            mode: CONTAINER_IMAGE_CACHE
        local_ssd_count: 2
        ephemeral_storage_local_ssd_config:
          local_ssd_count: 3
          data_cache_count: 2
          ephemeral_capacity_gb: 3
        local_nvme_ssd_block_config:
          local_ssd_count: 3
        local_ssd_encryption_mode: STANDARD_ENCRYPTION
        ephemeral_storage_config:
          local_ssd_count: 2
        image_type: sample1
        linux_node_config:
          sysctls:
            sample1: sample1
          cgroup_mode: CGROUP_MODE_V1
          hugepages_config:
            hugepage_size_2m: 2
            hugepage_size_1g: 2
          transparent_hugepage_enabled: TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS
          transparent_hugepage_defrag: TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS
          swap_config:
            enabled: true
            encryption_config:
              disabled: true
            boot_disk_profile:
              swap_size_gib: 3
              swap_size_percent: 3
            ephemeral_local_ssd_profile:
              swap_size_gib: 3
              swap_size_percent: 3
            dedicated_local_ssd_profile:
              disk_count: 3
          node_kernel_module_loading:
            policy: ENFORCE_SIGNED_MODULES
          accurate_time_config:
            enable_ptp_kvm_time_sync: true
          custom_node_init:
            init_script:
              gcs_uri: gs://bucket/init1.sh
              gcs_generation: 3
              gcp_secret_manager_secret_uri: projects/demo-project/secrets/item1/versions/item1
              args:
                - sample1
          kernel_overrides:
            kernel_commandline_overrides:
              init_on_alloc: INIT_ON_ALLOC_UNSPECIFIED
              spec_rstack_overflow: SPEC_RSTACK_OVERFLOW_UNSPECIFIED
            lru_gen:
              enabled: true
              min_ttl_ms: 2
          disk_io_scheduler:
            node_system_io_scheduler: mq-deadline
            node_attached_disk_io_scheduler: mq-deadline
          node_vfio_config:
            dma_entry_limit: 65537
          time_zone: sample1
          additional_etc_hosts:
            - host: sample1
              ip: "10.9.0.1"
          additional_etc_resolv_conf:
            - key: sample1
              values:
                - sample1
          additional_etc_systemd_resolved_conf:
            - key: sample1
              values:
                - sample1
        windows_node_config:
          osversion: OS_VERSION_LTSC2019
        kubelet_config:
          cpu_manager_policy: none
          cpu_cfs_quota: true
          cpu_cfs_quota_period: "10ms"
          memory_manager:
            policy: None
          topology_manager:
            policy: none
            scope: container
          pod_pids_limit: 1026
          single_process_oom_kill: true
          reserved_resources_config:
            cpu_reserved_millicore: 2
            memory_reserved_mib: 2
            effective_cpu_reserved_millicore: 2
            effective_memory_reserved_mib: 2
          reserved_system_cpus: "0-1"
          crash_loop_back_off:
            max_container_restart_period: "61s"
          shutdown_grace_period_seconds: 0
          shutdown_grace_period_critical_pods_seconds: 2
          insecure_kubelet_readonly_port_enabled: true
          allowed_unsafe_sysctls:
            - net.core.setting1
          image_gc_high_threshold_percent: 12
          image_gc_low_threshold_percent: 12
          image_minimum_gc_age: "61s"
          image_maximum_gc_age: "61s"
          max_parallel_image_pulls: 4
          container_log_max_size: "101Mi"
          container_log_max_files: 4
          container_log_max_workers: 3
          container_log_monitor_interval: "61s"
          eviction_soft:
            memory_available: "101Mi"
            nodefs_available: "11%"
            nodefs_inodes_free: "6%"
            imagefs_available: "16%"
            imagefs_inodes_free: "6%"
            pid_available: "11%"
          eviction_soft_grace_period:
            memory_available: "61s"
            nodefs_available: "61s"
            nodefs_inodes_free: "61s"
            imagefs_available: "61s"
            imagefs_inodes_free: "61s"
            pid_available: "61s"
          eviction_minimum_reclaim:
            memory_available: "1%"
            nodefs_available: "1%"
            nodefs_inodes_free: "1%"
            imagefs_available: "1%"
            imagefs_inodes_free: "1%"
            pid_available: "1%"
          eviction_max_pod_grace_period_seconds: 2
        containerd_config:
          private_registry_access_config:
            enabled: true
            certificate_authority_domain_configs:
              - fqdns:
                  - sample1
                gcp_secret_manager_certificate_config:
                  secret_uri: projects/demo-project/secrets/item1/versions/item1
          registry_hosts:
            - server: sample1
              hosts:
                - host: sample1
                  capabilities:
                    - HOST_CAPABILITY_PULL
                  override_path: true
                  dial_timeout: "121s"
                  headers:
                    - key: sample1
                      values:
                        - sample1
                  cas:
                    - gcp_secret_manager_secret_uri: projects/demo-project/secrets/item1/versions/item1
                  clients:
                    - cert:
                        gcp_secret_manager_secret_uri: projects/demo-project/secrets/item1/versions/item1
                      key:
                        gcp_secret_manager_secret_uri: projects/demo-project/secrets/item1/versions/item1
          writable_cgroups:
            enabled: true
        gcfs_config:
          enabled: true
        logging_variant: DEFAULT
        gvnic:
          enabled: true
        fast_socket:
          enabled: true
        node_image_config:
          image: sample1
          image_project: sample1
        service_account: nodes1@example.com
        oauth_scopes:
          - https://www.googleapis.com/auth/scope1
        workload_metadata_config:
          mode: GCE_METADATA
        shielded_instance_config:
          enable_secure_boot: true
          enable_integrity_monitoring: true
        confidential_nodes:
          enabled: true
          confidential_instance_type: SEV
        sandbox_config:
          type: GVISOR
          sandbox_type: gvisor
        labels:
          sample1: sample1
        resource_labels:
          sample1: sample1
        taints:
          - key: sample1
            value: sample1
            effect: NO_SCHEDULE
        taint_config:
          architecture_taint_behavior: NONE
        tags:
          - sample1
        resource_manager_tags:
          tagKeys/1: sample1
        metadata:
          sample1: sample1
        effective_taints:
          - key: sample1
            value: sample1
            effect: NO_SCHEDULE
      network_config:
        network: projects/demo-project/global/networks/item1
        subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
        pod_range: sample1
        create_pod_range: true
        pod_ipv4_cidr_block: "10.10.0.0/16"
        pod_cidr_overprovision_config:
          disabled: true
        enable_private_nodes: true
        network_performance_config:
          total_egress_bandwidth_tier: TIER_UNSPECIFIED
        datapath_provider: LEGACY_DATAPATH
        accelerator_network_profile: sample1
        additional_node_network_configs:
          - network: projects/demo-project/global/networks/item1
            subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
        additional_pod_network_configs:
          - subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
            secondary_pod_range: sample1
            max_pods_per_node: 3
            network_attachment: projects/demo-project/regions/us-central1/networkAttachments/item1
      max_pods_per_node: 10
      placement_policy:
        type: COMPACT
        policy_name: sample1
        tpu_topology: "2x1"
      queued_provisioning:
        enabled: true
      best_effort_provisioning:
        enabled: true
        min_provision_nodes: 2
      version: "1.31"
      management:
        auto_repair: true
        auto_upgrade: true
      upgrade_settings:
        strategy: SURGE
        max_surge: 2
        max_unavailable: 2
        blue_green_settings:
          standard_rollout_policy:
            batch_node_count: 3
            batch_percentage: 0.3
            batch_soak_duration: "121s"
          autoscaled_rollout_policy:
            wait_for_drain_duration: "121s"
          node_pool_soak_duration: "121s"
      node_drain_config:
        respect_pdb_during_node_pool_deletion: true
        pdb_timeout_duration: "121s"
        grace_termination_duration: "121s"
      maintenance_policy:
        exclusion_until_end_of_support:
          enabled: true
          start_time: sample1
          end_time: sample1
      node_config_update_mode: LIVE_UPDATE_WITHOUT_DRAIN
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      status: sample1
      conditions:
        - message: sample1
      instance_group_urls:
        - sample1
      self_link: sample1
