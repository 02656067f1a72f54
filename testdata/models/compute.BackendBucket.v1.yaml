resources:
  stored:
    type: google_compute_backend_bucket
    properties:
      name: subject
      project: demo-project
      description: sample1
      bucket_name: assets
      load_balancing_scheme: INTERNAL_MANAGED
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
          query_string_whitelists:
            - sample1
          include_http_headers:
            - sample1
      compression_mode: AUTOMATIC
      custom_response_headers:
        - sample1
      edge_security_policy: projects/demo-project/global/securityPolicies/item1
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
      self_link: sample1
      creation_timestamp: sample1
