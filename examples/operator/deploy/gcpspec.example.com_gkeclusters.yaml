# Written by go generate. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: gkeclusters.gcpspec.example.com
spec:
  group: gcpspec.example.com
  names:
    kind: GKECluster
    listKind: GKEClusterList
    plural: gkeclusters
    singular: gkecluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.proposal.id
      name: Proposal
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: GKECluster is a GKE cluster that the operator creates, keeps
          as specified, and deletes.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            properties:
              addons_config:
                properties:
                  agent_sandbox_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  cloudrun_config:
                    properties:
                      disabled:
                        type: boolean
                      load_balancer_type:
                        enum:
                        - LOAD_BALANCER_TYPE_UNSPECIFIED
                        - LOAD_BALANCER_TYPE_EXTERNAL
                        - LOAD_BALANCER_TYPE_INTERNAL
                        type: string
                    required:
                    - disabled
                    type: object
                  config_connector_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  dns_cache_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  gce_persistent_disk_csi_driver_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  gcp_filestore_csi_driver_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  gcs_fuse_csi_driver_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  gke_backup_agent_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  high_scale_checkpointing_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  horizontal_pod_autoscaling:
                    properties:
                      disabled:
                        type: boolean
                    required:
                    - disabled
                    type: object
                  http_load_balancing:
                    properties:
                      disabled:
                        type: boolean
                    required:
                    - disabled
                    type: object
                  istio_config:
                    properties:
                      auth:
                        enum:
                        - AUTH_NONE
                        - AUTH_MUTUAL_TLS
                        type: string
                      disabled:
                        type: boolean
                    required:
                    - disabled
                    type: object
                  kalm_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  lustre_csi_driver_config:
                    properties:
                      disable_multi_nic:
                        type: boolean
                      enable_legacy_lustre_port:
                        type: boolean
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  network_policy_config:
                    properties:
                      disabled:
                        type: boolean
                    required:
                    - disabled
                    type: object
                  node_readiness_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  parallelstore_csi_driver_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  pod_snapshot_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  ray_operator_config:
                    properties:
                      enabled:
                        type: boolean
                      ray_cluster_logging_config:
                        properties:
                          enabled:
                            type: boolean
                        required:
                        - enabled
                        type: object
                      ray_cluster_monitoring_config:
                        properties:
                          enabled:
                            type: boolean
                        required:
                        - enabled
                        type: object
                    required:
                    - enabled
                    type: object
                  slice_controller_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  slurm_operator_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  stateful_ha_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  wiz_sensor_config:
                    properties:
                      api_key_secret_uri:
                        type: string
                      enabled:
                        type: boolean
                      image_tag:
                        type: string
                      proxy_secret_uri:
                        type: string
                      registry_secret_uri:
                        type: string
                      system_critical_priority_enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
              allow_net_admin:
                type: boolean
              alpha_cluster_feature_gates:
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              ambient_networking_config:
                properties:
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              anonymous_authentication_config:
                properties:
                  mode:
                    enum:
                    - MODE_UNSPECIFIED
                    - ENABLED
                    - LIMITED
                    minLength: 1
                    type: string
                required:
                - mode
                type: object
              authenticator_groups_config:
                properties:
                  security_group:
                    type: string
                type: object
              autopilot_cluster_policy_config:
                properties:
                  no_standard_node_pools:
                    type: boolean
                  no_system_impersonation:
                    type: boolean
                  no_system_mutation:
                    type: boolean
                  no_unsafe_webhooks:
                    type: boolean
                type: object
              autopilot_compatibility_auditing_enabled:
                type: boolean
              autopilot_privileged_admission:
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              binary_authorization:
                properties:
                  enabled:
                    type: boolean
                  evaluation_mode:
                    enum:
                    - EVALUATION_MODE_UNSPECIFIED
                    - DISABLED
                    - PROJECT_SINGLETON_POLICY_ENFORCE
                    type: string
                type: object
              cluster_autoscaling:
                properties:
                  auto_provisioning_defaults:
                    properties:
                      boot_disk_kms_key:
                        type: string
                      disk_size:
                        anyOf:
                        - maximum: 2147483647
                          minimum: 10
                        - enum:
                          - 0
                        format: int32
                        type: integer
                      disk_type:
                        type: string
                      image_type:
                        type: string
                      management:
                        properties:
                          auto_repair:
                            type: boolean
                          auto_upgrade:
                            type: boolean
                        type: object
                      min_cpu_platform:
                        type: string
                      oauth_scopes:
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      service_account:
                        type: string
                      shielded_instance_config:
                        properties:
                          enable_integrity_monitoring:
                            type: boolean
                          enable_secure_boot:
                            type: boolean
                        type: object
                      upgrade_settings:
                        properties:
                          blue_green_settings:
                            properties:
                              autoscaled_rollout_policy:
                                properties:
                                  wait_for_drain_duration:
                                    type: string
                                type: object
                              node_pool_soak_duration:
                                type: string
                              standard_rollout_policy:
                                properties:
                                  batch_node_count:
                                    anyOf:
                                    - maximum: 2147483647
                                      minimum: 1
                                    - enum:
                                      - 0
                                    format: int32
                                    type: integer
                                  batch_percentage:
                                    anyOf:
                                    - exclusiveMinimum: true
                                      maximum: 1
                                      minimum: 0
                                    - enum:
                                      - 0
                                    format: double
                                    type: number
                                  batch_soak_duration:
                                    type: string
                                type: object
                            type: object
                          max_surge:
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                          max_unavailable:
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                          strategy:
                            enum:
                            - NODE_POOL_UPDATE_STRATEGY_UNSPECIFIED
                            - SURGE
                            - BLUE_GREEN
                            - SHORT_LIVED
                            type: string
                        type: object
                    type: object
                  auto_provisioning_locations:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  auto_provisioning_restriction_config:
                    properties:
                      authorized_service_accounts:
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      service_account_permission_check:
                        enum:
                        - PERMISSION_CHECK_MODE_UNSPECIFIED
                        - DISABLED
                        - ENABLED
                        type: string
                    type: object
                  autopilot_general_profile:
                    enum:
                    - AUTOPILOT_GENERAL_PROFILE_UNSPECIFIED
                    - NONE
                    - NO_PERFORMANCE
                    type: string
                  autoscaling_profile:
                    enum:
                    - PROFILE_UNSPECIFIED
                    - BALANCED
                    - OPTIMIZE_UTILIZATION
                    type: string
                  default_compute_class:
                    type: string
                  default_compute_class_enabled:
                    type: boolean
                  enabled:
                    type: boolean
                  resource_limits:
                    items:
                      properties:
                        maximum:
                          format: int64
                          minimum: 1
                          type: integer
                        minimum:
                          format: int64
                          minimum: 0
                          type: integer
                        resource_type:
                          minLength: 1
                          type: string
                      required:
                      - resource_type
                      - maximum
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - resource_type
                    x-kubernetes-list-type: map
                  scale_to_zero_config:
                    properties:
                      delay:
                        type: string
                      enabled:
                        type: boolean
                    type: object
                type: object
              cluster_ipv4_cidr:
                type: string
              cluster_telemetry:
                properties:
                  type:
                    enum:
                    - UNSPECIFIED
                    - DISABLED
                    - ENABLED
                    - SYSTEM_ONLY
                    minLength: 1
                    type: string
                required:
                - type
                type: object
              confidential_nodes:
                properties:
                  confidential_instance_type:
                    enum:
                    - CONFIDENTIAL_INSTANCE_TYPE_UNSPECIFIED
                    - SEV
                    - SEV_SNP
                    - TDX
                    type: string
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              control_plane_egress:
                properties:
                  mode:
                    enum:
                    - MODE_UNSPECIFIED
                    - VIA_CONTROL_PLANE
                    - NONE
                    minLength: 1
                    type: string
                required:
                - mode
                type: object
              control_plane_endpoints_config:
                properties:
                  dns_endpoint_config:
                    properties:
                      allow_external_traffic:
                        type: boolean
                      enable_k8s_certs_via_dns:
                        type: boolean
                      enable_k8s_tokens_via_dns:
                        type: boolean
                    type: object
                  ip_endpoints_config:
                    properties:
                      enabled:
                        type: boolean
                    type: object
                type: object
              cost_management_config:
                properties:
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              database_encryption:
                properties:
                  key_name:
                    type: string
                  state:
                    enum:
                    - ENCRYPTED
                    - DECRYPTED
                    - ALL_OBJECTS_ENCRYPTION_ENABLED
                    minLength: 1
                    type: string
                required:
                - state
                type: object
              datapath_provider:
                enum:
                - DATAPATH_PROVIDER_UNSPECIFIED
                - LEGACY_DATAPATH
                - ADVANCED_DATAPATH
                - MIGRATE_TO_LEGACY_DATAPATH
                - MIGRATE_TO_ADVANCED_DATAPATH
                type: string
              dataplane_optimization_mode:
                enum:
                - SCALABILITY_MODE_UNSPECIFIED
                - DISABLED
                - SCALE_OPTIMIZED
                type: string
              default_max_pods_per_node:
                anyOf:
                - maximum: 512
                  minimum: 8
                - enum:
                  - 0
                format: int64
                type: integer
              default_snat_status:
                properties:
                  disabled:
                    type: boolean
                required:
                - disabled
                type: object
              deletion_policy:
                enum:
                - DELETE
                - PREVENT
                - ABANDON
                type: string
              deletion_protection:
                type: boolean
              description:
                type: string
              desired_emulated_version:
                type: string
              disable_l4_lb_firewall_reconciliation:
                type: boolean
              dns_config:
                properties:
                  additive_vpc_scope_dns_domain:
                    type: string
                  cluster_dns:
                    enum:
                    - PROVIDER_UNSPECIFIED
                    - PLATFORM_DEFAULT
                    - CLOUD_DNS
                    - KUBE_DNS
                    type: string
                  cluster_dns_domain:
                    type: string
                  cluster_dns_scope:
                    enum:
                    - DNS_SCOPE_UNSPECIFIED
                    - CLUSTER_SCOPE
                    - VPC_SCOPE
                    type: string
                type: object
              enable_autopilot:
                type: boolean
              enable_cilium_clusterwide_network_policy:
                type: boolean
              enable_fqdn_network_policy:
                type: boolean
              enable_intranode_visibility:
                type: boolean
              enable_k8s_beta_apis:
                properties:
                  enabled_apis:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              enable_kubernetes_alpha:
                type: boolean
              enable_l4_ilb_subsetting:
                type: boolean
              enable_legacy_abac:
                type: boolean
              enable_multi_networking:
                type: boolean
              enable_shielded_nodes:
                type: boolean
              enable_tpu:
                type: boolean
              enterprise_config:
                properties:
                  desired_tier:
                    enum:
                    - CLUSTER_TIER_UNSPECIFIED
                    - STANDARD
                    - ENTERPRISE
                    type: string
                type: object
              extra:
                type: object
                x-kubernetes-preserve-unknown-fields: true
              fleet:
                properties:
                  membership_type:
                    enum:
                    - MEMBERSHIP_TYPE_UNSPECIFIED
                    - LIGHTWEIGHT
                    type: string
                  project:
                    type: string
                type: object
              gateway_api_config:
                properties:
                  channel:
                    enum:
                    - CHANNEL_UNSPECIFIED
                    - CHANNEL_DISABLED
                    - CHANNEL_EXPERIMENTAL
                    - CHANNEL_STANDARD
                    minLength: 1
                    type: string
                required:
                - channel
                type: object
              gke_auto_upgrade_config:
                properties:
                  patch_mode:
                    enum:
                    - PATCH_MODE_UNSPECIFIED
                    - ACCELERATED
                    minLength: 1
                    type: string
                required:
                - patch_mode
                type: object
              granular_nat_config:
                properties:
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              identity_service_config:
                properties:
                  enabled:
                    type: boolean
                type: object
              ignore_node_count_changes:
                type: boolean
              in_transit_encryption_config:
                enum:
                - IN_TRANSIT_ENCRYPTION_CONFIG_UNSPECIFIED
                - IN_TRANSIT_ENCRYPTION_DISABLED
                - IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT
                type: string
              initial_node_count:
                anyOf:
                - maximum: 2147483647
                  minimum: 1
                - enum:
                  - 0
                format: int32
                type: integer
              ip_allocation_policy:
                properties:
                  additional_ip_ranges_configs:
                    items:
                      properties:
                        pod_ipv4_range_names:
                          items:
                            maxLength: 63
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        status:
                          enum:
                          - STATUS_UNSPECIFIED
                          - ACTIVE
                          - DRAINING
                          type: string
                        subnetwork:
                          minLength: 1
                          type: string
                      required:
                      - subnetwork
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  additional_pod_ranges_config:
                    properties:
                      pod_range_names:
                        items:
                          maxLength: 63
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                  auto_ipam_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  cluster_ipv4_cidr_block:
                    type: string
                  cluster_secondary_range_name:
                    maxLength: 63
                    type: string
                  create_subnetwork:
                    type: boolean
                  ipv6_access_type:
                    enum:
                    - IPV6_ACCESS_TYPE_UNSPECIFIED
                    - INTERNAL
                    - EXTERNAL
                    type: string
                  network_tier_config:
                    properties:
                      network_tier:
                        enum:
                        - NETWORK_TIER_UNSPECIFIED
                        - NETWORK_TIER_DEFAULT
                        - NETWORK_TIER_PREMIUM
                        - NETWORK_TIER_STANDARD
                        minLength: 1
                        type: string
                    required:
                    - network_tier
                    type: object
                  node_ipv4_cidr_block:
                    type: string
                  pod_cidr_overprovision_config:
                    properties:
                      disabled:
                        type: boolean
                    required:
                    - disabled
                    type: object
                  services_ipv4_cidr_block:
                    type: string
                  services_secondary_range_name:
                    maxLength: 63
                    type: string
                  stack_type:
                    enum:
                    - STACK_TYPE_UNSPECIFIED
                    - IPV4
                    - IPV4_IPV6
                    type: string
                  subnetwork_name:
                    maxLength: 63
                    type: string
                type: object
              location:
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: cannot be changed
                  rule: self == oldSelf
              logging_config:
                properties:
                  enable_components:
                    items:
                      enum:
                      - SYSTEM_COMPONENTS
                      - WORKLOADS
                      - APISERVER
                      - SCHEDULER
                      - CONTROLLER_MANAGER
                      - KCP_SSHD
                      - KCP_CONNECTION
                      - KCP_HPA
                      - KCP_VPA
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              logging_service:
                enum:
                - logging.googleapis.com/kubernetes
                - none
                type: string
              maintenance_policy:
                properties:
                  daily_maintenance_window:
                    properties:
                      start_time:
                        minLength: 1
                        type: string
                    required:
                    - start_time
                    type: object
                  disruption_budget:
                    properties:
                      minor_version_disruption_interval:
                        type: string
                      patch_version_disruption_interval:
                        type: string
                    type: object
                  maintenance_exclusions:
                    items:
                      properties:
                        end_time:
                          type: string
                        exclusion_name:
                          minLength: 1
                          type: string
                        exclusion_options:
                          properties:
                            end_time_behavior:
                              enum:
                              - END_TIME_BEHAVIOR_UNSPECIFIED
                              - UNTIL_END_OF_SUPPORT
                              type: string
                            scope:
                              enum:
                              - NO_UPGRADES
                              - NO_MINOR_UPGRADES
                              - NO_MINOR_OR_NODE_UPGRADES
                              minLength: 1
                              type: string
                          required:
                          - scope
                          type: object
                        start_time:
                          minLength: 1
                          type: string
                      required:
                      - exclusion_name
                      - start_time
                      type: object
                    maxItems: 20
                    type: array
                    x-kubernetes-list-map-keys:
                    - exclusion_name
                    x-kubernetes-list-type: map
                  recurring_maintenance_window:
                    properties:
                      delay_until:
                        properties:
                          day:
                            format: int32
                            maximum: 31
                            minimum: 0
                            type: integer
                          month:
                            format: int32
                            maximum: 12
                            minimum: 0
                            type: integer
                          year:
                            format: int32
                            maximum: 9999
                            minimum: 0
                            type: integer
                        type: object
                      recurrence:
                        minLength: 1
                        type: string
                      window_duration:
                        minLength: 1
                        type: string
                      window_start_time:
                        properties:
                          hours:
                            format: int32
                            maximum: 23
                            minimum: 0
                            type: integer
                          minutes:
                            format: int32
                            maximum: 59
                            minimum: 0
                            type: integer
                          seconds:
                            format: int32
                            maximum: 59
                            minimum: 0
                            type: integer
                        type: object
                    required:
                    - window_start_time
                    - window_duration
                    - recurrence
                    type: object
                  recurring_window:
                    properties:
                      end_time:
                        minLength: 1
                        type: string
                      recurrence:
                        minLength: 1
                        type: string
                      start_time:
                        minLength: 1
                        type: string
                    required:
                    - start_time
                    - end_time
                    - recurrence
                    type: object
                type: object
              managed_machine_learning_diagnostics_config:
                properties:
                  enabled:
                    type: boolean
                type: object
              managed_opentelemetry_config:
                properties:
                  scope:
                    enum:
                    - SCOPE_UNSPECIFIED
                    - NONE
                    - COLLECTION_AND_INSTRUMENTATION_COMPONENTS
                    type: string
                type: object
              master_auth:
                properties:
                  client_certificate_config:
                    properties:
                      issue_client_certificate:
                        type: boolean
                    required:
                    - issue_client_certificate
                    type: object
                type: object
              master_authorized_networks_config:
                properties:
                  cidr_blocks:
                    items:
                      properties:
                        cidr_block:
                          minLength: 1
                          type: string
                        display_name:
                          type: string
                      required:
                      - cidr_block
                      type: object
                    maxItems: 100
                    type: array
                    x-kubernetes-list-type: atomic
                  gcp_public_cidrs_access_enabled:
                    type: boolean
                  private_endpoint_enforcement_enabled:
                    type: boolean
                type: object
              mesh_certificates:
                properties:
                  enable_certificates:
                    type: boolean
                required:
                - enable_certificates
                type: object
              min_master_version:
                type: string
              monitoring_config:
                properties:
                  advanced_datapath_observability_config:
                    properties:
                      enable_metrics:
                        type: boolean
                      enable_relay:
                        type: boolean
                    required:
                    - enable_metrics
                    - enable_relay
                    type: object
                  enable_components:
                    items:
                      enum:
                      - SYSTEM_COMPONENTS
                      - APISERVER
                      - SCHEDULER
                      - CONTROLLER_MANAGER
                      - STORAGE
                      - HPA
                      - POD
                      - DAEMONSET
                      - DEPLOYMENT
                      - STATEFULSET
                      - CADVISOR
                      - KUBELET
                      - DCGM
                      - JOBSET
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  managed_prometheus:
                    properties:
                      auto_monitoring_config:
                        properties:
                          scope:
                            enum:
                            - SCOPE_UNSPECIFIED
                            - ALL
                            - NONE
                            minLength: 1
                            type: string
                        required:
                        - scope
                        type: object
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
              monitoring_service:
                enum:
                - monitoring.googleapis.com/kubernetes
                - none
                type: string
              name:
                maxLength: 40
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: cannot be changed
                  rule: self == oldSelf
              network:
                type: string
              network_performance_config:
                properties:
                  total_egress_bandwidth_tier:
                    enum:
                    - TIER_UNSPECIFIED
                    - TIER_1
                    minLength: 1
                    type: string
                required:
                - total_egress_bandwidth_tier
                type: object
              network_policy:
                properties:
                  enabled:
                    type: boolean
                  provider:
                    enum:
                    - PROVIDER_UNSPECIFIED
                    - CALICO
                    type: string
                required:
                - enabled
                type: object
              network_suite:
                enum:
                - NETWORK_SUITE_UNSPECIFIED
                - NETWORK_SUITE_ESSENTIALS
                - NETWORK_SUITE_STANDARD
                - NETWORK_SUITE_ENTERPRISE
                type: string
              networking_mode:
                enum:
                - VPC_NATIVE
                - ROUTES
                type: string
              node_config:
                properties:
                  advanced_machine_features:
                    properties:
                      enable_nested_virtualization:
                        type: boolean
                      performance_monitoring_unit:
                        enum:
                        - PERFORMANCE_MONITORING_UNIT_UNSPECIFIED
                        - ARCHITECTURAL
                        - STANDARD
                        - ENHANCED
                        type: string
                      threads_per_core:
                        anyOf:
                        - enum:
                          - 1
                          - 2
                        - enum:
                          - 0
                        format: int64
                        type: integer
                    type: object
                  boot_disk:
                    properties:
                      disk_type:
                        type: string
                      provisioned_iops:
                        anyOf:
                        - minimum: 1
                        - enum:
                          - 0
                        format: int64
                        type: integer
                      provisioned_throughput:
                        anyOf:
                        - minimum: 1
                        - enum:
                          - 0
                        format: int64
                        type: integer
                      size_gb:
                        anyOf:
                        - maximum: 65536
                          minimum: 12
                        - enum:
                          - 0
                        format: int32
                        type: integer
                    type: object
                  boot_disk_kms_key:
                    type: string
                  confidential_nodes:
                    properties:
                      confidential_instance_type:
                        enum:
                        - CONFIDENTIAL_INSTANCE_TYPE_UNSPECIFIED
                        - SEV
                        - SEV_SNP
                        - TDX
                        type: string
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  consolidation_delay:
                    type: string
                  containerd_config:
                    properties:
                      private_registry_access_config:
                        properties:
                          certificate_authority_domain_configs:
                            items:
                              properties:
                                fqdns:
                                  items:
                                    type: string
                                  minItems: 1
                                  type: array
                                  x-kubernetes-list-type: atomic
                                gcp_secret_manager_certificate_config:
                                  properties:
                                    secret_uri:
                                      minLength: 1
                                      type: string
                                  required:
                                  - secret_uri
                                  type: object
                              required:
                              - fqdns
                              - gcp_secret_manager_certificate_config
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          enabled:
                            type: boolean
                        required:
                        - enabled
                        type: object
                      registry_hosts:
                        items:
                          properties:
                            hosts:
                              items:
                                properties:
                                  capabilities:
                                    items:
                                      enum:
                                      - HOST_CAPABILITY_PULL
                                      - HOST_CAPABILITY_RESOLVE
                                      - HOST_CAPABILITY_PUSH
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  cas:
                                    items:
                                      properties:
                                        gcp_secret_manager_secret_uri:
                                          type: string
                                      type: object
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  clients:
                                    items:
                                      properties:
                                        cert:
                                          properties:
                                            gcp_secret_manager_secret_uri:
                                              type: string
                                          type: object
                                        key:
                                          properties:
                                            gcp_secret_manager_secret_uri:
                                              type: string
                                          type: object
                                      required:
                                      - cert
                                      type: object
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  dial_timeout:
                                    type: string
                                  headers:
                                    items:
                                      properties:
                                        key:
                                          minLength: 1
                                          type: string
                                        values:
                                          items:
                                            type: string
                                          minItems: 1
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      required:
                                      - key
                                      - values
                                      type: object
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  host:
                                    minLength: 1
                                    type: string
                                  override_path:
                                    type: boolean
                                required:
                                - host
                                type: object
                              maxItems: 10
                              type: array
                              x-kubernetes-list-type: atomic
                            server:
                              minLength: 1
                              type: string
                          required:
                          - server
                          type: object
                        maxItems: 25
                        type: array
                        x-kubernetes-list-map-keys:
                        - server
                        x-kubernetes-list-type: map
                      writable_cgroups:
                        properties:
                          enabled:
                            type: boolean
                        required:
                        - enabled
                        type: object
                    type: object
                  disk_size_gb:
                    anyOf:
                    - maximum: 65536
                      minimum: 12
                    - enum:
                      - 0
                    format: int32
                    type: integer
                  disk_type:
                    type: string
                  enable_confidential_storage:
                    type: boolean
                  ephemeral_storage_config:
                    properties:
                      local_ssd_count:
                        format: int32
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                    type: object
                  ephemeral_storage_local_ssd_config:
                    properties:
                      data_cache_count:
                        format: int32
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                      ephemeral_capacity_gb:
                        anyOf:
                        - minimum: 1
                        - enum:
                          - 0
                        format: int64
                        type: integer
                      local_ssd_count:
                        anyOf:
                        - maximum: 2147483647
                          minimum: 1
                        - enum:
                          - 0
                        format: int32
                        type: integer
                    type: object
                  fast_socket:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  flex_start:
                    type: boolean
                  gcfs_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  gpudirect_strategy:
                    enum:
                    - GPU_DIRECT_STRATEGY_UNSPECIFIED
                    - RDMA
                    - rdma
                    type: string
                  guest_accelerators:
                    items:
                      properties:
                        count:
                          format: int64
                          minimum: 0
                          type: integer
                        gpu_driver_installation_config:
                          properties:
                            gpu_driver_version:
                              enum:
                              - GPU_DRIVER_VERSION_UNSPECIFIED
                              - INSTALLATION_DISABLED
                              - DEFAULT
                              - LATEST
                              - SPECIFIC
                              minLength: 1
                              type: string
                            specific_version:
                              type: string
                          required:
                          - gpu_driver_version
                          type: object
                        gpu_partition_size:
                          type: string
                        gpu_sharing_config:
                          properties:
                            gpu_sharing_strategy:
                              enum:
                              - GPU_SHARING_STRATEGY_UNSPECIFIED
                              - TIME_SHARING
                              - MPS
                              minLength: 1
                              type: string
                            max_shared_clients_per_gpu:
                              format: int64
                              maximum: 48
                              minimum: 0
                              type: integer
                          required:
                          - gpu_sharing_strategy
                          - max_shared_clients_per_gpu
                          type: object
                        type:
                          minLength: 1
                          type: string
                      required:
                      - type
                      - count
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  gvnic:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  host_maintenance_policy:
                    properties:
                      maintenance_interval:
                        enum:
                        - MAINTENANCE_INTERVAL_UNSPECIFIED
                        - AS_NEEDED
                        - PERIODIC
                        type: string
                      opportunistic_maintenance_strategy:
                        properties:
                          maintenance_availability_window:
                            type: string
                          min_nodes_per_pool:
                            format: int64
                            minimum: 0
                            type: integer
                          node_idle_time_window:
                            type: string
                        type: object
                    type: object
                  image_type:
                    type: string
                  kubelet_config:
                    properties:
                      allowed_unsafe_sysctls:
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      container_log_max_files:
                        anyOf:
                        - maximum: 10
                          minimum: 2
                        - enum:
                          - 0
                        format: int32
                        type: integer
                      container_log_max_size:
                        type: string
                      container_log_max_workers:
                        anyOf:
                        - maximum: 10
                          minimum: 1
                        - enum:
                          - 0
                        format: int32
                        type: integer
                      container_log_monitor_interval:
                        type: string
                      cpu_cfs_quota:
                        type: boolean
                      cpu_cfs_quota_period:
                        type: string
                      cpu_manager_policy:
                        enum:
                        - none
                        - static
                        type: string
                      crash_loop_back_off:
                        properties:
                          max_container_restart_period:
                            type: string
                        type: object
                      eviction_max_pod_grace_period_seconds:
                        format: int32
                        maximum: 300
                        minimum: 0
                        type: integer
                      eviction_minimum_reclaim:
                        properties:
                          imagefs_available:
                            type: string
                          imagefs_inodes_free:
                            type: string
                          memory_available:
                            type: string
                          nodefs_available:
                            type: string
                          nodefs_inodes_free:
                            type: string
                          pid_available:
                            type: string
                        type: object
                      eviction_soft:
                        properties:
                          imagefs_available:
                            type: string
                          imagefs_inodes_free:
                            type: string
                          memory_available:
                            type: string
                          nodefs_available:
                            type: string
                          nodefs_inodes_free:
                            type: string
                          pid_available:
                            type: string
                        type: object
                      eviction_soft_grace_period:
                        properties:
                          imagefs_available:
                            type: string
                          imagefs_inodes_free:
                            type: string
                          memory_available:
                            type: string
                          nodefs_available:
                            type: string
                          nodefs_inodes_free:
                            type: string
                          pid_available:
                            type: string
                        type: object
                      image_gc_high_threshold_percent:
                        anyOf:
                        - maximum: 85
                          minimum: 10
                        - enum:
                          - 0
                        format: int32
                        type: integer
                      image_gc_low_threshold_percent:
                        anyOf:
                        - maximum: 85
                          minimum: 10
                        - enum:
                          - 0
                        format: int32
                        type: integer
                      image_maximum_gc_age:
                        type: string
                      image_minimum_gc_age:
                        type: string
                      insecure_kubelet_readonly_port_enabled:
                        type: boolean
                      max_parallel_image_pulls:
                        anyOf:
                        - maximum: 5
                          minimum: 2
                        - enum:
                          - 0
                        format: int32
                        type: integer
                      memory_manager:
                        properties:
                          policy:
                            enum:
                            - None
                            - Static
                            - none
                            - static
                            type: string
                        type: object
                      pod_pids_limit:
                        anyOf:
                        - maximum: 4194304
                          minimum: 1024
                        - enum:
                          - 0
                        format: int64
                        type: integer
                      reserved_resources_config:
                        properties:
                          cpu_reserved_millicore:
                            format: int64
                            minimum: 0
                            type: integer
                          memory_reserved_mib:
                            format: int64
                            minimum: 0
                            type: integer
                        type: object
                      reserved_system_cpus:
                        type: string
                      shutdown_grace_period_critical_pods_seconds:
                        format: int32
                        maximum: 120
                        minimum: 0
                        type: integer
                      shutdown_grace_period_seconds:
                        enum:
                        - 0
                        - 30
                        - 120
                        format: int32
                        type: integer
                      single_process_oom_kill:
                        type: boolean
                      topology_manager:
                        properties:
                          policy:
                            enum:
                            - none
                            - best-effort
                            - restricted
                            - single-numa-node
                            type: string
                          scope:
                            enum:
                            - container
                            - pod
                            type: string
                        type: object
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  linux_node_config:
                    properties:
                      accurate_time_config:
                        properties:
                          enable_ptp_kvm_time_sync:
                            type: boolean
                        type: object
                      additional_etc_hosts:
                        items:
                          properties:
                            host:
                              minLength: 1
                              type: string
                            ip:
                              minLength: 1
                              type: string
                          required:
                          - host
                          - ip
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      additional_etc_resolv_conf:
                        items:
                          properties:
                            key:
                              minLength: 1
                              type: string
                            values:
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      additional_etc_systemd_resolved_conf:
                        items:
                          properties:
                            key:
                              minLength: 1
                              type: string
                            values:
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      cgroup_mode:
                        enum:
                        - CGROUP_MODE_UNSPECIFIED
                        - CGROUP_MODE_V1
                        - CGROUP_MODE_V2
                        type: string
                      custom_node_init:
                        properties:
                          init_script:
                            properties:
                              args:
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                              gcp_secret_manager_secret_uri:
                                type: string
                              gcs_generation:
                                anyOf:
                                - minimum: 1
                                - enum:
                                  - 0
                                format: int64
                                type: integer
                              gcs_uri:
                                type: string
                            type: object
                        type: object
                      disk_io_scheduler:
                        properties:
                          node_attached_disk_io_scheduler:
                            enum:
                            - mq-deadline
                            - bfq
                            - kyber
                            - none
                            type: string
                          node_system_io_scheduler:
                            enum:
                            - mq-deadline
                            - bfq
                            - kyber
                            - none
                            type: string
                        type: object
                      hugepages_config:
                        properties:
                          hugepage_size_1g:
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                          hugepage_size_2m:
                            format: int32
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                        type: object
                      kernel_overrides:
                        properties:
                          kernel_commandline_overrides:
                            properties:
                              init_on_alloc:
                                enum:
                                - INIT_ON_ALLOC_UNSPECIFIED
                                - INIT_ON_ALLOC_OFF
                                type: string
                              spec_rstack_overflow:
                                enum:
                                - SPEC_RSTACK_OVERFLOW_UNSPECIFIED
                                - SPEC_RSTACK_OVERFLOW_OFF
                                type: string
                            type: object
                          lru_gen:
                            properties:
                              enabled:
                                type: boolean
                              min_ttl_ms:
                                format: int32
                                maximum: 2147483647
                                minimum: 0
                                type: integer
                            type: object
                        type: object
                      node_kernel_module_loading:
                        properties:
                          policy:
                            enum:
                            - POLICY_UNSPECIFIED
                            - ENFORCE_SIGNED_MODULES
                            - DO_NOT_ENFORCE_SIGNED_MODULES
                            type: string
                        type: object
                      node_vfio_config:
                        properties:
                          dma_entry_limit:
                            anyOf:
                            - maximum: 4194304
                              minimum: 65535
                            - enum:
                              - 0
                            format: int32
                            type: integer
                        type: object
                      swap_config:
                        properties:
                          boot_disk_profile:
                            properties:
                              swap_size_gib:
                                anyOf:
                                - minimum: 1
                                - enum:
                                  - 0
                                format: int64
                                type: integer
                              swap_size_percent:
                                anyOf:
                                - maximum: 100
                                  minimum: 1
                                - enum:
                                  - 0
                                format: int32
                                type: integer
                            type: object
                          dedicated_local_ssd_profile:
                            properties:
                              disk_count:
                                anyOf:
                                - minimum: 1
                                - enum:
                                  - 0
                                format: int64
                                type: integer
                            type: object
                          enabled:
                            type: boolean
                          encryption_config:
                            properties:
                              disabled:
                                type: boolean
                            type: object
                          ephemeral_local_ssd_profile:
                            properties:
                              swap_size_gib:
                                anyOf:
                                - minimum: 1
                                - enum:
                                  - 0
                                format: int64
                                type: integer
                              swap_size_percent:
                                anyOf:
                                - maximum: 100
                                  minimum: 1
                                - enum:
                                  - 0
                                format: int32
                                type: integer
                            type: object
                        type: object
                      sysctls:
                        additionalProperties:
                          type: string
                        type: object
                      time_zone:
                        type: string
                      transparent_hugepage_defrag:
                        enum:
                        - TRANSPARENT_HUGEPAGE_DEFRAG_UNSPECIFIED
                        - TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS
                        - TRANSPARENT_HUGEPAGE_DEFRAG_DEFER
                        - TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE
                        - TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE
                        - TRANSPARENT_HUGEPAGE_DEFRAG_NEVER
                        type: string
                      transparent_hugepage_enabled:
                        enum:
                        - TRANSPARENT_HUGEPAGE_ENABLED_UNSPECIFIED
                        - TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS
                        - TRANSPARENT_HUGEPAGE_ENABLED_MADVISE
                        - TRANSPARENT_HUGEPAGE_ENABLED_NEVER
                        type: string
                    type: object
                  local_nvme_ssd_block_config:
                    properties:
                      local_ssd_count:
                        anyOf:
                        - maximum: 2147483647
                          minimum: 1
                        - enum:
                          - 0
                        format: int32
                        type: integer
                    type: object
                  local_ssd_count:
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                  local_ssd_encryption_mode:
                    enum:
                    - LOCAL_SSD_ENCRYPTION_MODE_UNSPECIFIED
                    - STANDARD_ENCRYPTION
                    - EPHEMERAL_KEY_ENCRYPTION
                    type: string
                  logging_variant:
                    enum:
                    - VARIANT_UNSPECIFIED
                    - DEFAULT
                    - MAX_THROUGHPUT
                    type: string
                  machine_type:
                    type: string
                  max_run_duration:
                    type: string
                  metadata:
                    additionalProperties:
                      maxLength: 32768
                      type: string
                    type: object
                  min_cpu_platform:
                    type: string
                  node_group:
                    type: string
                  node_image_config:
                    properties:
                      image:
                        type: string
                      image_project:
                        type: string
                    type: object
                  oauth_scopes:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  preemptible:
                    type: boolean
                  reservation_affinity:
                    properties:
                      consume_reservation_type:
                        enum:
                        - UNSPECIFIED
                        - NO_RESERVATION
                        - ANY_RESERVATION
                        - SPECIFIC_RESERVATION
                        - ANY_RESERVATION_THEN_FAIL
                        minLength: 1
                        type: string
                      key:
                        type: string
                      values:
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - consume_reservation_type
                    type: object
                  resource_labels:
                    additionalProperties:
                      type: string
                    maxProperties: 64
                    type: object
                  resource_manager_tags:
                    additionalProperties:
                      type: string
                    type: object
                  sandbox_config:
                    properties:
                      sandbox_type:
                        enum:
                        - gvisor
                        type: string
                      type:
                        enum:
                        - UNSPECIFIED
                        - GVISOR
                        - MICROVM
                        type: string
                    type: object
                  secondary_boot_disks:
                    items:
                      properties:
                        disk_image:
                          type: string
                        mode:
                          enum:
                          - MODE_UNSPECIFIED
                          - CONTAINER_IMAGE_CACHE
                          type: string
                      type: object
                    maxItems: 127
                    type: array
                    x-kubernetes-list-type: atomic
                  service_account:
                    type: string
                  shielded_instance_config:
                    properties:
                      enable_integrity_monitoring:
                        type: boolean
                      enable_secure_boot:
                        type: boolean
                    type: object
                  sole_tenant_config:
                    properties:
                      min_node_cpus:
                        anyOf:
                        - maximum: 2147483647
                          minimum: 1
                        - enum:
                          - 0
                        format: int32
                        type: integer
                      node_affinities:
                        items:
                          properties:
                            key:
                              minLength: 1
                              type: string
                            operator:
                              enum:
                              - IN
                              - NOT_IN
                              minLength: 1
                              type: string
                            values:
                              items:
                                type: string
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          - values
                          type: object
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - node_affinities
                    type: object
                  spot:
                    type: boolean
                  storage_pools:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  tags:
                    items:
                      maxLength: 63
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  taint_config:
                    properties:
                      architecture_taint_behavior:
                        enum:
                        - ARCHITECTURE_TAINT_BEHAVIOR_UNSPECIFIED
                        - NONE
                        - ARM
                        minLength: 1
                        type: string
                    required:
                    - architecture_taint_behavior
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          enum:
                          - NO_SCHEDULE
                          - PREFER_NO_SCHEDULE
                          - NO_EXECUTE
                          minLength: 1
                          type: string
                        key:
                          minLength: 1
                          type: string
                        value:
                          type: string
                      required:
                      - key
                      - effect
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  windows_node_config:
                    properties:
                      osversion:
                        enum:
                        - OS_VERSION_UNSPECIFIED
                        - OS_VERSION_LTSC2019
                        - OS_VERSION_LTSC2022
                        - OS_VERSION_LTSC2025
                        type: string
                    type: object
                  workload_metadata_config:
                    properties:
                      mode:
                        enum:
                        - MODE_UNSPECIFIED
                        - GCE_METADATA
                        - GKE_METADATA
                        minLength: 1
                        type: string
                    required:
                    - mode
                    type: object
                type: object
              node_creation_config:
                properties:
                  node_creation_mode:
                    enum:
                    - MODE_UNSPECIFIED
                    - VIA_KUBELET
                    - VIA_CONTROL_PLANE
                    minLength: 1
                    type: string
                required:
                - node_creation_mode
                type: object
              node_locations:
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              node_pool_auto_config:
                properties:
                  linux_node_config:
                    properties:
                      cgroup_mode:
                        enum:
                        - CGROUP_MODE_UNSPECIFIED
                        - CGROUP_MODE_V1
                        - CGROUP_MODE_V2
                        type: string
                      node_kernel_module_loading:
                        properties:
                          policy:
                            enum:
                            - POLICY_UNSPECIFIED
                            - ENFORCE_SIGNED_MODULES
                            - DO_NOT_ENFORCE_SIGNED_MODULES
                            type: string
                        type: object
                    type: object
                  network_tags:
                    properties:
                      tags:
                        items:
                          maxLength: 63
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                  node_kubelet_config:
                    properties:
                      insecure_kubelet_readonly_port_enabled:
                        type: boolean
                    type: object
                  resource_manager_tags:
                    additionalProperties:
                      type: string
                    type: object
                type: object
              node_pool_defaults:
                properties:
                  node_config_defaults:
                    properties:
                      containerd_config:
                        properties:
                          private_registry_access_config:
                            properties:
                              certificate_authority_domain_configs:
                                items:
                                  properties:
                                    fqdns:
                                      items:
                                        type: string
                                      minItems: 1
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    gcp_secret_manager_certificate_config:
                                      properties:
                                        secret_uri:
                                          minLength: 1
                                          type: string
                                      required:
                                      - secret_uri
                                      type: object
                                  required:
                                  - fqdns
                                  - gcp_secret_manager_certificate_config
                                  type: object
                                type: array
                                x-kubernetes-list-type: atomic
                              enabled:
                                type: boolean
                            required:
                            - enabled
                            type: object
                          registry_hosts:
                            items:
                              properties:
                                hosts:
                                  items:
                                    properties:
                                      capabilities:
                                        items:
                                          enum:
                                          - HOST_CAPABILITY_PULL
                                          - HOST_CAPABILITY_RESOLVE
                                          - HOST_CAPABILITY_PUSH
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      cas:
                                        items:
                                          properties:
                                            gcp_secret_manager_secret_uri:
                                              type: string
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      clients:
                                        items:
                                          properties:
                                            cert:
                                              properties:
                                                gcp_secret_manager_secret_uri:
                                                  type: string
                                              type: object
                                            key:
                                              properties:
                                                gcp_secret_manager_secret_uri:
                                                  type: string
                                              type: object
                                          required:
                                          - cert
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      dial_timeout:
                                        type: string
                                      headers:
                                        items:
                                          properties:
                                            key:
                                              minLength: 1
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              minItems: 1
                                              type: array
                                              x-kubernetes-list-type: atomic
                                          required:
                                          - key
                                          - values
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      host:
                                        minLength: 1
                                        type: string
                                      override_path:
                                        type: boolean
                                    required:
                                    - host
                                    type: object
                                  maxItems: 10
                                  type: array
                                  x-kubernetes-list-type: atomic
                                server:
                                  minLength: 1
                                  type: string
                              required:
                              - server
                              type: object
                            maxItems: 25
                            type: array
                            x-kubernetes-list-map-keys:
                            - server
                            x-kubernetes-list-type: map
                          writable_cgroups:
                            properties:
                              enabled:
                                type: boolean
                            required:
                            - enabled
                            type: object
                        type: object
                      gcfs_config:
                        properties:
                          enabled:
                            type: boolean
                        required:
                        - enabled
                        type: object
                      insecure_kubelet_readonly_port_enabled:
                        type: boolean
                      logging_variant:
                        enum:
                        - VARIANT_UNSPECIFIED
                        - DEFAULT
                        - MAX_THROUGHPUT
                        type: string
                    type: object
                type: object
              node_pools:
                items:
                  properties:
                    autoscaling:
                      properties:
                        location_policy:
                          enum:
                          - LOCATION_POLICY_UNSPECIFIED
                          - BALANCED
                          - ANY
                          type: string
                        max_node_count:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        min_node_count:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        total_max_node_count:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        total_min_node_count:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                      type: object
                    best_effort_provisioning:
                      properties:
                        enabled:
                          type: boolean
                        min_provision_nodes:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                      required:
                      - enabled
                      type: object
                    cluster:
                      type: string
                    deletion_policy:
                      enum:
                      - DELETE
                      - PREVENT
                      - ABANDON
                      type: string
                    extra:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    ignore_node_count_changes:
                      type: boolean
                    initial_node_count:
                      format: int32
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    location:
                      type: string
                    maintenance_policy:
                      properties:
                        exclusion_until_end_of_support:
                          properties:
                            enabled:
                              type: boolean
                          type: object
                      type: object
                    management:
                      properties:
                        auto_repair:
                          type: boolean
                        auto_upgrade:
                          type: boolean
                      type: object
                    max_pods_per_node:
                      anyOf:
                      - maximum: 512
                        minimum: 8
                      - enum:
                        - 0
                      format: int64
                      type: integer
                    name:
                      maxLength: 40
                      type: string
                    name_prefix:
                      maxLength: 31
                      type: string
                    network_config:
                      properties:
                        accelerator_network_profile:
                          type: string
                        additional_node_network_configs:
                          items:
                            properties:
                              network:
                                type: string
                              subnetwork:
                                type: string
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        additional_pod_network_configs:
                          items:
                            properties:
                              max_pods_per_node:
                                anyOf:
                                - minimum: 1
                                - enum:
                                  - 0
                                format: int64
                                type: integer
                              network_attachment:
                                type: string
                              secondary_pod_range:
                                maxLength: 63
                                type: string
                              subnetwork:
                                type: string
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        create_pod_range:
                          type: boolean
                        datapath_provider:
                          enum:
                          - DATAPATH_PROVIDER_UNSPECIFIED
                          - LEGACY_DATAPATH
                          - ADVANCED_DATAPATH
                          - MIGRATE_TO_LEGACY_DATAPATH
                          - MIGRATE_TO_ADVANCED_DATAPATH
                          type: string
                        enable_private_nodes:
                          type: boolean
                        network:
                          type: string
                        network_performance_config:
                          properties:
                            total_egress_bandwidth_tier:
                              enum:
                              - TIER_UNSPECIFIED
                              - TIER_1
                              minLength: 1
                              type: string
                          required:
                          - total_egress_bandwidth_tier
                          type: object
                        pod_cidr_overprovision_config:
                          properties:
                            disabled:
                              type: boolean
                          required:
                          - disabled
                          type: object
                        pod_ipv4_cidr_block:
                          type: string
                        pod_range:
                          maxLength: 63
                          type: string
                        subnetwork:
                          type: string
                      type: object
                    node_config:
                      properties:
                        advanced_machine_features:
                          properties:
                            enable_nested_virtualization:
                              type: boolean
                            performance_monitoring_unit:
                              enum:
                              - PERFORMANCE_MONITORING_UNIT_UNSPECIFIED
                              - ARCHITECTURAL
                              - STANDARD
                              - ENHANCED
                              type: string
                            threads_per_core:
                              anyOf:
                              - enum:
                                - 1
                                - 2
                              - enum:
                                - 0
                              format: int64
                              type: integer
                          type: object
                        boot_disk:
                          properties:
                            disk_type:
                              type: string
                            provisioned_iops:
                              anyOf:
                              - minimum: 1
                              - enum:
                                - 0
                              format: int64
                              type: integer
                            provisioned_throughput:
                              anyOf:
                              - minimum: 1
                              - enum:
                                - 0
                              format: int64
                              type: integer
                            size_gb:
                              anyOf:
                              - maximum: 65536
                                minimum: 12
                              - enum:
                                - 0
                              format: int32
                              type: integer
                          type: object
                        boot_disk_kms_key:
                          type: string
                        confidential_nodes:
                          properties:
                            confidential_instance_type:
                              enum:
                              - CONFIDENTIAL_INSTANCE_TYPE_UNSPECIFIED
                              - SEV
                              - SEV_SNP
                              - TDX
                              type: string
                            enabled:
                              type: boolean
                          required:
                          - enabled
                          type: object
                        consolidation_delay:
                          type: string
                        containerd_config:
                          properties:
                            private_registry_access_config:
                              properties:
                                certificate_authority_domain_configs:
                                  items:
                                    properties:
                                      fqdns:
                                        items:
                                          type: string
                                        minItems: 1
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      gcp_secret_manager_certificate_config:
                                        properties:
                                          secret_uri:
                                            minLength: 1
                                            type: string
                                        required:
                                        - secret_uri
                                        type: object
                                    required:
                                    - fqdns
                                    - gcp_secret_manager_certificate_config
                                    type: object
                                  type: array
                                  x-kubernetes-list-type: atomic
                                enabled:
                                  type: boolean
                              required:
                              - enabled
                              type: object
                            registry_hosts:
                              items:
                                properties:
                                  hosts:
                                    items:
                                      properties:
                                        capabilities:
                                          items:
                                            enum:
                                            - HOST_CAPABILITY_PULL
                                            - HOST_CAPABILITY_RESOLVE
                                            - HOST_CAPABILITY_PUSH
                                            type: string
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        cas:
                                          items:
                                            properties:
                                              gcp_secret_manager_secret_uri:
                                                type: string
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        clients:
                                          items:
                                            properties:
                                              cert:
                                                properties:
                                                  gcp_secret_manager_secret_uri:
                                                    type: string
                                                type: object
                                              key:
                                                properties:
                                                  gcp_secret_manager_secret_uri:
                                                    type: string
                                                type: object
                                            required:
                                            - cert
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        dial_timeout:
                                          type: string
                                        headers:
                                          items:
                                            properties:
                                              key:
                                                minLength: 1
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                minItems: 1
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - values
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        host:
                                          minLength: 1
                                          type: string
                                        override_path:
                                          type: boolean
                                      required:
                                      - host
                                      type: object
                                    maxItems: 10
                                    type: array
                                    x-kubernetes-list-type: atomic
                                  server:
                                    minLength: 1
                                    type: string
                                required:
                                - server
                                type: object
                              maxItems: 25
                              type: array
                              x-kubernetes-list-map-keys:
                              - server
                              x-kubernetes-list-type: map
                            writable_cgroups:
                              properties:
                                enabled:
                                  type: boolean
                              required:
                              - enabled
                              type: object
                          type: object
                        disk_size_gb:
                          anyOf:
                          - maximum: 65536
                            minimum: 12
                          - enum:
                            - 0
                          format: int32
                          type: integer
                        disk_type:
                          type: string
                        enable_confidential_storage:
                          type: boolean
                        ephemeral_storage_config:
                          properties:
                            local_ssd_count:
                              format: int32
                              maximum: 2147483647
                              minimum: 0
                              type: integer
                          type: object
                        ephemeral_storage_local_ssd_config:
                          properties:
                            data_cache_count:
                              format: int32
                              maximum: 2147483647
                              minimum: 0
                              type: integer
                            ephemeral_capacity_gb:
                              anyOf:
                              - minimum: 1
                              - enum:
                                - 0
                              format: int64
                              type: integer
                            local_ssd_count:
                              anyOf:
                              - maximum: 2147483647
                                minimum: 1
                              - enum:
                                - 0
                              format: int32
                              type: integer
                          type: object
                        fast_socket:
                          properties:
                            enabled:
                              type: boolean
                          required:
                          - enabled
                          type: object
                        flex_start:
                          type: boolean
                        gcfs_config:
                          properties:
                            enabled:
                              type: boolean
                          required:
                          - enabled
                          type: object
                        gpudirect_strategy:
                          enum:
                          - GPU_DIRECT_STRATEGY_UNSPECIFIED
                          - RDMA
                          - rdma
                          type: string
                        guest_accelerators:
                          items:
                            properties:
                              count:
                                format: int64
                                minimum: 0
                                type: integer
                              gpu_driver_installation_config:
                                properties:
                                  gpu_driver_version:
                                    enum:
                                    - GPU_DRIVER_VERSION_UNSPECIFIED
                                    - INSTALLATION_DISABLED
                                    - DEFAULT
                                    - LATEST
                                    - SPECIFIC
                                    minLength: 1
                                    type: string
                                  specific_version:
                                    type: string
                                required:
                                - gpu_driver_version
                                type: object
                              gpu_partition_size:
                                type: string
                              gpu_sharing_config:
                                properties:
                                  gpu_sharing_strategy:
                                    enum:
                                    - GPU_SHARING_STRATEGY_UNSPECIFIED
                                    - TIME_SHARING
                                    - MPS
                                    minLength: 1
                                    type: string
                                  max_shared_clients_per_gpu:
                                    format: int64
                                    maximum: 48
                                    minimum: 0
                                    type: integer
                                required:
                                - gpu_sharing_strategy
                                - max_shared_clients_per_gpu
                                type: object
                              type:
                                minLength: 1
                                type: string
                            required:
                            - type
                            - count
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        gvnic:
                          properties:
                            enabled:
                              type: boolean
                          required:
                          - enabled
                          type: object
                        host_maintenance_policy:
                          properties:
                            maintenance_interval:
                              enum:
                              - MAINTENANCE_INTERVAL_UNSPECIFIED
                              - AS_NEEDED
                              - PERIODIC
                              type: string
                            opportunistic_maintenance_strategy:
                              properties:
                                maintenance_availability_window:
                                  type: string
                                min_nodes_per_pool:
                                  format: int64
                                  minimum: 0
                                  type: integer
                                node_idle_time_window:
                                  type: string
                              type: object
                          type: object
                        image_type:
                          type: string
                        kubelet_config:
                          properties:
                            allowed_unsafe_sysctls:
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            container_log_max_files:
                              anyOf:
                              - maximum: 10
                                minimum: 2
                              - enum:
                                - 0
                              format: int32
                              type: integer
                            container_log_max_size:
                              type: string
                            container_log_max_workers:
                              anyOf:
                              - maximum: 10
                                minimum: 1
                              - enum:
                                - 0
                              format: int32
                              type: integer
                            container_log_monitor_interval:
                              type: string
                            cpu_cfs_quota:
                              type: boolean
                            cpu_cfs_quota_period:
                              type: string
                            cpu_manager_policy:
                              enum:
                              - none
                              - static
                              type: string
                            crash_loop_back_off:
                              properties:
                                max_container_restart_period:
                                  type: string
                              type: object
                            eviction_max_pod_grace_period_seconds:
                              format: int32
                              maximum: 300
                              minimum: 0
                              type: integer
                            eviction_minimum_reclaim:
                              properties:
                                imagefs_available:
                                  type: string
                                imagefs_inodes_free:
                                  type: string
                                memory_available:
                                  type: string
                                nodefs_available:
                                  type: string
                                nodefs_inodes_free:
                                  type: string
                                pid_available:
                                  type: string
                              type: object
                            eviction_soft:
                              properties:
                                imagefs_available:
                                  type: string
                                imagefs_inodes_free:
                                  type: string
                                memory_available:
                                  type: string
                                nodefs_available:
                                  type: string
                                nodefs_inodes_free:
                                  type: string
                                pid_available:
                                  type: string
                              type: object
                            eviction_soft_grace_period:
                              properties:
                                imagefs_available:
                                  type: string
                                imagefs_inodes_free:
                                  type: string
                                memory_available:
                                  type: string
                                nodefs_available:
                                  type: string
                                nodefs_inodes_free:
                                  type: string
                                pid_available:
                                  type: string
                              type: object
                            image_gc_high_threshold_percent:
                              anyOf:
                              - maximum: 85
                                minimum: 10
                              - enum:
                                - 0
                              format: int32
                              type: integer
                            image_gc_low_threshold_percent:
                              anyOf:
                              - maximum: 85
                                minimum: 10
                              - enum:
                                - 0
                              format: int32
                              type: integer
                            image_maximum_gc_age:
                              type: string
                            image_minimum_gc_age:
                              type: string
                            insecure_kubelet_readonly_port_enabled:
                              type: boolean
                            max_parallel_image_pulls:
                              anyOf:
                              - maximum: 5
                                minimum: 2
                              - enum:
                                - 0
                              format: int32
                              type: integer
                            memory_manager:
                              properties:
                                policy:
                                  enum:
                                  - None
                                  - Static
                                  - none
                                  - static
                                  type: string
                              type: object
                            pod_pids_limit:
                              anyOf:
                              - maximum: 4194304
                                minimum: 1024
                              - enum:
                                - 0
                              format: int64
                              type: integer
                            reserved_resources_config:
                              properties:
                                cpu_reserved_millicore:
                                  format: int64
                                  minimum: 0
                                  type: integer
                                memory_reserved_mib:
                                  format: int64
                                  minimum: 0
                                  type: integer
                              type: object
                            reserved_system_cpus:
                              type: string
                            shutdown_grace_period_critical_pods_seconds:
                              format: int32
                              maximum: 120
                              minimum: 0
                              type: integer
                            shutdown_grace_period_seconds:
                              enum:
                              - 0
                              - 30
                              - 120
                              format: int32
                              type: integer
                            single_process_oom_kill:
                              type: boolean
                            topology_manager:
                              properties:
                                policy:
                                  enum:
                                  - none
                                  - best-effort
                                  - restricted
                                  - single-numa-node
                                  type: string
                                scope:
                                  enum:
                                  - container
                                  - pod
                                  type: string
                              type: object
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        linux_node_config:
                          properties:
                            accurate_time_config:
                              properties:
                                enable_ptp_kvm_time_sync:
                                  type: boolean
                              type: object
                            additional_etc_hosts:
                              items:
                                properties:
                                  host:
                                    minLength: 1
                                    type: string
                                  ip:
                                    minLength: 1
                                    type: string
                                required:
                                - host
                                - ip
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            additional_etc_resolv_conf:
                              items:
                                properties:
                                  key:
                                    minLength: 1
                                    type: string
                                  values:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            additional_etc_systemd_resolved_conf:
                              items:
                                properties:
                                  key:
                                    minLength: 1
                                    type: string
                                  values:
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            cgroup_mode:
                              enum:
                              - CGROUP_MODE_UNSPECIFIED
                              - CGROUP_MODE_V1
                              - CGROUP_MODE_V2
                              type: string
                            custom_node_init:
                              properties:
                                init_script:
                                  properties:
                                    args:
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    gcp_secret_manager_secret_uri:
                                      type: string
                                    gcs_generation:
                                      anyOf:
                                      - minimum: 1
                                      - enum:
                                        - 0
                                      format: int64
                                      type: integer
                                    gcs_uri:
                                      type: string
                                  type: object
                              type: object
                            disk_io_scheduler:
                              properties:
                                node_attached_disk_io_scheduler:
                                  enum:
                                  - mq-deadline
                                  - bfq
                                  - kyber
                                  - none
                                  type: string
                                node_system_io_scheduler:
                                  enum:
                                  - mq-deadline
                                  - bfq
                                  - kyber
                                  - none
                                  type: string
                              type: object
                            hugepages_config:
                              properties:
                                hugepage_size_1g:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: 0
                                  type: integer
                                hugepage_size_2m:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: 0
                                  type: integer
                              type: object
                            kernel_overrides:
                              properties:
                                kernel_commandline_overrides:
                                  properties:
                                    init_on_alloc:
                                      enum:
                                      - INIT_ON_ALLOC_UNSPECIFIED
                                      - INIT_ON_ALLOC_OFF
                                      type: string
                                    spec_rstack_overflow:
                                      enum:
                                      - SPEC_RSTACK_OVERFLOW_UNSPECIFIED
                                      - SPEC_RSTACK_OVERFLOW_OFF
                                      type: string
                                  type: object
                                lru_gen:
                                  properties:
                                    enabled:
                                      type: boolean
                                    min_ttl_ms:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: 0
                                      type: integer
                                  type: object
                              type: object
                            node_kernel_module_loading:
                              properties:
                                policy:
                                  enum:
                                  - POLICY_UNSPECIFIED
                                  - ENFORCE_SIGNED_MODULES
                                  - DO_NOT_ENFORCE_SIGNED_MODULES
                                  type: string
                              type: object
                            node_vfio_config:
                              properties:
                                dma_entry_limit:
                                  anyOf:
                                  - maximum: 4194304
                                    minimum: 65535
                                  - enum:
                                    - 0
                                  format: int32
                                  type: integer
                              type: object
                            swap_config:
                              properties:
                                boot_disk_profile:
                                  properties:
                                    swap_size_gib:
                                      anyOf:
                                      - minimum: 1
                                      - enum:
                                        - 0
                                      format: int64
                                      type: integer
                                    swap_size_percent:
                                      anyOf:
                                      - maximum: 100
                                        minimum: 1
                                      - enum:
                                        - 0
                                      format: int32
                                      type: integer
                                  type: object
                                dedicated_local_ssd_profile:
                                  properties:
                                    disk_count:
                                      anyOf:
                                      - minimum: 1
                                      - enum:
                                        - 0
                                      format: int64
                                      type: integer
                                  type: object
                                enabled:
                                  type: boolean
                                encryption_config:
                                  properties:
                                    disabled:
                                      type: boolean
                                  type: object
                                ephemeral_local_ssd_profile:
                                  properties:
                                    swap_size_gib:
                                      anyOf:
                                      - minimum: 1
                                      - enum:
                                        - 0
                                      format: int64
                                      type: integer
                                    swap_size_percent:
                                      anyOf:
                                      - maximum: 100
                                        minimum: 1
                                      - enum:
                                        - 0
                                      format: int32
                                      type: integer
                                  type: object
                              type: object
                            sysctls:
                              additionalProperties:
                                type: string
                              type: object
                            time_zone:
                              type: string
                            transparent_hugepage_defrag:
                              enum:
                              - TRANSPARENT_HUGEPAGE_DEFRAG_UNSPECIFIED
                              - TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS
                              - TRANSPARENT_HUGEPAGE_DEFRAG_DEFER
                              - TRANSPARENT_HUGEPAGE_DEFRAG_DEFER_WITH_MADVISE
                              - TRANSPARENT_HUGEPAGE_DEFRAG_MADVISE
                              - TRANSPARENT_HUGEPAGE_DEFRAG_NEVER
                              type: string
                            transparent_hugepage_enabled:
                              enum:
                              - TRANSPARENT_HUGEPAGE_ENABLED_UNSPECIFIED
                              - TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS
                              - TRANSPARENT_HUGEPAGE_ENABLED_MADVISE
                              - TRANSPARENT_HUGEPAGE_ENABLED_NEVER
                              type: string
                          type: object
                        local_nvme_ssd_block_config:
                          properties:
                            local_ssd_count:
                              anyOf:
                              - maximum: 2147483647
                                minimum: 1
                              - enum:
                                - 0
                              format: int32
                              type: integer
                          type: object
                        local_ssd_count:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        local_ssd_encryption_mode:
                          enum:
                          - LOCAL_SSD_ENCRYPTION_MODE_UNSPECIFIED
                          - STANDARD_ENCRYPTION
                          - EPHEMERAL_KEY_ENCRYPTION
                          type: string
                        logging_variant:
                          enum:
                          - VARIANT_UNSPECIFIED
                          - DEFAULT
                          - MAX_THROUGHPUT
                          type: string
                        machine_type:
                          type: string
                        max_run_duration:
                          type: string
                        metadata:
                          additionalProperties:
                            maxLength: 32768
                            type: string
                          type: object
                        min_cpu_platform:
                          type: string
                        node_group:
                          type: string
                        node_image_config:
                          properties:
                            image:
                              type: string
                            image_project:
                              type: string
                          type: object
                        oauth_scopes:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        preemptible:
                          type: boolean
                        reservation_affinity:
                          properties:
                            consume_reservation_type:
                              enum:
                              - UNSPECIFIED
                              - NO_RESERVATION
                              - ANY_RESERVATION
                              - SPECIFIC_RESERVATION
                              - ANY_RESERVATION_THEN_FAIL
                              minLength: 1
                              type: string
                            key:
                              type: string
                            values:
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - consume_reservation_type
                          type: object
                        resource_labels:
                          additionalProperties:
                            type: string
                          maxProperties: 64
                          type: object
                        resource_manager_tags:
                          additionalProperties:
                            type: string
                          type: object
                        sandbox_config:
                          properties:
                            sandbox_type:
                              enum:
                              - gvisor
                              type: string
                            type:
                              enum:
                              - UNSPECIFIED
                              - GVISOR
                              - MICROVM
                              type: string
                          type: object
                        secondary_boot_disks:
                          items:
                            properties:
                              disk_image:
                                type: string
                              mode:
                                enum:
                                - MODE_UNSPECIFIED
                                - CONTAINER_IMAGE_CACHE
                                type: string
                            type: object
                          maxItems: 127
                          type: array
                          x-kubernetes-list-type: atomic
                        service_account:
                          type: string
                        shielded_instance_config:
                          properties:
                            enable_integrity_monitoring:
                              type: boolean
                            enable_secure_boot:
                              type: boolean
                          type: object
                        sole_tenant_config:
                          properties:
                            min_node_cpus:
                              anyOf:
                              - maximum: 2147483647
                                minimum: 1
                              - enum:
                                - 0
                              format: int32
                              type: integer
                            node_affinities:
                              items:
                                properties:
                                  key:
                                    minLength: 1
                                    type: string
                                  operator:
                                    enum:
                                    - IN
                                    - NOT_IN
                                    minLength: 1
                                    type: string
                                  values:
                                    items:
                                      type: string
                                    minItems: 1
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                - values
                                type: object
                              minItems: 1
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - node_affinities
                          type: object
                        spot:
                          type: boolean
                        storage_pools:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        tags:
                          items:
                            maxLength: 63
                            type: string
                          maxItems: 64
                          type: array
                          x-kubernetes-list-type: atomic
                        taint_config:
                          properties:
                            architecture_taint_behavior:
                              enum:
                              - ARCHITECTURE_TAINT_BEHAVIOR_UNSPECIFIED
                              - NONE
                              - ARM
                              minLength: 1
                              type: string
                          required:
                          - architecture_taint_behavior
                          type: object
                        taints:
                          items:
                            properties:
                              effect:
                                enum:
                                - NO_SCHEDULE
                                - PREFER_NO_SCHEDULE
                                - NO_EXECUTE
                                minLength: 1
                                type: string
                              key:
                                minLength: 1
                                type: string
                              value:
                                type: string
                            required:
                            - key
                            - effect
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        windows_node_config:
                          properties:
                            osversion:
                              enum:
                              - OS_VERSION_UNSPECIFIED
                              - OS_VERSION_LTSC2019
                              - OS_VERSION_LTSC2022
                              - OS_VERSION_LTSC2025
                              type: string
                          type: object
                        workload_metadata_config:
                          properties:
                            mode:
                              enum:
                              - MODE_UNSPECIFIED
                              - GCE_METADATA
                              - GKE_METADATA
                              minLength: 1
                              type: string
                          required:
                          - mode
                          type: object
                      type: object
                    node_config_update_mode:
                      enum:
                      - NODE_CONFIG_UPDATE_MODE_UNSPECIFIED
                      - LIVE_UPDATE_WITHOUT_DRAIN
                      type: string
                    node_count:
                      format: int32
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    node_drain_config:
                      properties:
                        grace_termination_duration:
                          type: string
                        pdb_timeout_duration:
                          type: string
                        respect_pdb_during_node_pool_deletion:
                          type: boolean
                      type: object
                    node_locations:
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    placement_policy:
                      properties:
                        policy_name:
                          type: string
                        tpu_topology:
                          type: string
                        type:
                          enum:
                          - TYPE_UNSPECIFIED
                          - COMPACT
                          type: string
                      type: object
                    project:
                      type: string
                    queued_provisioning:
                      properties:
                        enabled:
                          type: boolean
                      required:
                      - enabled
                      type: object
                    timeouts:
                      properties:
                        create:
                          type: string
                        delete:
                          type: string
                        read:
                          type: string
                        update:
                          type: string
                      type: object
                    upgrade_settings:
                      properties:
                        blue_green_settings:
                          properties:
                            autoscaled_rollout_policy:
                              properties:
                                wait_for_drain_duration:
                                  type: string
                              type: object
                            node_pool_soak_duration:
                              type: string
                            standard_rollout_policy:
                              properties:
                                batch_node_count:
                                  anyOf:
                                  - maximum: 2147483647
                                    minimum: 1
                                  - enum:
                                    - 0
                                  format: int32
                                  type: integer
                                batch_percentage:
                                  anyOf:
                                  - exclusiveMinimum: true
                                    maximum: 1
                                    minimum: 0
                                  - enum:
                                    - 0
                                  format: double
                                  type: number
                                batch_soak_duration:
                                  type: string
                              type: object
                          type: object
                        max_surge:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        max_unavailable:
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        strategy:
                          enum:
                          - NODE_POOL_UPDATE_STRATEGY_UNSPECIFIED
                          - SURGE
                          - BLUE_GREEN
                          - SHORT_LIVED
                          type: string
                      type: object
                    version:
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              node_version:
                type: string
              notification_config:
                properties:
                  pubsub:
                    properties:
                      enabled:
                        type: boolean
                      filter:
                        properties:
                          event_types:
                            items:
                              enum:
                              - UPGRADE_AVAILABLE_EVENT
                              - UPGRADE_EVENT
                              - SECURITY_BULLETIN_EVENT
                              - UPGRADE_INFO_EVENT
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      topic:
                        type: string
                    required:
                    - enabled
                    type: object
                required:
                - pubsub
                type: object
              pod_autoscaling:
                properties:
                  hpa_profile:
                    enum:
                    - HPA_PROFILE_UNSPECIFIED
                    - NONE
                    - PERFORMANCE
                    minLength: 1
                    type: string
                required:
                - hpa_profile
                type: object
              pod_security_policy_config:
                properties:
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              private_cluster_config:
                properties:
                  enable_private_endpoint:
                    type: boolean
                  enable_private_nodes:
                    type: boolean
                  master_global_access_config:
                    properties:
                      enabled:
                        type: boolean
                    required:
                    - enabled
                    type: object
                  master_ipv4_cidr_block:
                    type: string
                  private_endpoint_subnetwork:
                    type: string
                type: object
              private_ipv6_google_access:
                enum:
                - PRIVATE_IPV6_GOOGLE_ACCESS_UNSPECIFIED
                - PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED
                - PRIVATE_IPV6_GOOGLE_ACCESS_TO_GOOGLE
                - PRIVATE_IPV6_GOOGLE_ACCESS_BIDIRECTIONAL
                type: string
              project:
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: cannot be changed
                  rule: self == oldSelf
              protect_config:
                properties:
                  workload_config:
                    properties:
                      audit_mode:
                        enum:
                        - MODE_UNSPECIFIED
                        - DISABLED
                        - BASIC
                        - BASELINE
                        - RESTRICTED
                        minLength: 1
                        type: string
                    required:
                    - audit_mode
                    type: object
                  workload_vulnerability_mode:
                    enum:
                    - WORKLOAD_VULNERABILITY_MODE_UNSPECIFIED
                    - DISABLED
                    - BASIC
                    type: string
                type: object
              rbac_binding_config:
                properties:
                  enable_insecure_binding_system_authenticated:
                    type: boolean
                  enable_insecure_binding_system_unauthenticated:
                    type: boolean
                type: object
              release_channel:
                properties:
                  channel:
                    enum:
                    - UNSPECIFIED
                    - RAPID
                    - REGULAR
                    - STABLE
                    - EXTENDED
                    minLength: 1
                    type: string
                required:
                - channel
                type: object
              remove_default_node_pool:
                type: boolean
              resource_labels:
                additionalProperties:
                  type: string
                maxProperties: 64
                type: object
              resource_usage_export_config:
                properties:
                  bigquery_destination:
                    properties:
                      dataset_id:
                        maxLength: 1024
                        minLength: 1
                        type: string
                    required:
                    - dataset_id
                    type: object
                  enable_network_egress_metering:
                    type: boolean
                  enable_resource_consumption_metering:
                    type: boolean
                required:
                - bigquery_destination
                type: object
              rollback_safe_upgrade:
                properties:
                  control_plane_soak_duration:
                    type: string
                type: object
              schedule_upgrade_config:
                properties:
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              secret_manager_config:
                properties:
                  enabled:
                    type: boolean
                  rotation_config:
                    properties:
                      enabled:
                        type: boolean
                      rotation_interval:
                        type: string
                    required:
                    - enabled
                    type: object
                required:
                - enabled
                type: object
              secret_sync_config:
                properties:
                  enabled:
                    type: boolean
                  rotation_config:
                    properties:
                      enabled:
                        type: boolean
                      rotation_interval:
                        type: string
                    required:
                    - enabled
                    type: object
                required:
                - enabled
                type: object
              security_posture_config:
                properties:
                  mode:
                    enum:
                    - MODE_UNSPECIFIED
                    - DISABLED
                    - BASIC
                    - ENTERPRISE
                    type: string
                  vulnerability_mode:
                    enum:
                    - VULNERABILITY_MODE_UNSPECIFIED
                    - VULNERABILITY_DISABLED
                    - VULNERABILITY_BASIC
                    - VULNERABILITY_ENTERPRISE
                    type: string
                type: object
              service_external_ips_config:
                properties:
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              skip_node_pool_refresh:
                type: boolean
              subnetwork:
                type: string
              timeouts:
                properties:
                  create:
                    type: string
                  delete:
                    type: string
                  read:
                    type: string
                  update:
                    type: string
                type: object
              tpu_config:
                properties:
                  enabled:
                    type: boolean
                  use_service_networking:
                    type: boolean
                required:
                - enabled
                type: object
              user_managed_keys_config:
                properties:
                  aggregation_ca:
                    type: string
                  cluster_ca:
                    type: string
                  control_plane_disk_encryption_key:
                    type: string
                  etcd_api_ca:
                    type: string
                  etcd_peer_ca:
                    type: string
                  gkeops_etcd_backup_encryption_key:
                    type: string
                  service_account_signing_keys:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  service_account_verification_keys:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              vertical_pod_autoscaling:
                properties:
                  enabled:
                    type: boolean
                required:
                - enabled
                type: object
              workload_alts_config:
                properties:
                  enable_alts:
                    type: boolean
                required:
                - enable_alts
                type: object
              workload_identity_config:
                properties:
                  workload_pool:
                    type: string
                type: object
            required:
            - name
            - project
            - location
            type: object
          status:
            description: GKEClusterStatus is what the operator reports, and all that
              it has to remember across a restart.
            properties:
              applied:
                description: Applied lists, oldest first, the specs whose settings
                  the cluster may hold.
                items:
                  description: AppliedSpec is a spec that was applied, in whole or
                    in part.
                  properties:
                    generation:
                      format: int64
                      type: integer
                    spec:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  required:
                  - generation
                  - spec
                  type: object
                type: array
              conditions:
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              endpoint:
                description: Endpoint is the control plane's address.
                type: string
              operation:
                description: Operation is the one that is under way at Google.
                type: string
              proposal:
                description: Proposal is a plan that deletes something, and so needs
                  approval.
                properties:
                  id:
                    description: ID is the value of the annotation gcpspec.example.com/approve
                      that approves this plan and no other.
                    type: string
                  plan:
                    description: Plan is a gcpspec.Plan as JSON.
                    type: string
                required:
                - id
                - plan
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
status:
  acceptedNames:
    kind: ""
    plural: ""
  conditions: null
  storedVersions: null
