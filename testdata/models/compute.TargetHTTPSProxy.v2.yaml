resources:
  stored:
    type: google_compute_target_https_proxy
    properties:
      name: subject
      project: demo-project
      description: sample1
      url_map: web
      ssl_certificates:
        - web
      certificate_manager_certificates:
        - projects/demo-project/locations/us-central1/certificates/item1
      certificate_map: projects/demo-project/locations/us-central1/certificateMaps/item1
      ssl_policy: projects/demo-project/global/sslPolicies/item1
      server_tls_policy: projects/demo-project/locations/us-central1/serverTlsPolicies/item1
      authorization_policy: projects/demo-project/locations/us-central1/authorizationPolicies/item1
      quic_override: NONE
      tls_early_data: STRICT
      http_keep_alive_timeout_sec: 7
      proxy_bind: true
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      proxy_id: 2
      fingerprint: sample1
      self_link: sample1
      creation_timestamp: sample1
