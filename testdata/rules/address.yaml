# See gke-cluster.yaml for the form.
kind: compute.Address
rules:
  tags:
    - [address, {}, {address: 203.0.113.0/24}, {address: 203.0.113.9}]
  address-internal-only:
    - [address_type, {purpose: SHARED_LOADBALANCER_VIP}, {}, {address_type: INTERNAL}]
    - [address_type, {address_type: EXTERNAL}, {network: core}, {purpose: NAT_AUTO}]
  address-version:
    - [address, {address: "2001:db8::"}, {ip_version: IPV4}, {ip_version: IPV6}]
    - [prefix_length, {prefix_length: 96}, {ip_version: IPV4}, {ip_version: IPV6}]
  address-internal-tier: [[network_tier, {address_type: INTERNAL}, {network_tier: STANDARD}, {network_tier: PREMIUM}]]
  address-subnetwork:
    - [address_type, {subnetwork: apps}, {}, {ip_version: IPV6}]
    - [subnetwork, {address_type: INTERNAL, subnetwork: regions/us-east1/subnetworks/apps}, {}, {region: us-east1}]
  address-network-purpose: [[network, {address_type: INTERNAL, network: vpc}, {purpose: GCE_ENDPOINT}, {purpose: IPSEC_INTERCONNECT}]]
  address-private-number:
    - [address_type, {address: 10.0.0.5}, {}, {address_type: INTERNAL}]
    - [address_type, {}, {address: 192.168.0.5}, {address: 203.0.113.5}]
