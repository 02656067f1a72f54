resources:
  stored:
    type: google_compute_ssl_certificate
    properties:
      name: subject
      name_prefix: sample1
      project: demo-project
      description: sample1
      certificate: "-----BEGIN CERTIFICATE-----\nMIIBETCBuKADAgECAgEBMAoGCCqGSM49BAMCMAAwIBgPMDAwMTAxMDEwMDAwMDBa\nFw0yNzEyMjkwNDI5NDJaMAAwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQSsdAw\nNyiQya8yolh/TLUiQipnrjMEKnncZcMfSX9D+KgysNs/UfE60PF6RcwuftgTNO4k\nsFEeCdqfHUXkDNcIoyEwHzAdBgNVHREBAf8EEzARgg93d3cuZXhhbXBsZS5jb20w\nCgYIKoZIzj0EAwIDSAAwRQIhALkK/wk+3xAhl1AlQL+tMuVpPiQiYIE1/iLWd3AX\njysRAiBRXn7J8N2O/41G1m7tg4hBMBUFoFb9Cf8EHxX6KFmTEg==\n-----END CERTIFICATE-----\n"
      private_key_wo_version: sample1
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
