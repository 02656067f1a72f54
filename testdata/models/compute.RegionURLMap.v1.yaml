resources:
  stored:
    type: google_compute_region_url_map
    properties:
      name: subject
      project: demo-project
      region: us-central1
      description: sample1
      default_service: web
      default_url_redirect:
        https_redirect: true
        host_redirect: sample1
        path_redirect: sample1
        prefix_redirect: sample1
        strip_query: true
        redirect_response_code: MOVED_PERMANENTLY_DEFAULT
      default_route_action:
        weighted_backend_services:
          - backend_service: projects/demo-project/global/backendServices/item1
            weight: 2
            header_action:
              request_headers_to_add:
                - header_name: sample1
                  header_value: sample1
                  replace: true
              request_headers_to_remove:
                - sample1
              response_headers_to_add:
                - header_name: sample1
                  header_value: sample1
                  replace: true
              response_headers_to_remove:
                - sample1
        url_rewrite:
          host_rewrite: sample1
          path_prefix_rewrite: sample1
          path_template_rewrite: sample1
        timeout:
          seconds: 2
          nanos: 2
        max_stream_duration:
          seconds: 2
          nanos: 2
        retry_policy:
          retry_conditions:
            - "5xx"
          num_retries: 2
          per_try_timeout:
            seconds: 2
            nanos: 2
        request_mirror_policy:
          backend_service: projects/demo-project/global/backendServices/item1
          mirror_percent: 0.3
        cors_policy:
          allow_origins:
            - sample1
          allow_origin_regexes:
            - sample1
          allow_methods:
            - sample1
          allow_headers:
            - sample1
          expose_headers:
            - sample1
          allow_credentials: true
          max_age: 2
          disabled: true
        fault_injection_policy:
          abort:
            http_status: 202
            percentage: 0.3
          delay:
            fixed_delay:
              seconds: 2
              nanos: 2
            percentage: 0.3
        cache_policy:
          cache_mode: CACHE_ALL_STATIC
          default_ttl:
            seconds: 2
            nanos: 2
          max_ttl:
            seconds: 2
            nanos: 2
          client_ttl:
            seconds: 2
            nanos: 2
          serve_while_stale:
            seconds: 2
            nanos: 2
          negative_caching: true
          negative_caching_policies:
            - code: 300
              ttl:
                seconds: 2
                nanos: 2
          request_coalescing: true
          cache_bypass_request_header_names:
            - sample1
          cache_key_policy:
            include_protocol: true
            include_host: true
            include_query_string: true
            included_query_parameters:
              - sample1
            excluded_query_parameters:
              - sample1
            included_header_names:
              - sample1
            included_cookie_names:
              - sample1
      header_action:
        request_headers_to_add:
          - header_name: sample1
            header_value: sample1
            replace: true
        request_headers_to_remove:
          - sample1
        response_headers_to_add:
          - header_name: sample1
            header_value: sample1
            replace: true
        response_headers_to_remove:
          - sample1
      host_rules:
        - hosts:
            - sample1
          path_matcher: sample1
          description: sample1
      path_matchers:
        - name: sample1
          description: sample1
          default_service: projects/demo-project/global/backendServices/item1
          default_url_redirect:
            https_redirect: true
            host_redirect: sample1
            path_redirect: sample1
            prefix_redirect: sample1
            strip_query: true
            redirect_response_code: MOVED_PERMANENTLY_DEFAULT
          default_route_action:
            weighted_backend_services:
              - backend_service: projects/demo-project/global/backendServices/item1
                weight: 2
                header_action:
                  request_headers_to_add:
                    - header_name: sample1
                      header_value: sample1
                      replace: true
                  request_headers_to_remove:
                    - sample1
                  response_headers_to_add:
                    - header_name: sample1
                      header_value: sample1
                      replace: true
                  response_headers_to_remove:
                    - sample1
            url_rewrite:
              host_rewrite: sample1
              path_prefix_rewrite: sample1
              path_template_rewrite: sample1
            timeout:
              seconds: 2
              nanos: 2
            max_stream_duration:
              seconds: 2
              nanos: 2
            retry_policy:
              retry_conditions:
                - "5xx"
              num_retries: 2
              per_try_timeout:
                seconds: 2
                nanos: 2
            request_mirror_policy:
              backend_service: projects/demo-project/global/backendServices/item1
              mirror_percent: 0.3
            cors_policy:
              allow_origins:
                - sample1
              allow_origin_regexes:
                - sample1
              allow_methods:
                - sample1
              allow_headers:
                - sample1
              expose_headers:
                - sample1
              allow_credentials: true
              max_age: 2
              disabled: true
            fault_injection_policy:
              abort:
                http_status: 202
                percentage: 0.3
              delay:
                fixed_delay:
                  seconds: 2
                  nanos: 2
                percentage: 0.3
            cache_policy:
              cache_mode: CACHE_ALL_STATIC
              default_ttl:
                seconds: 2
                nanos: 2
              max_ttl:
                seconds: 2
                nanos: 2
              client_ttl:
                seconds: 2
                nanos: 2
              serve_while_stale:
                seconds: 2
                nanos: 2
              negative_caching: true
              negative_caching_policies:
                - code: 300
                  ttl:
                    seconds: 2
                    nanos: 2
              request_coalescing: true
              cache_bypass_request_header_names:
                - sample1
              cache_key_policy:
                include_protocol: true
                include_host: true
                include_query_string: true
                included_query_parameters:
                  - sample1
                excluded_query_parameters:
                  - sample1
                included_header_names:
                  - sample1
                included_cookie_names:
                  - sample1
          default_custom_error_response_policy:
            error_service: projects/demo-project/global/backendBuckets/item1
            error_response_rules:
              - match_response_codes:
                  - "501"
                path: "/error1.html"
                override_response_code: 2
          header_action:
            request_headers_to_add:
              - header_name: sample1
                header_value: sample1
                replace: true
            request_headers_to_remove:
              - sample1
            response_headers_to_add:
              - header_name: sample1
                header_value: sample1
                replace: true
            response_headers_to_remove:
              - sample1
          path_rules:
            - paths:
                - "/path1/*"
              service: projects/demo-project/global/backendServices/item1
              url_redirect:
                https_redirect: true
                host_redirect: sample1
                path_redirect: sample1
                prefix_redirect: sample1
                strip_query: true
                redirect_response_code: MOVED_PERMANENTLY_DEFAULT
              route_action:
                weighted_backend_services:
                  - backend_service: projects/demo-project/global/backendServices/item1
                    weight: 2
                    header_action:
                      request_headers_to_add:
                        - header_name: sample1
                          header_value: sample1
                          replace: true
                      request_headers_to_remove:
                        - sample1
                      response_headers_to_add:
                        - header_name: sample1
                          header_value: sample1
                          replace: true
                      response_headers_to_remove:
                        - sample1
                url_rewrite:
                  host_rewrite: sample1
                  path_prefix_rewrite: sample1
                  path_template_rewrite: sample1
                timeout:
                  seconds: 2
                  nanos: 2
                max_stream_duration:
                  seconds: 2
                  nanos: 2
                retry_policy:
                  retry_conditions:
                    - "5xx"
                  num_retries: 2
                  per_try_timeout:
                    seconds: 2
                    nanos: 2
                request_mirror_policy:
                  backend_service: projects/demo-project/global/backendServices/item1
                  mirror_percent: 0.3
                cors_policy:
                  allow_origins:
                    - sample1
                  allow_origin_regexes:
                    - sample1
                  allow_methods:
                    - sample1
                  allow_headers:
                    - sample1
                  expose_headers:
                    - sample1
                  allow_credentials: true
                  max_age: 2
                  disabled: true
                fault_injection_policy:
                  abort:
                    http_status: 202
                    percentage: 0.3
                  delay:
                    fixed_delay:
                      seconds: 2
                      nanos: 2
                    percentage: 0.3
                cache_policy:
                  cache_mode: CACHE_ALL_STATIC
                  default_ttl:
                    seconds: 2
                    nanos: 2
                  max_ttl:
                    seconds: 2
                    nanos: 2
                  client_ttl:
                    seconds: 2
                    nanos: 2
                  serve_while_stale:
                    seconds: 2
                    nanos: 2
                  negative_caching: true
                  negative_caching_policies:
                    - code: 300
                      ttl:
                        seconds: 2
                        nanos: 2
                  request_coalescing: true
                  cache_bypass_request_header_names:
                    - sample1
                  cache_key_policy:
                    include_protocol: true
                    include_host: true
                    include_query_string: true
                    included_query_parameters:
                      - sample1
                    excluded_query_parameters:
                      - sample1
                    included_header_names:
                      - sample1
                    included_cookie_names:
                      - sample1
              custom_error_response_policy:
                error_service: projects/demo-project/global/backendBuckets/item1
                error_response_rules:
                  - match_response_codes:
                      - "501"
                    path: "/error1.html"
                    override_response_code: 2
          route_rules:
            - priority: 2
              match_rules:
                - prefix_match: "/path1"
                  full_path_match: sample1
                  regex_match: sample1
                  path_template_match: "/path1/{name}"
                  ignore_case: true
                  header_matches:
                    - header_name: sample1
                      exact_match: sample1
                      prefix_match: sample1
                      suffix_match: sample1
                      regex_match: sample1
                      present_match: true
                      range_match:
                        range_start: 2
                        range_end: 2
                      invert_match: true
                  query_parameter_matches:
                    - name: sample1
                      exact_match: sample1
                      regex_match: sample1
                      present_match: true
                  metadata_filters:
                    - filter_match_criteria: MATCH_ALL
                      filter_labels:
                        - name: sample1
                          value: sample1
              service: projects/demo-project/global/backendServices/item1
              url_redirect:
                https_redirect: true
                host_redirect: sample1
                path_redirect: sample1
                prefix_redirect: sample1
                strip_query: true
                redirect_response_code: MOVED_PERMANENTLY_DEFAULT
              route_action:
                weighted_backend_services:
                  - backend_service: projects/demo-project/global/backendServices/item1
                    weight: 2
                    header_action:
                      request_headers_to_add:
                        - header_name: sample1
                          header_value: sample1
                          replace: true
                      request_headers_to_remove:
                        - sample1
                      response_headers_to_add:
                        - header_name: sample1
                          header_value: sample1
                          replace: true
                      response_headers_to_remove:
                        - sample1
                url_rewrite:
                  host_rewrite: sample1
                  path_prefix_rewrite: sample1
                  path_template_rewrite: sample1
                timeout:
                  seconds: 2
                  nanos: 2
                max_stream_duration:
                  seconds: 2
                  nanos: 2
                retry_policy:
                  retry_conditions:
                    - "5xx"
                  num_retries: 2
                  per_try_timeout:
                    seconds: 2
                    nanos: 2
                request_mirror_policy:
                  backend_service: projects/demo-project/global/backendServices/item1
                  mirror_percent: 0.3
                cors_policy:
                  allow_origins:
                    - sample1
                  allow_origin_regexes:
                    - sample1
                  allow_methods:
                    - sample1
                  allow_headers:
                    - sample1
                  expose_headers:
                    - sample1
                  allow_credentials: true
                  max_age: 2
                  disabled: true
                fault_injection_policy:
                  abort:
                    http_status: 202
                    percentage: 0.3
                  delay:
                    fixed_delay:
                      seconds: 2
                      nanos: 2
                    percentage: 0.3
                cache_policy:
                  cache_mode: CACHE_ALL_STATIC
                  default_ttl:
                    seconds: 2
                    nanos: 2
                  max_ttl:
                    seconds: 2
                    nanos: 2
                  client_ttl:
                    seconds: 2
                    nanos: 2
                  serve_while_stale:
                    seconds: 2
                    nanos: 2
                  negative_caching: true
                  negative_caching_policies:
                    - code: 300
                      ttl:
                        seconds: 2
                        nanos: 2
                  request_coalescing: true
                  cache_bypass_request_header_names:
                    - sample1
                  cache_key_policy:
                    include_protocol: true
                    include_host: true
                    include_query_string: true
                    included_query_parameters:
                      - sample1
                    excluded_query_parameters:
                      - sample1
                    included_header_names:
                      - sample1
                    included_cookie_names:
                      - sample1
              header_action:
                request_headers_to_add:
                  - header_name: sample1
                    header_value: sample1
                    replace: true
                request_headers_to_remove:
                  - sample1
                response_headers_to_add:
                  - header_name: sample1
                    header_value: sample1
                    replace: true
                response_headers_to_remove:
                  - sample1
              custom_error_response_policy:
                error_service: projects/demo-project/global/backendBuckets/item1
                error_response_rules:
                  - match_response_codes:
                      - "501"
                    path: "/error1.html"
                    override_response_code: 2
      tests:
        - path: sample1
          host: sample1
          headers:
            - name: sample1
              value: sample1
          description: sample1
          service: projects/demo-project/global/backendServices/item1
          expected_redirect_response_code: 2
          expected_output_url: sample1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      map_id: 2
      fingerprint: sample1
      self_link: sample1
      creation_timestamp: sample1
