# See gke-cluster.yaml for the form.
kind: compute.RegionURLMap
rules:
  tags:
    - [default_service, {}, {default_service: global/backendServices/web}, {default_service: regions/us-central1/backendServices/web}]
  url-map-same-scope:
    - [default_service, {default_service: regions/us-east1/backendServices/web}, {}, {region: us-east1}]
    - [default_route_action.request_mirror_policy.backend_service, {}, {default_route_action: {request_mirror_policy: {backend_service: global/backendServices/a}}}, {default_route_action: {request_mirror_policy: {backend_service: a}}}]
    - ['default_route_action.weighted_backend_services[0].backend_service', {default_service: ""}, {default_route_action: {weighted_backend_services: [{backend_service: global/backendServices/a, weight: 1}]}}, {default_route_action: {weighted_backend_services: [{backend_service: a, weight: 1}]}}]
    - ['tests[0].service', {}, {tests: [{host: a, path: /, service: global/backendServices/web}]}, {tests: [{host: a, path: /, service: regions/us-central1/backendServices/web}]}]
  region-url-map-tests-pass: [['tests[0].service', {default_service: web, tests: [{host: a, path: /, service: web}]}, {default_service: other}, {}]]
  region-url-map-features:
    - [default_route_action.cache_policy, {}, {default_route_action: {cache_policy: {cache_mode: BYPASS_CACHE}}}, {}]
    - ['path_matchers[0].default_custom_error_response_policy', {host_rules: [{hosts: ["*"], path_matcher: m}]}, {path_matchers: [{name: m, default_service: a, default_custom_error_response_policy: {}}]}, {path_matchers: [{name: m, default_service: a}]}]
