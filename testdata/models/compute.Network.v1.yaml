resources:
  stored:
    type: google_compute_network
    properties:
      name: subject
      project: demo-project
      description: sample1
      auto_create_subnetworks: true
      mtu: 1302
      network_profile: projects/demo-project/global/networkProfiles/item1
      network_firewall_policy_enforcement_order: AFTER_CLASSIC_FIREWALL
      enable_ula_internal_ipv6: true
      internal_ipv6_range: "fd20:1::/48"
      routing_mode: REGIONAL
      bgp_best_path_selection_mode: LEGACY
      bgp_always_compare_med: true
      bgp_inter_region_cost: DEFAULT
      delete_bgp_always_compare_med: true
      delete_default_routes_on_create: true
      params:
        resource_manager_tags:
          sample1: sample1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      network_id: 2
      gateway_ipv4: sample1
      subnetworks:
        - sample1
      self_link: sample1
      creation_timestamp: sample1
