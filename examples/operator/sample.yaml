apiVersion: gcpspec.example.com/v1alpha1
kind: GKECluster
metadata:
  name: web
spec:
  name: web
  project: demo-project
  location: us-central1
  release_channel:
    channel: REGULAR
  resource_labels:
    team: shop
  node_pools:
    - name: general
      autoscaling: {min_node_count: 1, max_node_count: 5}
      node_config:
        machine_type: e2-standard-4
