# See gke-cluster.yaml for the form.
kind: compute.RegionNetworkEndpointGroup
rules:
  endpoint-group-fields-fit-type:
    - [network, {}, {network: core}, {}]
    - [psc_target_service, &api {psc_target_service: us-central1-cloudkms.googleapis.com, cloud_run: null}, {}, &psc {network_endpoint_type: PRIVATE_SERVICE_CONNECT, cloud_run: null, network: core}]
    - [cloud_run, {network_endpoint_type: INTERNET_IP_PORT, network: core}, {}, {cloud_run: null}]
  endpoint-group-target:
    - [cloud_run, {cloud_run: null}, {}, {app_engine: {}}]
    - [app_engine, {app_engine: {}}, {}, {cloud_run: null}]
    - [psc_target_service, *psc, {}, *api]
    - [network, {network_endpoint_type: INTERNET_FQDN_PORT, cloud_run: null}, {}, {network: core}]
  endpoint-group-name-or-mask:
    - [cloud_run.service, {cloud_run: {service: "", tag: canary}}, {}, {cloud_run: {url_mask: /<service>}}]
    - [cloud_function.function, {cloud_run: null, cloud_function: {}}, {}, {cloud_function: {url_mask: /<function>}}]
  endpoint-group-same-region: [[subnetwork, {<<: [*psc, *api]}, {subnetwork: regions/us-east1/subnetworks/apps}, {subnetwork: apps}]]
