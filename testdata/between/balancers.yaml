# Rules between resources. Stacks are valid, and their members are named by their keys, in us-central1.
#
# A case is: the stack, the member and field at fault, the other member, the change that makes the
# mistake, and any number of changes that must pass. Each of those is laid over the mistake.
# A change replaces whole fields. Null removes a field or a member, and a kind adds one.
# "${x}" is a reference that a file gives as an expression, and "${x.name}" one that comes to a bare name.
stacks:
  global:
    check: {kind: compute.HealthCheck, http_health_check: {port: 80}}
    web: {kind: compute.BackendService, load_balancing_scheme: EXTERNAL_MANAGED, health_checks: [check], backends: [{group: &vms zones/us-central1-a/instanceGroups/web}]}
    api: {kind: compute.BackendService, load_balancing_scheme: EXTERNAL_MANAGED}
    assets: {kind: compute.BackendBucket, bucket_name: assets}
    map: {kind: compute.URLMap, default_service: web}
    proxy: {kind: compute.TargetHTTPSProxy, url_map: map, ssl_certificates: [elsewhere]}
    ip: {kind: compute.GlobalAddress}
    rule: {kind: compute.GlobalForwardingRule, load_balancing_scheme: EXTERNAL_MANAGED, target: &https global/targetHttpsProxies/proxy, port_range: "443", ip_address: ip}
  classic:
    web: {kind: compute.BackendService}
    map: {kind: compute.URLMap, default_service: web}
    proxy: {kind: compute.TargetHTTPProxy, url_map: map}
    rule: {kind: compute.ForwardingRule, target: global/targetHttpProxies/proxy, port_range: "80", network_tier: STANDARD}
  regional:
    net: &net {kind: compute.Network, auto_create_subnetworks: false}
    apps: &apps {kind: compute.Subnetwork, network: net, ip_cidr_range: 10.0.0.0/24}
    proxies: &proxies {kind: compute.Subnetwork, network: net, ip_cidr_range: 10.1.0.0/24, purpose: REGIONAL_MANAGED_PROXY, role: ACTIVE}
    web: {kind: compute.RegionBackendService, load_balancing_scheme: INTERNAL_MANAGED, protocol: HTTP}
    map: {kind: compute.RegionURLMap, default_service: web}
    proxy: {kind: compute.RegionTargetHTTPProxy, url_map: map}
    rule: {kind: compute.ForwardingRule, load_balancing_scheme: INTERNAL_MANAGED, target: regions/us-central1/targetHttpProxies/proxy, port_range: "80", network: net, subnetwork: apps}
  crossRegion:
    net: *net
    apps: *apps
    proxies: {<<: *proxies, purpose: GLOBAL_MANAGED_PROXY}
    web: {kind: compute.BackendService, load_balancing_scheme: INTERNAL_MANAGED}
    map: {kind: compute.URLMap, default_service: web}
    proxy: {kind: compute.TargetHTTPSProxy, url_map: map, certificate_manager_certificates: [&managed projects/p/locations/global/certificates/c]}
    ip: {kind: compute.Address, address_type: INTERNAL, subnetwork: apps}
    rule: {kind: compute.GlobalForwardingRule, load_balancing_scheme: INTERNAL_MANAGED, target: *https, port_range: "443", subnetwork: regions/us-central1/subnetworks/apps, ip_address: regions/us-central1/addresses/ip}
  passthrough:
    net: *net
    apps: *apps
    check: {kind: compute.RegionHealthCheck, tcp_health_check: {port: 53}}
    dns: {kind: compute.RegionBackendService, health_checks: [check]}
    ip: {kind: compute.Address, address_type: INTERNAL, subnetwork: apps, address: 10.0.0.9, purpose: SHARED_LOADBALANCER_VIP}
    rule: &internal {kind: compute.ForwardingRule, load_balancing_scheme: INTERNAL, backend_service: dns, ports: ["53", "853"], network: net, subnetwork: apps, ip_address: ip}
  external:
    game: {kind: compute.RegionBackendService, load_balancing_scheme: EXTERNAL, protocol: UNSPECIFIED}
    ip: {kind: compute.Address, address: 203.0.113.7}
    rule: &external {kind: compute.ForwardingRule, backend_service: game, port_range: 7000-7099, ip_address: ip}
  serverless:
    run: &run {kind: compute.RegionNetworkEndpointGroup, cloud_run: {service: shop}}
    web: {kind: compute.BackendService, load_balancing_scheme: EXTERNAL_MANAGED, backends: [&neg {group: regions/us-central1/networkEndpointGroups/run}]}

