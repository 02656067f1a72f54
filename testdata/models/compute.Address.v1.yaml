resources:
  stored:
    type: google_compute_address
    properties:
      name: subject
      project: demo-project
      region: us-central1
      description: sample1
      labels:
        sample1: sample1
      address: "10.9.0.1"
      prefix_length: 3
      address_type: EXTERNAL
      purpose: GCE_ENDPOINT
      ip_version: IPV4
      ipv6_endpoint_type: VM
      network_tier: PREMIUM
      subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
      network: projects/demo-project/global/networks/item1
      ip_collection: projects/demo-project/regions/us-central1/publicDelegatedPrefixes/item1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      address_id: 2
      status: sample1
      users:
        - sample1
      effective_labels:
        sample1: sample1
      label_fingerprint: sample1
      self_link: sample1
      creation_timestamp: sample1
