# See gke-cluster.yaml for the form.
kind: dataproc.MetastoreService
rules:
  tags:
    - [service_id, {}, {service_id: a}, {service_id: A1}]
    - [hive_metastore_config.version, {}, {hive_metastore_config: {version: "3.1"}}, {hive_metastore_config: {version: 4.0.1}}]
    - [scheduled_backup.cron_schedule, &backup {scheduled_backup: {backup_location: "gs://bucket"}}, {scheduled_backup: {cron_schedule: 0 0 * * 8}}, {scheduled_backup: {cron_schedule: 0 0 * * 7}}]
    - [scheduled_backup.cron_schedule, *backup, {scheduled_backup: {cron_schedule: TZ=UTC}}, {scheduled_backup: {cron_schedule: "@daily"}}]
    - [scheduled_backup.time_zone, *backup, {scheduled_backup: {time_zone: Local}}, {scheduled_backup: {time_zone: Etc/GMT+5}}]
    - [maintenance_window.hour_of_day, {maintenance_window: {day_of_week: MONDAY}}, {}, {maintenance_window: {hour_of_day: 0}}]
  metastore-tier-or-scaling: [[scaling_config, {scaling_config: {instance_size: SMALL}}, {tier: DEVELOPER}, {}]]
  metastore-one-size: [[scaling_config.scaling_factor, {scaling_config: {scaling_factor: 1}}, {scaling_config: {instance_size: SMALL}}, {}]]
  metastore-scaling-step:
    - [scaling_config.scaling_factor, {}, {scaling_config: {scaling_factor: 1.1}}, {scaling_config: {scaling_factor: 0.9}}]
    - [scaling_config.scaling_factor, {}, {scaling_config: {scaling_factor: 0.05}}, {scaling_config: {scaling_factor: 0.30000001192092896}}]
  metastore-limit-order: [[scaling_config.autoscaling_config.limit_config.min_scaling_factor, {scaling_config: {autoscaling_config: {limit_config: {min_scaling_factor: 2, max_scaling_factor: 2}}}}, {scaling_config: {autoscaling_config: {limit_config: {max_scaling_factor: 1}}}}, {}]]
  metastore-one-network: [[network_config, &connect {network_config: {consumers: [{subnetwork: s}]}}, {network: vpc}, {}]]
  metastore-kerberos-needs-peering:
    - [hive_metastore_config.kerberos_config, {hive_metastore_config: {version: 3.1.2, kerberos_config: {principal: p, krb5_config_gcs_uri: "gs://b/k", keytab: {cloud_secret: projects/p/secrets/s/versions/1}}}}, *connect, {network: vpc}]
  metastore-auxiliary-older: [['hive_metastore_config.auxiliary_versions[0].version', {hive_metastore_config: {auxiliary_versions: [{key: old, version: 2.3.6}]}}, {hive_metastore_config: {version: 2.3.6}}, {hive_metastore_config: {version: 2.3.10}}]]
  metastore-spanner-hive-version: [[hive_metastore_config.version, {database_type: SPANNER}, {hive_metastore_config: {version: 2.2.0}}, {hive_metastore_config: {version: 4.0.1}}]]
  metastore-backup-schedule: [[scheduled_backup.cron_schedule, *backup, {scheduled_backup: {enabled: true}}, {scheduled_backup: {enabled: false}}]]
  metastore-backup-location: [[scheduled_backup.backup_location, {scheduled_backup: {cron_schedule: 0 1 * * *}}, {scheduled_backup: {enabled: true}}, {scheduled_backup: {enabled: false}}]]
  metastore-needs-consumer: [[network_config.consumers, {network: vpc}, {network_config: {}}, {network_config: {custom_routes_enabled: true}}]]