rules:
  reference-kind:
    - [regional, proxy.url_map, map, {map: {kind: compute.URLMap, default_service: outside}, proxy: {url_map: "${map}"}}, {map: {kind: compute.RegionURLMap}}]
    - [regional, rule.network, apps, {rule: {network: "${apps}"}}, {rule: {network: "${net}"}}]
    - [global, "map.path_matchers[0].default_service", api,
       {api: {kind: compute.RegionBackendService}, map: {host_rules: &hosts [{hosts: ["*"], path_matcher: m}], path_matchers: [{name: m, default_service: "${api}"}]}}, {api: {kind: compute.BackendService}}]
    - [external, rule.ip_address, ip, {ip: {kind: compute.GlobalAddress}, rule: {ip_address: "${ip}"}}, {ip: {kind: compute.Address}},
       {rule: {ip_address: "${first}"}, first: {<<: *external, ip_address: null}}]
  reference-region:
    - [regional, map.default_service, web, {web: {region: us-east1}, map: {default_service: "${web}"}}, {web: {region: us-central1}}]
    - [external, rule.backend_service, game, {game: {region: us-east1}, rule: {backend_service: "${game.name}"}}, {rule: {region: us-east1, ip_address: null}}]
  reference-namesake:
    - [external, rule.backend_service, game, {game: {region: us-east1}}, {game: {project: another-project}}, {rule: {backend_service: regions/us-central1/backendServices/game}}]
    - [regional, proxy.url_map, map, {map: {kind: compute.URLMap, default_service: outside}}, {proxy: {url_map: outside}}]

  forwarding-proxy-scope:
    - [classic, rule.target, proxy, {rule: {network_tier: PREMIUM}}, {rule: {network_tier: null}}]
    - [classic, rule.target, proxy, {rule: {load_balancing_scheme: EXTERNAL_MANAGED}}, {rule: {load_balancing_scheme: EXTERNAL}}]
    - [regional, rule.load_balancing_scheme, proxy, {rule: {load_balancing_scheme: null}}, {proxy: null}]
  forwarding-service-scheme:
    - [global, rule.load_balancing_scheme, web, {web: {load_balancing_scheme: null}}, {rule: {load_balancing_scheme: EXTERNAL}}, {map: null},
       {map: {default_service: assets}}, {rule: {load_balancing_scheme: null}, web: {load_balancing_scheme: EXTERNAL_MANAGED}}]
    - [global, rule.load_balancing_scheme, api, {api: {load_balancing_scheme: EXTERNAL}, map: &two {host_rules: *hosts, path_matchers: [{name: m, default_service: api}]}}, {rule: {load_balancing_scheme: EXTERNAL}}]
    - [global, rule.load_balancing_scheme, assets, {assets: {load_balancing_scheme: INTERNAL_MANAGED}, map: {default_service: assets}}, {assets: {load_balancing_scheme: EXTERNAL_MANAGED}}]
    - [crossRegion, rule.load_balancing_scheme, assets, {assets: {kind: compute.BackendBucket, bucket_name: assets}, map: {default_service: assets}}, {assets: {load_balancing_scheme: INTERNAL_MANAGED}}]
    - [regional, rule.load_balancing_scheme, web, {web: {load_balancing_scheme: EXTERNAL_MANAGED}}, {rule: {load_balancing_scheme: EXTERNAL_MANAGED, subnetwork: null}}]
    - [classic, rule.load_balancing_scheme, web, {web: {load_balancing_scheme: INTERNAL_MANAGED}}, {web: {load_balancing_scheme: EXTERNAL_MANAGED}}]
    - [external, rule.load_balancing_scheme, game, {game: {load_balancing_scheme: null}}, {game: {load_balancing_scheme: EXTERNAL}}]
  forwarding-service-protocol:
    - [passthrough, rule.ip_protocol, dns, {rule: {ip_protocol: UDP}}, {dns: {protocol: UDP}}, {dns: {protocol: UNSPECIFIED}}]
    - [external, rule.ip_protocol, game, {game: {protocol: UDP}}, {game: {protocol: TCP}}, {game: {protocol: null}, rule: {ip_protocol: UDP}}]
    - [external, rule.ip_protocol, game, {game: {protocol: TCP}, rule: {ip_protocol: L3_DEFAULT, port_range: null, all_ports: true}}, {game: {protocol: UNSPECIFIED}}]
  url-map-service-scheme:
    - [global, "map.path_matchers[0].default_service", api, {rule: null, map: *two, api: {load_balancing_scheme: INTERNAL_MANAGED}}, {api: {load_balancing_scheme: EXTERNAL}}]
    - [regional, map.default_service, web, {rule: null, web: {load_balancing_scheme: null, protocol: null}}, {web: {load_balancing_scheme: EXTERNAL_MANAGED}}]
  url-map-service-protocol:
    - [classic, map.default_service, web, {web: {protocol: TCP}}, {web: {protocol: HTTP2}}, {rule: null, web: {load_balancing_scheme: INTERNAL_SELF_MANAGED}}]

  url-map-scheme-features:
    - [classic, map.default_route_action.weighted_backend_services, web,
       {map: {default_service: null, default_route_action: {weighted_backend_services: [{backend_service: web, weight: 1}]}}}, &newer {web: {load_balancing_scheme: EXTERNAL_MANAGED}}]
    - [classic, map.default_route_action.timeout, web, {map: {default_route_action: {timeout: {seconds: 5}}}}, *newer, {web: null}, {map: {default_route_action: {url_rewrite: {path_prefix_rewrite: /v2}}}}]
    - [classic, map.default_route_action.retry_policy, web, {map: {default_route_action: {retry_policy: {num_retries: 2}}}}, *newer]
    - [classic, map.default_route_action.cors_policy, web, {map: {default_route_action: {cors_policy: {max_age: 60}}}}, *newer]
    - [classic, map.default_route_action.request_mirror_policy, web, {map: {default_route_action: {request_mirror_policy: {backend_service: shadow}}}}, *newer]
    - [classic, map.default_route_action.fault_injection_policy, web, {map: {default_route_action: {fault_injection_policy: {abort: {http_status: 503, percentage: 1}}}}}, *newer]
    - [classic, "map.path_matchers[0].route_rules[0].match_rules[0].path_template_match", web,
       {map: {host_rules: *hosts, path_matchers: [{name: m, default_service: web, route_rules: [{priority: 1, service: web, match_rules: [{path_template_match: "/{id}"}]}]}]}}, *newer,
       {map: {path_matchers: [{name: m, default_service: web, route_rules: [{priority: 1, service: web, match_rules: [{prefix_match: /, header_matches: [{header_name: a, exact_match: b}]}]}]}]}}]
    - [classic, "map.path_matchers[0].route_rules[0].match_rules[0].header_matches[0].regex_match", web,
       {map: {host_rules: *hosts, path_matchers: [{name: m, default_service: web, route_rules: [{priority: 1, service: web, match_rules: [{prefix_match: /, header_matches: [{header_name: a, regex_match: b.*}]}]}]}]}}, *newer]
    - [classic, map.default_custom_error_response_policy, web,
       {map: {default_custom_error_response_policy: {error_service: pages, error_response_rules: [{match_response_codes: [5xx], path: /sorry.html}]}}}, *newer]
    - [crossRegion, map.default_route_action.cache_policy, web, {map: {default_route_action: {cache_policy: {cache_mode: CACHE_ALL_STATIC}}}}, {<<: *newer, rule: null, proxy: null}]
    - [global, map.default_route_action.max_stream_duration, web, {map: {default_route_action: {max_stream_duration: {seconds: 5}}}}, &mesh {rule: null, web: {load_balancing_scheme: INTERNAL_SELF_MANAGED}}]
  url-map-idle-features:
    - [classic, map.header_action, web, {map: {header_action: {request_headers_to_remove: [cookie]}}}, *newer]
    - [global, "map.path_matchers[0].route_rules[0].match_rules[0].metadata_filters", web,
       {map: {host_rules: *hosts, path_matchers: [{name: m, default_service: web, route_rules: [{priority: 1, service: web, match_rules: [{prefix_match: /, metadata_filters: [{filter_match_criteria: MATCH_ALL, filter_labels: [{name: a}]}]}]}]}]}}, *mesh]
  proxy-scheme-certificates:
    - [global, proxy.certificate_manager_certificates, web, {proxy: {ssl_certificates: null, certificate_manager_certificates: [*managed]}}, {web: null},
       {proxy: {certificate_manager_certificates: null, certificate_map: &certificates projects/p/locations/global/certificateMaps/m}}]
    - [global, proxy.ssl_certificates, web, {proxy: {ssl_certificates: [*managed]}}, {rule: null, web: {load_balancing_scheme: INTERNAL_MANAGED}}]
    - [global, proxy.ssl_certificates, web, {proxy: {ssl_certificates: []}}, *mesh, {proxy: {certificate_map: *certificates}}]
    - [crossRegion, proxy.certificate_map, web, {proxy: {certificate_manager_certificates: null, certificate_map: *certificates}}, {<<: *newer, rule: null}]
  proxy-idle-features:
    - [classic, proxy.http_keep_alive_timeout_sec, web, {proxy: {http_keep_alive_timeout_sec: 60}}, *newer]
    - [global, proxy.proxy_bind, web, {proxy: {proxy_bind: true}}, *mesh, {proxy: {proxy_bind: false}}]
    - [crossRegion, "proxy.ssl_certificates[0]", web,
       {tls: {kind: compute.ManagedSSLCertificate, managed: {domains: [example.com]}}, proxy: {certificate_manager_certificates: null, ssl_certificates: [tls]}}, {<<: *newer, rule: null}]

  serverless-scheme:
    - [serverless, web.load_balancing_scheme, run, {web: {kind: compute.RegionBackendService, load_balancing_scheme: null}}, {web: {load_balancing_scheme: INTERNAL_MANAGED}}, {web: {kind: compute.BackendService}},
       {run: {cloud_run: null, network_endpoint_type: GCE_VM_IP_PORTMAP, network: outside, subnetwork: outside}}]
  serverless-no-health-check:
    - [serverless, "web.health_checks[0]", run, {web: {health_checks: [check]}, check: {kind: compute.HealthCheck, tcp_health_check: {port: 80}}}, {web: {health_checks: []}}, {run: null},
       {web: {kind: compute.RegionBackendService}, run: &internet {cloud_run: null, network_endpoint_type: INTERNET_IP_PORT, network: outside}}]
    - [serverless, "web.health_checks[0]", run, {web: {health_checks: [outside]}}, {web: {health_checks: null}}]
  serverless-timeout:
    - [serverless, web.timeout_sec, run, {web: {timeout_sec: 31}}, {web: {timeout_sec: 30}}]
  serverless-port-name:
    - [serverless, web.port_name, run, {web: {port_name: https}}, {web: {port_name: http}}]
  serverless-no-balancing:
    - [serverless, "web.backends[0].balancing_mode", run, {web: {backends: [{<<: *neg, balancing_mode: RATE, max_rate_per_endpoint: 10}]}}, {web: {backends: [{<<: *neg, balancing_mode: UTILIZATION, capacity_scaler: 1}]}}]
    - [serverless, "web.backends[0].max_rate", run, {web: {backends: [{<<: *neg, max_rate: 10}]}}, {web: {backends: [{<<: *neg, max_rate: 0}]}}]
  serverless-alone:
    - [serverless, "web.backends[1].group", run, {second: *run, web: {backends: [*neg, &second {group: regions/us-central1/networkEndpointGroups/second}]}},
       {second: {region: us-east1}, web: &east {backends: [*neg, {group: regions/us-east1/networkEndpointGroups/second}]}}]
    - [serverless, "web.backends[1].group", run, {second: {<<: *run, region: us-east1, cloud_run: null, app_engine: {}}, web: *east}, {run: {cloud_run: null, app_engine: {}}}]
    - [serverless, "web.backends[1].group", run, {second: &psc {<<: *run, cloud_run: null, network_endpoint_type: PRIVATE_SERVICE_CONNECT, psc_target_service: us-central1-cloudkms.googleapis.com}, web: {backends: [*neg, *second]}}, {web: {backends: [*second]}}]
    - [serverless, "web.backends[1].group", run, {web: {backends: [*neg, {group: global/networkEndpointGroups/outside}]}}, {web: {backends: [*neg, *second]}}]
  endpoint-group-fits-service:
    - [serverless, "web.backends[0].group", run, {run: {cloud_run: null, app_engine: {}}, web: {load_balancing_scheme: INTERNAL_MANAGED}}, {web: {load_balancing_scheme: EXTERNAL}}, *newer]
    - [serverless, "web.backends[0].group", run, {run: *internet}, {web: {kind: compute.RegionBackendService}}]
    - [serverless, "web.backends[0].group", run, {run: *psc, web: {load_balancing_scheme: null}}, *newer]
    - [serverless, "web.health_checks[0]", run, {run: *psc, web: {health_checks: [outside]}}, {web: {health_checks: null}}]
  backend-check-source-regions:
    - [global, "web.health_checks[0]", check, {check: {check_interval_sec: 30, source_regions: [us-east1, us-west1, us-central1]}}, {web: {health_checks: [outside]}}]
  backend-check-serving-port:
    - [passthrough, "dns.health_checks[0]", check, {check: {tcp_health_check: {port_specification: USE_SERVING_PORT}}}, {rule: null, dns: {load_balancing_scheme: INTERNAL_MANAGED}}]
  instance-group-one-mode:
    - [global, "api.backends[0].balancing_mode", web, {api: {health_checks: [check], backends: [&rate {group: *vms, balancing_mode: RATE, max_rate: 10}]}}, {web: {backends: [*rate]}},
       {api: {backends: [{<<: *rate, group: zones/us-central1-b/instanceGroups/web}]}}, {web: {protocol: TCP, backends: [{group: *vms, balancing_mode: CONNECTION, max_connections: 9}]}, map: null}]
    - [global, "ilb.backends[0].balancing_mode", web, {ilb: {kind: compute.RegionBackendService, health_checks: [check], backends: [{group: *vms, balancing_mode: CONNECTION}]}}, {web: {backends: [*rate]}}]

  forwarding-address-type:
    - [global, rule.ip_address, ip, {ip: {kind: compute.Address}, rule: {ip_address: regions/us-central1/addresses/ip}}, {ip: null}]
    - [global, rule.ip_address, ip, {ip: {kind: compute.Address, address: 203.0.113.7}, rule: {ip_address: 203.0.113.7}}, {ip: {kind: compute.GlobalAddress}}]
    - [crossRegion, rule.ip_address, ip, {ip: {kind: compute.GlobalAddress, address_type: null, subnetwork: null}, rule: {ip_address: ip}}, {rule: {ip_address: null}}]
    - [passthrough, rule.ip_address, ip, {ip: {address_type: null, subnetwork: null, address: null, purpose: null}}, {ip: {address_type: INTERNAL}}]
    - [external, rule.ip_address, ip, {ip: {address_type: INTERNAL, address: null}}, {rule: {backend_service: null, port_range: null, target: projects/p/regions/us-central1/serviceAttachments/a}}]
    - [global, rule.ip_address, ip,
       {ip: {address_type: INTERNAL, network: net, purpose: VPC_PEERING, prefix_length: 16}, rule: {target: all-apis, network: net, load_balancing_scheme: null, port_range: null}},
       {ip: {purpose: PRIVATE_SERVICE_CONNECT, prefix_length: null, address: 10.9.0.1}}]
  forwarding-address-agrees:
    - [external, rule.network_tier, ip, {ip: {network_tier: STANDARD}, rule: {network_tier: PREMIUM}}, {ip: {network_tier: null}}, {rule: {network_tier: null}}, {rule: {network_tier: STANDARD}}]
    - [external, rule.network_tier, ip, {ip: {network_tier: PREMIUM}, rule: {network_tier: STANDARD, ip_address: 203.0.113.7}}, {rule: {ip_address: 203.0.113.8}}]
    - [external, rule.ip_version, ip, {rule: {ip_version: IPV6}}, {rule: {ip_version: IPV4}}]
    - [external, rule.ip_address, ip, {ip: {address: null, ip_version: IPV6, ipv6_endpoint_type: VM, subnetwork: outside}}, {ip: {ipv6_endpoint_type: NETLB}}]
    - [passthrough, rule.subnetwork, ip, {rule: {subnetwork: outside}}, {rule: {subnetwork: null}}]
  forwarding-ports-disjoint:
    - [external, second.port_range, rule, {second: {<<: *external, port_range: 7099-7100}}, {second: {port_range: 7100-7199}}, {second: {ip_protocol: UDP}}, {second: {ip_address: null}},
       {second: {port_range: 7000-7099, source_ip_ranges: [198.51.100.0/24]}}, {second: {ip_protocol: L3_DEFAULT, port_range: null, all_ports: true}}]
    - [external, second.all_ports, rule, {second: {<<: *external, port_range: null, all_ports: true, ip_address: 203.0.113.7, ip_protocol: TCP}}, {second: {ip_address: 203.0.113.8}}]
    - [external, second.port_range, rule, {ip: null, second: *external}, {second: {ip_address: another}}]
    - [passthrough, second.ports, rule, {second: {<<: *internal, ports: ["80", "853"]}}, {second: {ports: ["80"]}}]
    - [passthrough, second.ports, rule, {ip: null, rule: {ip_address: 10.0.0.9}, second: {<<: *internal, ip_address: 10.0.0.9}}, {second: {network: outside, subnetwork: outside}}]
    - [global, second.port_range, rule, {ip: null, web: null, rule: {ip_address: 0.0.0.0}, second: {kind: compute.GlobalForwardingRule, target: *https, port_range: "443", ip_address: 0.0.0.0}},
       {rule: &inMesh {load_balancing_scheme: INTERNAL_SELF_MANAGED}, second: *inMesh}]
  forwarding-shared-address:
    - [passthrough, ip.purpose, second, {ip: {purpose: null}, second: {<<: *internal, ports: ["80"]}}, {ip: {purpose: SHARED_LOADBALANCER_VIP}}, {second: null}]
    - [passthrough, ip.purpose, second, {ip: {purpose: GCE_ENDPOINT}, second: {<<: *internal, ports: ["80"], ip_address: 10.0.0.9}}, {second: {ip_address: 10.0.0.10}}]
  address-number-once:
    - [passthrough, second.address, ip, {second: {kind: compute.Address, address_type: INTERNAL, subnetwork: apps, address: 10.0.0.9}}, {second: {address: 10.0.0.10}}, {second: {subnetwork: outside}}]

  forwarding-needs-subnetwork:
    - [regional, rule.subnetwork, net, {rule: {subnetwork: null}}, {net: {auto_create_subnetworks: null}}, {rule: {ip_address: outside}}, {rule: {load_balancing_scheme: EXTERNAL_MANAGED}, web: null}]
  subnetwork-takes-addresses:
    - [regional, rule.subnetwork, proxies, {rule: {subnetwork: proxies}}, {rule: {subnetwork: apps}, apps: {purpose: PRIVATE_RFC_1918}}]
    - [regional, rule.subnetwork, apps, {apps: {purpose: PRIVATE_SERVICE_CONNECT}}, {apps: {purpose: PRIVATE}}]
    - [crossRegion, ip.subnetwork, proxies, {rule: null, ip: {subnetwork: proxies}}, {ip: {subnetwork: apps}}]
  address-in-subnetwork:
    - [passthrough, ip.address, apps, {ip: {address: 10.0.1.2}}, {ip: {address: 10.0.0.253}}, {apps: {secondary_ip_ranges: [{range_name: more, ip_cidr_range: 10.0.1.0/24}]}},
       {apps: {secondary_ip_ranges: [{range_name: more, reserved_internal_range: projects/p/locations/global/internalRanges/r}]}}]
    - [regional, rule.ip_address, apps, {rule: {ip_address: 10.1.0.5}}, {rule: {ip_address: 10.0.0.5}}]
  address-usable:
    - [passthrough, ip.address, apps, {ip: {address: 10.0.0.1}}, {ip: {address: 10.0.0.2}}]
    - [regional, rule.ip_address, apps, {rule: {ip_address: 10.0.0.254}}, {rule: {ip_address: 10.0.0.253}}, {apps: {ip_cidr_range: 10.0.0.0/23}}]
  subnetwork-has-ipv6:
    - [regional, rule.subnetwork, apps, {rule: {ip_version: IPV6}}, {net: &ula {enable_ula_internal_ipv6: true}, apps: &dual {stack_type: IPV4_IPV6, ipv6_access_type: INTERNAL}}]
    - [passthrough, ip.subnetwork, apps, {ip: {address: null, purpose: null, ip_version: IPV6}, apps: {<<: *dual, ipv6_access_type: EXTERNAL}}, {net: *ula, apps: *dual}]
  networks-agree:
    - [passthrough, rule.subnetwork, apps, {rule: {network: outside}}, {rule: {network: null}}, {rule: {network: projects/123456789012/global/networks/net}}]
    - [passthrough, rule.backend_service, dns, {dns: {network: outside}}, {dns: {network: net}}]
  subnetwork-needs-ula:
    - [regional, apps.ipv6_access_type, net, {apps: *dual}, {net: *ula}, {apps: {ipv6_access_type: EXTERNAL}}, {apps: {ip_collection: own}}]

  network-ranges-disjoint:
    - [passthrough, east.ip_cidr_range, apps, {east: {<<: *apps, region: us-east1, ip_cidr_range: 10.0.0.248/29}}, {east: {ip_cidr_range: 10.0.1.0/29}}, {east: {network: outside}}, {east: {project: another-project}}]
    - [passthrough, "east.secondary_ip_ranges[0].ip_cidr_range", apps,
       {net: null, east: {<<: *apps, ip_cidr_range: 10.4.0.0/24, secondary_ip_ranges: [{range_name: pods, ip_cidr_range: 10.0.0.0/14}]}}, {east: {secondary_ip_ranges: [{range_name: pods, ip_cidr_range: 10.8.0.0/14}]}}]
    - [passthrough, sql.address, apps, {sql: &sql {kind: compute.GlobalAddress, address_type: INTERNAL, purpose: VPC_PEERING, network: net, address: 10.0.0.0, prefix_length: 16}}, {sql: {address: null}}, {sql: {address: 10.1.0.0}}]
    - [passthrough, apis.address, apps, {apis: {<<: *sql, purpose: PRIVATE_SERVICE_CONNECT, address: 10.0.0.20, prefix_length: null}}, {apis: {address: 10.0.1.0}}]
  subnetwork-outside-auto-range:
    - [regional, apps.ip_cidr_range, net, {net: {auto_create_subnetworks: null}, apps: {ip_cidr_range: 10.128.0.0/24}}, {apps: {ip_cidr_range: 10.127.255.0/24}}, {net: {auto_create_subnetworks: false}},
       {rule: null, apps: {name: net}}, {net: {name: default}, apps: {network: default}, rule: null}]
  proxy-only-one-active:
    - [regional, second.role, proxies, {second: {<<: *proxies, ip_cidr_range: 10.2.0.0/24}}, {second: {role: BACKUP}}, {second: {region: us-east1}}, {second: {purpose: GLOBAL_MANAGED_PROXY}}, {second: {network: outside}}]
  forwarding-needs-proxy-only:
    - [regional, rule.load_balancing_scheme, net, {proxies: {region: us-east1}}, {net: null}, {proxies: {region: us-central1, purpose: INTERNAL_HTTPS_LOAD_BALANCER}}]
    - [regional, rule.load_balancing_scheme, net, {proxies: {role: BACKUP}, rule: {network: null}}, {proxies: {role: ACTIVE}}]
    - [crossRegion, rule.load_balancing_scheme, net, {proxies: {purpose: REGIONAL_MANAGED_PROXY}}, {proxies: {purpose: GLOBAL_MANAGED_PROXY}}]

