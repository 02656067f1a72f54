resources:
  stored:
    type: google_compute_managed_ssl_certificate
    properties:
      name: mubject
      project: demo-project
      description: sample1
      managed:
        domains:
          - example.com
        status: sample1
        domain_status:
          sample1: sample1
      type: MANAGED
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      certificate_id: 2
      subject_alternative_names:
        - sample1
      expire_time: sample1
      self_link: sample1
      creation_timestamp: sample1
