# See gke-cluster.yaml for the form.
kind: compute.Network
rules:
  tags:
    - [mtu, {}, {mtu: 1299}, {mtu: 1300}]
    - [mtu, {}, {mtu: 8897}, {mtu: 8896}]
    - [internal_ipv6_range, {enable_ula_internal_ipv6: true}, {internal_ipv6_range: "fd20:1000::/48"}, {internal_ipv6_range: "fd20:fff:0:0:0:0:0:0/48"}]
    - [internal_ipv6_range, {enable_ula_internal_ipv6: true}, {internal_ipv6_range: "fd20:1::/64"}, {internal_ipv6_range: "fd20:1::/48"}]
  network-med-set-and-deleted: [[delete_bgp_always_compare_med, {bgp_best_path_selection_mode: STANDARD, delete_bgp_always_compare_med: true}, {bgp_always_compare_med: true}, {bgp_always_compare_med: false}]]
  network-bgp-standard-mode:
    - [bgp_always_compare_med, {bgp_always_compare_med: true}, {}, {bgp_best_path_selection_mode: STANDARD}]
    - [bgp_inter_region_cost, {}, {bgp_inter_region_cost: ADD_COST_TO_MED}, {bgp_inter_region_cost: DEFAULT}]
  network-ipv6-range-needs-ula: [[internal_ipv6_range, {internal_ipv6_range: "fd20:1::/48"}, {}, {enable_ula_internal_ipv6: true}]]
