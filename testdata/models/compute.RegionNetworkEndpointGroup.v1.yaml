resources:
  stored:
    type: google_compute_region_network_endpoint_group
    properties:
      name: subject
      project: demo-project
      region: us-central1
      description: sample1
      network_endpoint_type: SERVERLESS
      cloud_run:
        service: shop
        tag: sample1
        url_mask: sample1
      cloud_function:
        function: sample1
        url_mask: sample1
      app_engine:
        service: sample1
        version: sample1
        url_mask: sample1
      psc_target_service: projects/demo-project/regions/us-central1/serviceAttachments/item1
      psc_data:
        producer_port: 3
        consumer_psc_address: sample1
        psc_connection_id: 2
        psc_connection_status: sample1
      network: projects/demo-project/global/networks/item1
      subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      generated_id: 2
      size: 2
      self_link: sample1
      creation_timestamp: sample1
