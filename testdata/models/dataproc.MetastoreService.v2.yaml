resources:
  stored:
    type: google_dataproc_metastore_service
    properties:
      service_id: subject
      project: demo-project
      location: us-central1
      labels:
        sample1: sample1
      resource_manager_tags:
        tagKeys/1: sample1
      tier: DEVELOPER
      scaling_config:
        instance_size: EXTRA_SMALL
        scaling_factor: 0.3
        autoscaling_config:
          autoscaling_enabled: true
          limit_config:
            min_scaling_factor: 0.3
            max_scaling_factor: 0.3
          autoscaling_factor: 0.3
      database_type: MYSQL
      release_channel: CANARY
      network: projects/demo-project/global/networks/item1
      network_config:
        consumers:
          - subnetwork: projects/demo-project/regions/us-central1/subnetworks/item1
            endpoint_uri: sample1
        custom_routes_enabled: true
      port: 3
      hive_metastore_config:
        version: "2.3.1"
        config_overrides:
          sample1: sample1
        endpoint_protocol: THRIFT
        kerberos_config:
          keytab:
            cloud_secret: projects/demo-project/secrets/item1/versions/item1
          principal: sample1
          krb5_config_gcs_uri: gs://bucket/path1
        auxiliary_versions:
          - key: sample1
            version: "2.3.1"
            config_overrides:
              sample1: sample1
      encryption_config:
        kms_key: projects/demo-project/locations/us-central1/keyRings/item1/cryptoKeys/item1
      maintenance_window:
        day_of_week: MONDAY
        hour_of_day: 2
      scheduled_backup:
        enabled: true
        cron_schedule: "0 1 * * *"
        time_zone: "Etc/GMT+1"
        backup_location: gs://bucket/path1
      metadata_integration:
        data_catalog_config:
          enabled: true
      telemetry_config:
        log_format: LEGACY
      deletion_protection: true
      deletion_policy: DELETE
      timeouts:
        create: "61s"
        read: "61s"
        update: "61s"
        delete: "61s"
      name: sample1
      uid: sample1
      state: sample1
      state_message: sample1
      endpoint_uri: sample1
      artifact_gcs_uri: sample1
      effective_labels:
        sample1: sample1
      create_time: sample1
      update_time: sample1
