resources:
  stored:
    type: google_edgecontainer_node_pool
    properties:
      name: subject
      project: demo-project
      location: us-central1
      cluster: parent
      labels:
        sample1: sample1
      node_location: us-central1-edge-a
      node_count: 1
      machine_filter: sample1
      local_disk_encryption:
        kms_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
        kms_key_active_version: sample1
        kms_key_state: sample1
        kms_status:
          code: 2
          message: sample1
      node_config:
        labels:
          sample1: sample1
        node_storage_schema: sample1
        node_system_partition_size: SYSTEM_PARTITION_GIB_SIZE100
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      node_version: sample1
      effective_labels:
        sample1: sample1
      create_time: sample1
      update_time: sample1
