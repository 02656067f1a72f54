resources:
  stored:
    type: google_compute_backend_service
    properties:
      name: subject
      project: demo-project
      description: sample1
      load_balancing_scheme: EXTERNAL
      external_managed_migration_state: PREPARE
      external_managed_migration_testing_percentage: 0.3
      backends:
        - group: projects/demo-project/regions/us-central1/networkEndpointGroups/item1
          description: sample1
          balancing_mode: UTILIZATION
          capacity_scaler: 0.3
          max_utilization: 0.3
          max_rate: 2
          max_rate_per_instance: 0.3
          max_rate_per_endpoint: 0.3
          max_connections: 2
          max_connections_per_instance: 2
          max_connections_per_endpoint: 2
          max_in_flight_requests: 2
          max_in_flight_requests_per_instance: 2
          max_in_flight_requests_per_endpoint: 2
          traffic_duration: SHORT
          custom_metrics:
            - name: sample1
              max_utilization: 0.3
              dry_run: true
          preference: PREFERRED
          failover: true
      health_checks:
        - projects/demo-project/global/healthChecks/item1
      protocol: HTTP
      port_name: sample1
      timeout_sec: 3
      connection_draining_timeout_sec: 2
      ip_address_selection_policy: IPV4_ONLY
      session_affinity: NONE
      affinity_cookie_ttl_sec: 2
      strong_session_affinity_cookie:
        name: sample1
        path: sample1
        ttl:
          seconds: 2
          nanos: 2
      locality_lb_policy: ROUND_ROBIN
      locality_lb_policies:
        - policy:
            name: ROUND_ROBIN
          custom_policy:
            name: sample1
            data: sample1
      consistent_hash:
        http_cookie:
          name: sample1
          path: sample1
          ttl:
            seconds: 2
            nanos: 2
        http_header_name: sample1
        minimum_ring_size: 2
      custom_metrics:
        - name: sample1
          dry_run: true
      service_lb_policy: projects/demo-project/locations/us-central1/serviceLbPolicies/item1
      circuit_breakers:
        max_connections: 2
        max_pending_requests: 2
        max_requests: 2
        max_requests_per_connection: 2
        max_retries: 2
      outlier_detection:
        interval:
          seconds: 2
          nanos: 2
        base_ejection_time:
          seconds: 2
          nanos: 2
        max_ejection_percent: 2
        consecutive_errors: 2
        consecutive_gateway_failure: 2
        enforcing_consecutive_errors: 2
        enforcing_consecutive_gateway_failure: 2
        enforcing_success_rate: 2
        success_rate_minimum_hosts: 2
        success_rate_request_volume: 2
        success_rate_stdev_factor: 2
      dynamic_forwarding:
        ip_port_selection:
          enabled: true
        forward_proxy:
          enabled: true
          proxy_mode: DIRECT_FORWARDING
      network_pass_through_lb_traffic_policy:
        zonal_affinity:
          spillover: ZONAL_AFFINITY_DISABLED
          spillover_ratio: 0.3
      max_stream_duration:
        seconds: 2
        nanos: 2
      enable_cdn: true
      cdn_policy:
        cache_mode: CACHE_ALL_STATIC
        default_ttl: 2
        max_ttl: 2
        client_ttl: 2
        serve_while_stale: 2
        signed_url_cache_max_age_sec: 2
        negative_caching: true
        negative_caching_policy:
          - code: 300
            ttl: 2
        request_coalescing: true
        bypass_cache_on_request_headers:
          - header_name: sample1
        cache_key_policy:
          include_host: true
          include_protocol: true
          include_query_string: true
          query_string_whitelists:
            - sample1
          query_string_blacklists:
            - sample1
          include_http_headers:
            - sample1
          include_named_cookies:
            - sample1
      compression_mode: AUTOMATIC
      custom_request_headers:
        - sample1
      custom_response_headers:
        - sample1
      security_policy: projects/demo-project/global/securityPolicies/item1
      edge_security_policy: projects/demo-project/global/securityPolicies/item1
      iap:
        enabled: true
        oauth2_client_id: sample1
        oauth2_client_id_wo_version: sample1
        oauth2_client_secret_wo_version: sample1
      security_settings:
        client_tls_policy: projects/demo-project/locations/us-central1/clientTlsPolicies/item1
        subject_alt_names:
          - sample1
        aws_v4_authentication:
          access_key_id: sample1
          access_key_version: sample1
          origin_region: sample1
      tls_settings:
        sni: sample1
        subject_alt_names:
          - dns_name: sample1
            uniform_resource_identifier: sample1
        authentication_config: projects/demo-project/locations/us-central1/backendAuthenticationConfigs/item1
        identity: sample1
      log_config:
        enable: true
        sample_rate: 0.3
        optional_mode: EXCLUDE_ALL_OPTIONAL
        optional_fields:
          - sample1
        request_headers:
          - header_name: sample1
        response_headers:
          - header_name: sample1
      params:
        resource_manager_tags:
          sample1: sample1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      generated_id: 2
      fingerprint: sample1
      self_link: sample1
      creation_timestamp: sample1
