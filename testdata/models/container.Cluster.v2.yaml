resources:
  stored:
    type: google_container_cluster
    properties:
      name: subject
      project: demo-project
      location: us-central1
      description: sample1
      resource_labels:
        sample1: sample1
      enable_autopilot: true
      allow_net_admin: true
      autopilot_compatibility_auditing_enabled: true
      autopilot_privileged_admission:
        - gs://bucket/list1
      autopilot_cluster_policy_config:
        no_standard_node_pools: true
        no_system_impersonation: true
        no_system_mutation: true
        no_unsafe_webhooks: true
      node_locations:
        - us-central1-x1
      node_pools:
        - name: sample1
          name_prefix: sample1
          project: sample1
          location: sample1
          cluster: projects/demo-project/locations/us-central1/clusters/item1
          node_count: 2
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
      initial_node_count: 1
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
      remove_default_node_pool: true
      cluster_autoscaling:
        enabled: true
        resource_limits:
          - resource_type: sample1
            minimum: 2
            maximum: 3
        autoscaling_profile: BALANCED
        auto_provisioning_locations:
          - us-central1-x1
        auto_provisioning_defaults:
          service_account: nodes1@example.com
          oauth_scopes:
            - https://www.googleapis.com/auth/scope1
          disk_size: 12
          disk_type: sample1
          boot_disk_kms_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
          image_type: sample1
          min_cpu_platform: sample1
          shielded_instance_config:
            enable_secure_boot: true
            enable_integrity_monitoring: true
          management:
            auto_repair: true
            auto_upgrade: true
            upgrade_options:
              auto_upgrade_start_time: sample1
              description: sample1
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
        default_compute_class_enabled: true
        default_compute_class: sample1
        autopilot_general_profile: NONE
        auto_provisioning_restriction_config:
          service_account_permission_check: DISABLED
          authorized_service_accounts:
            - nodes1@example.com
        scale_to_zero_config:
          enabled: true
          delay: "121s"
      node_pool_defaults:
        node_config_defaults:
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
          insecure_kubelet_readonly_port_enabled: true
      node_pool_auto_config:
        network_tags:
          tags:
            - sample1
        resource_manager_tags:
          tagKeys/1: sample1
        node_kubelet_config:
          insecure_kubelet_readonly_port_enabled: true
        linux_node_config:
          cgroup_mode: CGROUP_MODE_V1
          node_kernel_module_loading:
            policy: ENFORCE_SIGNED_MODULES
      node_creation_config:
        node_creation_mode: VIA_KUBELET
      ignore_node_count_changes: true
      skip_node_pool_refresh: true
      min_master_version: "1.31"
      node_version: "1.31"
      release_channel:
        channel: UNSPECIFIED
      gke_auto_upgrade_config:
        patch_mode: PATCH_MODE_UNSPECIFIED
      maintenance_policy:
        daily_maintenance_window:
          start_time: "01:00"
          duration: sample1
        recurring_window:
          start_time: "2027-01-01T00:00:00Z"
          end_time: "2027-01-01T00:00:00Z"
          recurrence: "FREQ=DAILY;INTERVAL=1"
        recurring_maintenance_window:
          window_start_time:
            hours: 2
            minutes: 2
            seconds: 2
          window_duration: "61s"
          recurrence: "FREQ=DAILY;INTERVAL=1"
          delay_until:
            year: 2
            month: 2
            day: 2
        maintenance_exclusions:
          - exclusion_name: sample1
            start_time: "2027-01-01T00:00:00Z"
            end_time: "2027-01-01T00:00:00Z"
            exclusion_options:
              scope: NO_UPGRADES
              end_time_behavior: UNTIL_END_OF_SUPPORT
        disruption_budget:
          minor_version_disruption_interval: "121s"
          patch_version_disruption_interval: "121s"
          last_disruption_time: sample1
          last_minor_version_disruption_time: sample1
      schedule_upgrade_config:
        enabled: true
      rollback_safe_upgrade:
        control_plane_soak_duration: "121s"
      desired_emulated_version: "1.31"
      enable_kubernetes_alpha: true
      alpha_cluster_feature_gates:
        - "Feature1=true"
      enable_k8s_beta_apis:
        enabled_apis:
          - item1/item1/item1
      enable_tpu: true
      tpu_config:
        enabled: true
        use_service_networking: true
        ipv4_cidr_block: sample1
      network: projects/demo-project/global/networks/item1
      subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
      networking_mode: VPC_NATIVE
      cluster_ipv4_cidr: "10.10.0.0/16"
      ip_allocation_policy:
        cluster_secondary_range_name: sample1
        services_secondary_range_name: sample1
        cluster_ipv4_cidr_block: "10.10.0.0/16"
        services_ipv4_cidr_block: "10.10.0.0/16"
        stack_type: IPV4
        pod_cidr_overprovision_config:
          disabled: true
        auto_ipam_config:
          enabled: true
        network_tier_config:
          network_tier: NETWORK_TIER_DEFAULT
        create_subnetwork: true
        subnetwork_name: sample1
        node_ipv4_cidr_block: "10.10.0.0/16"
        ipv6_access_type: INTERNAL
        additional_pod_ranges_config:
          pod_range_names:
            - sample1
        additional_ip_ranges_configs:
          - subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
            pod_ipv4_range_names:
              - sample1
            status: ACTIVE
      default_max_pods_per_node: 10
      datapath_provider: LEGACY_DATAPATH
      dataplane_optimization_mode: DISABLED
      network_policy:
        enabled: true
        provider: CALICO
      enable_fqdn_network_policy: true
      enable_cilium_clusterwide_network_policy: true
      enable_multi_networking: true
      enable_intranode_visibility: true
      enable_l4_ilb_subsetting: true
      disable_l4_lb_firewall_reconciliation: true
      in_transit_encryption_config: IN_TRANSIT_ENCRYPTION_DISABLED
      private_ipv6_google_access: PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED
      default_snat_status:
        disabled: true
      dns_config:
        cluster_dns: PLATFORM_DEFAULT
        cluster_dns_scope: CLUSTER_SCOPE
        cluster_dns_domain: sample1
        additive_vpc_scope_dns_domain: sample1
      gateway_api_config:
        channel: CHANNEL_DISABLED
      service_external_ips_config:
        enabled: true
      network_performance_config:
        total_egress_bandwidth_tier: TIER_UNSPECIFIED
      network_suite: NETWORK_SUITE_ESSENTIALS
      ambient_networking_config:
        enabled: true
      granular_nat_config:
        enabled: true
      control_plane_endpoints_config:
        dns_endpoint_config:
          allow_external_traffic: true
          enable_k8s_tokens_via_dns: true
          enable_k8s_certs_via_dns: true
          endpoint: sample1
        ip_endpoints_config:
          enabled: true
      control_plane_egress:
        mode: VIA_CONTROL_PLANE
      private_cluster_config:
        enable_private_nodes: true
        enable_private_endpoint: true
        master_ipv4_cidr_block: "172.16.1.0/28"
        private_endpoint_subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
        master_global_access_config:
          enabled: true
        private_endpoint: sample1
        public_endpoint: sample1
        peering_name: sample1
      master_authorized_networks_config:
        cidr_blocks:
          - cidr_block: "10.10.0.0/16"
            display_name: sample1
        gcp_public_cidrs_access_enabled: true
        private_endpoint_enforcement_enabled: true
      master_auth:
        client_certificate_config:
          issue_client_certificate: true
        cluster_ca_certificate: sample1
        client_certificate: sample1
      enable_legacy_abac: true
      anonymous_authentication_config:
        mode: ENABLED
      authenticator_groups_config:
        security_group: gke-security-groups@example1.com
      rbac_binding_config:
        enable_insecure_binding_system_authenticated: true
        enable_insecure_binding_system_unauthenticated: true
      identity_service_config:
        enabled: true
      workload_identity_config:
        workload_pool: pool1.svc.id.goog
      mesh_certificates:
        enable_certificates: true
      workload_alts_config:
        enable_alts: true
      enable_shielded_nodes: true
      confidential_nodes:
        enabled: true
        confidential_instance_type: SEV
      binary_authorization:
        evaluation_mode: DISABLED
        enabled: true
      security_posture_config:
        mode: DISABLED
        vulnerability_mode: VULNERABILITY_DISABLED
      secret_manager_config:
        enabled: true
        rotation_config:
          enabled: true
          rotation_interval: "121s"
      secret_sync_config:
        enabled: true
        rotation_config:
          enabled: true
          rotation_interval: "121s"
      database_encryption:
        state: ENCRYPTED
        key_name: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
      user_managed_keys_config:
        cluster_ca: projects/demo-project/locations/us-central1/caPools/item1
        etcd_api_ca: projects/demo-project/locations/us-central1/caPools/item1
        etcd_peer_ca: projects/demo-project/locations/us-central1/caPools/item1
        aggregation_ca: projects/demo-project/locations/us-central1/caPools/item1
        control_plane_disk_encryption_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
        gkeops_etcd_backup_encryption_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
        service_account_signing_keys:
          - projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1/cryptoKeyVersions/item1
        service_account_verification_keys:
          - projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1/cryptoKeyVersions/item1
        control_plane_disk_encryption_key_versions:
          - sample1
      pod_security_policy_config:
        enabled: true
      protect_config:
        workload_config:
          audit_mode: DISABLED
        workload_vulnerability_mode: DISABLED
      addons_config:
        http_load_balancing:
          disabled: true
        horizontal_pod_autoscaling:
          disabled: true
        network_policy_config:
          disabled: true
        dns_cache_config:
          enabled: true
        cloudrun_config:
          disabled: true
          load_balancer_type: LOAD_BALANCER_TYPE_EXTERNAL
        config_connector_config:
          enabled: true
        gke_backup_agent_config:
          enabled: true
        stateful_ha_config:
          enabled: true
        pod_snapshot_config:
          enabled: true
        slice_controller_config:
          enabled: true
        ray_operator_config:
          enabled: true
          ray_cluster_logging_config:
            enabled: true
          ray_cluster_monitoring_config:
            enabled: true
        slurm_operator_config:
          enabled: true
        agent_sandbox_config:
          enabled: true
        node_readiness_config:
          enabled: true
        wiz_sensor_config:
          enabled: true
          api_key_secret_uri: projects/demo-project/secrets/item1/versions/item1
          registry_secret_uri: projects/demo-project/secrets/item1/versions/item1
          proxy_secret_uri: projects/demo-project/secrets/item1/versions/item1
          image_tag: sample1
          system_critical_priority_enabled: true
          effective_image_tag: sample1
        istio_config:
          disabled: true
          auth: AUTH_NONE
        kalm_config:
          enabled: true
        high_scale_checkpointing_config:
          enabled: true
        gce_persistent_disk_csi_driver_config:
          enabled: true
        gcp_filestore_csi_driver_config:
          enabled: true
        gcs_fuse_csi_driver_config:
          enabled: true
        parallelstore_csi_driver_config:
          enabled: true
        lustre_csi_driver_config:
          enabled: true
          enable_legacy_lustre_port: true
          disable_multi_nic: true
      pod_autoscaling:
        hpa_profile: NONE
      vertical_pod_autoscaling:
        enabled: true
      fleet:
        project: sample1
        membership_type: MEMBERSHIP_TYPE_UNSPECIFIED
        membership: sample1
        membership_id: sample1
        membership_location: sample1
        pre_registered: true
      enterprise_config:
        desired_tier: STANDARD
        cluster_tier: sample1
      logging_config:
        enable_components:
          - SYSTEM_COMPONENTS
      monitoring_config:
        enable_components:
          - SYSTEM_COMPONENTS
        managed_prometheus:
          enabled: true
          auto_monitoring_config:
            scope: ALL
        advanced_datapath_observability_config:
          enable_metrics: true
          enable_relay: true
      logging_service: logging.googleapis.com/kubernetes
      monitoring_service: monitoring.googleapis.com/kubernetes
      notification_config:
        pubsub:
          enabled: true
          topic: projects/demo-project/topics/item1
          filter:
            event_types:
              - UPGRADE_AVAILABLE_EVENT
      cost_management_config:
        enabled: true
      resource_usage_export_config:
        bigquery_destination:
          dataset_id: sample1
        enable_network_egress_metering: true
        enable_resource_consumption_metering: true
      cluster_telemetry:
        type: DISABLED
      managed_opentelemetry_config:
        scope: NONE
      managed_machine_learning_diagnostics_config:
        enabled: true
      deletion_protection: false
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      status: sample1
      conditions:
        - message: sample1
      endpoint: sample1
      master_version: sample1
      services_ipv4_cidr: sample1
      tpu_ipv4_cidr_block: sample1
      emulated_version: sample1
      effective_labels:
        sample1: sample1
      label_fingerprint: sample1
      create_time: sample1
      self_link: sample1
