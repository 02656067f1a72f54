# See gke-cluster.yaml for the form.
kind: compute.GlobalAddress
rules:
  global-address-needs-network:
    - [network, {address_type: INTERNAL}, {}, {network: core}]
    - [network, {address_type: INTERNAL}, {}, {ip_collection: projects/p/locations/global/internalRanges/r}]
  global-address-peering-size: [[prefix_length, {address_type: INTERNAL, purpose: VPC_PEERING, network: core}, {}, {prefix_length: 16}]]
