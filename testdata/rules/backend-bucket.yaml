# See gke-cluster.yaml for the form.
kind: compute.BackendBucket
rules:
  tags:
    - [bucket_name, {}, {bucket_name: "gs://assets"}, {bucket_name: www.example.com}]
    - ['cdn_policy.negative_caching_policy[0].code', &negative {cdn_policy: {negative_caching: true}}, {cdn_policy: {negative_caching_policy: [{code: 500}]}}, {cdn_policy: {negative_caching_policy: [{code: 501}]}}]
    - ['cdn_policy.negative_caching_policy[1].code', *negative, {cdn_policy: {negative_caching_policy: [{code: 404}, {code: 404}]}}, {cdn_policy: {negative_caching_policy: [{code: 404}, {code: 410}]}}]
  cdn-ttls-fit-mode: [[cdn_policy.default_ttl, {cdn_policy: {default_ttl: 60}}, {cdn_policy: {cache_mode: USE_ORIGIN_HEADERS}}, {cdn_policy: {cache_mode: FORCE_CACHE_ALL}}]]
  cdn-default-ttl: [[cdn_policy.default_ttl, {cdn_policy: {max_ttl: 60}}, {cdn_policy: {default_ttl: 61}}, {cdn_policy: {default_ttl: 60}}]]
  cdn-negative-caching: [[cdn_policy.negative_caching_policy, {cdn_policy: {negative_caching_policy: [{code: 404, ttl: 60}]}}, {cdn_policy: {negative_caching: false}}, *negative]]
  cdn-scheme: [[enable_cdn, {enable_cdn: true}, {load_balancing_scheme: INTERNAL_MANAGED}, {}]]
  backend-custom-header: [['custom_response_headers[0]', {}, {custom_response_headers: ["X Cache:hit"]}, {custom_response_headers: ["X-Cache:hit"]}]]
