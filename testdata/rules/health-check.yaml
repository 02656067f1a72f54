# See gke-cluster.yaml for the form.
kind: compute.HealthCheck
rules:
  tags:
    - [unhealthy_threshold, {}, {unhealthy_threshold: 11}, {unhealthy_threshold: 10}]
    - [http_health_check.port, {}, {http_health_check: {port: 65536}}, {http_health_check: {port: 65535}}]
    - [http_health_check.request_path, {}, {http_health_check: {request_path: healthz}}, {http_health_check: {request_path: "/healthz?deep=1"}}]
    - [http_health_check.response, {}, {http_health_check: {response: "ökay"}}, {http_health_check: {response: okay}}]
    - [source_regions, {check_interval_sec: 30}, {source_regions: [us-east1, us-east1, us-west1]}, {source_regions: [us-east1, us-east4, us-west1]}]
  health-check-one-protocol:
    - [tcp_health_check, {tcp_health_check: {}}, {}, {http_health_check: null}]
    - [http_health_check, {http_health_check: null}, {}, {ssl_health_check: {}}]
  health-check-timeout:
    - [timeout_sec, {}, {timeout_sec: 6}, {timeout_sec: 5}]
    - [timeout_sec, {}, {check_interval_sec: 4}, {check_interval_sec: 5}]
  health-check-port:
    - [http_health_check.port, {http_health_check: {port: 80}}, {http_health_check: {port_specification: USE_SERVING_PORT}}, {http_health_check: {port_specification: USE_FIXED_PORT}}]
    - [http_health_check.port_name, {http_health_check: {port_specification: USE_NAMED_PORT}}, {}, {http_health_check: {port_name: web}}]
    - [grpc_tls_health_check.port, {http_health_check: null, grpc_tls_health_check: {}}, {}, {grpc_tls_health_check: {port_specification: USE_SERVING_PORT}}]
  source-regions-count: [[source_regions, {check_interval_sec: 30}, {source_regions: [us-east1]}, {source_regions: []}]]
  source-regions-interval: [[check_interval_sec, &three {source_regions: [us-east1, us-east4, us-west1], check_interval_sec: 30}, {check_interval_sec: 29}, {}]]
  source-regions-protocol: [[tcp_health_check.request, {<<: *three, http_health_check: null}, {tcp_health_check: {request: PING}}, {tcp_health_check: {response: PONG, proxy_header: NONE}}]]
