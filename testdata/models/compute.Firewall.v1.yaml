resources:
  stored:
    type: google_compute_firewall
    properties:
      name: subject
      project: demo-project
      description: sample1
      network: projects/demo-project/global/networks/item1
      direction: INGRESS
      priority: 2
      disabled: true
      allows:
        - protocol: tcp
          ports:
            - "8081"
      denies:
        - protocol: "101"
          ports:
            - "8081"
      source_ranges:
        - "10.0.0.0/8"
      source_tags:
        - sample1
      source_service_accounts:
        - nodes1@example.com
      destination_ranges:
        - "10.10.0.0/16"
      target_tags:
        - sample1
      target_service_accounts:
        - nodes1@example.com
      log_config:
        metadata: EXCLUDE_ALL_METADATA
      enable_logging: true
      params:
        resource_manager_tags:
          sample1: sample1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      firewall_id: 2
      self_link: sample1
      creation_timestamp: sample1
