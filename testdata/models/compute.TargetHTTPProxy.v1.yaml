resources:
  stored:
    type: google_compute_target_http_proxy
    properties:
      name: subject
      project: demo-project
      description: sample1
      url_map: web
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