# An order is: the stack, a change, a member, and all that it has to wait for though none of its fields says so.
orders:
  - [regional, {}, rule, [proxies]]
  - [regional, {net: null}, rule, [proxies]]
  - [regional, {apps: null, rule: {network: null}}, rule, [proxies]]
  - [regional, {rule: {network: projects/123456789012/global/networks/net, subnetwork: outside}}, rule, [proxies]]
  - [regional, {proxies: {region: us-east1}}, rule, []]
  - [regional, {proxies: {network: outside}}, rule, []]
  - [regional, {proxies: {role: BACKUP}, second: {<<: *proxies, ip_cidr_range: 10.2.0.0/24}}, proxies, [second]]
  - [regional, {proxies: {role: BACKUP}, second: {<<: *proxies, ip_cidr_range: 10.2.0.0/24}}, rule, [second]]
  - [crossRegion, {}, rule, [proxies]]
  - [passthrough, {proxies: *proxies, rule: {ip_address: 10.0.0.9}}, rule, [ip]]
  - [passthrough, {rule: {ip_address: 10.0.0.9, network: outside, subnetwork: outside}}, rule, []]
  - [external, {rule: {ip_address: 203.0.113.7}}, rule, [ip]]
  - [external, {steering: {<<: *external, source_ip_ranges: [198.51.100.0/24]}}, steering, [rule]]
  - [external, {steering: {<<: *external, source_ip_ranges: [198.51.100.0/24], port_range: "80"}}, steering, []]
