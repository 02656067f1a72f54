resources:
  stored:
    type: google_compute_region_health_check
    properties:
      name: subject
      project: demo-project
      region: us-central1
      description: sample1
      check_interval_sec: 3
      timeout_sec: 3
      healthy_threshold: 3
      unhealthy_threshold: 3
      http_health_check:
        port: 3
        port_name: sample1
        port_specification: USE_FIXED_PORT
        proxy_header: NONE
        host: sample1
        request_path: "/path1"
        response: sample1
      https_health_check:
        port: 3
        port_name: sample1
        port_specification: USE_FIXED_PORT
        proxy_header: NONE
        host: sample1
        request_path: "/path1"
        response: sample1
      http2_health_check:
        port: 3
        port_name: sample1
        port_specification: USE_FIXED_PORT
        proxy_header: NONE
        host: sample1
        request_path: "/path1"
        response: sample1
      tcp_health_check:
        port: 3
        port_name: sample1
        port_specification: USE_FIXED_PORT
        proxy_header: NONE
        request: sample1
        response: sample1
      ssl_health_check:
        port: 3
        port_name: sample1
        port_specification: USE_FIXED_PORT
        proxy_header: NONE
        request: sample1
        response: sample1
      grpc_health_check:
        port: 3
        port_name: sample1
        port_specification: USE_FIXED_PORT
        grpc_service_name: sample1
      grpc_tls_health_check:
        port: 3
        port_specification: USE_FIXED_PORT
        grpc_service_name: sample1
      log_config:
        enable: true
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      type: sample1
      health_check_id: 2
      self_link: sample1
      creation_timestamp: sample1
