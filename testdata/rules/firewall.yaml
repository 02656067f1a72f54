# See gke-cluster.yaml for the form.
kind: compute.Firewall
rules:
  tags:
    - ['allows[0].protocol', {}, {allows: [{protocol: ipv6-icmp}]}, {allows: [{protocol: "58"}, {protocol: ICMP}, {protocol: all}]}]
    - ['allows[0].protocol', {}, {allows: [{protocol: "256"}]}, {allows: [{protocol: "255"}]}]
    - [&port 'allows[0].ports[0]', {}, {allows: [{protocol: tcp, ports: [0..65535]}]}, {allows: [{protocol: tcp, ports: [0-65535]}]}]
    - [*port, {}, {allows: [{protocol: tcp, ports: ["65536"]}]}, {allows: [{protocol: tcp, ports: ["65535"]}]}]
    - [*port, {}, {allows: [{protocol: tcp, ports: [81-80]}]}, {allows: [{protocol: tcp, ports: [80-80]}]}]
    - ['source_ranges[0]', {}, {source_ranges: [10.0.0.0/33]}, {source_ranges: [10.0.0.1, 10.1.2.3/8]}]
    - ['target_tags[0]', {}, {target_tags: [Web]}, {target_tags: [web]}]
    - ['target_service_accounts[0]', {}, {target_service_accounts: ["serviceAccount:a@example.com"]}, {target_service_accounts: &account [a@example.com]}]
    - [priority, {}, {priority: 65536}, {priority: 0}]
  firewall-one-action:
    - [denies, {denies: [{protocol: udp}]}, {}, {allows: []}]
    - [allows, {allows: []}, {}, {denies: [{protocol: udp}]}]
  firewall-network-project:
    - [network, {network: projects/host/global/networks/shared}, {project: tenant}, {project: host}]
    - [network, {project: tenant}, {network: projects/host/global/networks/shared}, {network: projects/123456/global/networks/shared}]
  firewall-ports-protocol: [['allows[0].ports', {}, {allows: [{protocol: all, ports: ["80"]}]}, {allows: [{protocol: SCTP, ports: ["80"]}, {protocol: "17", ports: ["53"]}]}]]
  firewall-tags-or-accounts:
    - [source_service_accounts, {source_service_accounts: *account}, {target_tags: [web]}, {target_service_accounts: *account}]
    - [target_service_accounts, {target_service_accounts: *account}, {source_tags: [web]}, {}]
  firewall-egress-sources:
    - [source_tags, {direction: EGRESS}, {source_tags: [web]}, {target_tags: [web]}]
    - [source_service_accounts, {source_service_accounts: *account}, {direction: EGRESS}, {direction: INGRESS}]
  firewall-logging-off: [[enable_logging, {log_config: {}}, {enable_logging: false}, {enable_logging: true}]]
  firewall-open-ingress: [[source_ranges, {source_ranges: []}, {}, {source_tags: [web]}]]
  firewall-one-ip-version:
    - ['source_ranges[1]', {}, {source_ranges: [0.0.0.0/0, "::/0"]}, {source_ranges: ["::/0"]}]
    - ['destination_ranges[0]', {}, {destination_ranges: ["fd20::/20"]}, {destination_ranges: [10.0.0.0/24]}]
