# See gke-cluster.yaml for the form.
kind: compute.ForwardingRule
rules:
  tags:
    - [target, {}, {target: web}, {target: zones/us-central1-a/targetInstances/web}]
    - [ip_address, {}, {ip_address: global/addresses/web}, {ip_address: "2001:db8::/96"}]
    - [ports, {target: "", backend_service: web}, {ports: ["1", "2", "3", "4", "5", "6"]}, {ports: ["1", "2", "3", "4", "5"]}]
    - [port_range, {}, {port_range: "80,443"}, {port_range: 80-443}]
  forwarding-psc-scheme: [[load_balancing_scheme, {target: projects/p/regions/us-central1/serviceAttachments/api}, {load_balancing_scheme: EXTERNAL}, {}]]
  forwarding-ports-protocol:
    - [port_range, {port_range: "500"}, {ip_protocol: ESP}, {ip_protocol: UDP}]
    - [ports, {target: "", backend_service: web, ports: ["80"]}, {ip_protocol: L3_DEFAULT}, {ip_protocol: SCTP}]
    - [all_ports, {all_ports: true}, {ip_protocol: ICMP}, {ip_protocol: L3_DEFAULT}]
  forwarding-proxy-one-port:
    - [port_range, {target: &proxy regions/us-central1/targetHttpProxies/web}, {port_range: 80-81}, {port_range: 80-80}]
    - [port_range, {target: *proxy}, {}, {port_range: "80"}]
  forwarding-one-destination:
    - [backend_service, {backend_service: db}, {}, {target: ""}]
    - [target, {target: ""}, {}, {backend_service: db}]
  forwarding-passthrough-only:
    - [backend_service, {target: "", backend_service: db}, {load_balancing_scheme: INTERNAL_MANAGED}, {load_balancing_scheme: EXTERNAL}]
    - [ports, {target: regions/us-central1/targetTcpProxies/web, load_balancing_scheme: EXTERNAL_MANAGED}, {ports: ["80"]}, {port_range: "80"}]
  forwarding-one-port-form: [[all_ports, {target: "", backend_service: web, ports: ["80"]}, {all_ports: true}, {all_ports: false}]]
  forwarding-l3-all-ports: [[all_ports, {ip_protocol: L3_DEFAULT}, {}, {all_ports: true}]]
  forwarding-internal-ports:
    - [ports, &internal {target: "", backend_service: db, load_balancing_scheme: INTERNAL}, {}, {all_ports: true}]
    - [port_range, *internal, {port_range: "80"}, {ports: ["80"]}]
  forwarding-internal-tier: [[network_tier, {network_tier: STANDARD}, {load_balancing_scheme: INTERNAL}, {load_balancing_scheme: EXTERNAL}]]
  forwarding-pool-ports: [[ports, {target: regions/us-central1/targetPools/web}, {ports: ["80"]}, {port_range: "80"}]]
  forwarding-scheme-settings:
    - [load_balancing_scheme, {is_mirroring_collector: true}, {}, {load_balancing_scheme: INTERNAL}]
    - [load_balancing_scheme, {source_ip_ranges: [192.0.2.7]}, {load_balancing_scheme: INTERNAL}, {}]
  forwarding-same-region:
    - [target, {}, {target: zones/us-east1-b/targetInstances/web}, {target: global/targetTcpProxies/web}]
    - [ip_address, {}, {ip_address: regions/us-east1/addresses/web}, {ip_address: web}]
  forwarding-internal-settings: [[allow_global_access, {allow_global_access: true}, {}, {load_balancing_scheme: INTERNAL_MANAGED}]]
