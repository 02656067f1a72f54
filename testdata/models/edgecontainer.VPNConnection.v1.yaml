resources:
  stored:
    type: google_edgecontainer_vpn_connection
    properties:
      name: subject
      project: demo-project
      location: us-central1
      labels:
        sample1: sample1
      cluster: projects/demo-project/locations/us-central1/clusters/parent
      vpc: sample1
      vpc_project:
        project_id: sample1
      nat_gateway_ip: "10.9.0.1"
      enable_high_availability: true
      router: sample1
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      details:
        state: sample1
        error: sample1
        cloud_router:
          name: sample1
        cloud_vpns:
          - gateway: sample1
      effective_labels:
        sample1: sample1
      create_time: sample1
      update_time: sample1
