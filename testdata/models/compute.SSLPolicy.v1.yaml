resources:
  stored:
    type: google_compute_ssl_policy
    properties:
      name: subject
      project: demo-project
      description: sample1
      profile: COMPATIBLE
      min_tls_version: TLS_1_0
      custom_features:
        - sample1
      post_quantum_key_exchange: DEFAULT
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      enabled_features:
        - sample1
      fingerprint: sample1
      self_link: sample1
      creation_timestamp: sample1
