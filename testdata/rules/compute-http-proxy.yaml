# See gke-cluster.yaml for the form.
kind: compute.RegionTargetHTTPProxy
rules:
  tags:
    - [url_map, {}, {url_map: projects/p/global/urlMaps/web}, {url_map: regions/us-central1/urlMaps/web}]
    - [http_keep_alive_timeout_sec, {}, {http_keep_alive_timeout_sec: 1201}, {http_keep_alive_timeout_sec: 1200}]
  region-http-proxy-same-region: [[url_map, {url_map: regions/us-east1/urlMaps/web}, {}, {region: us-east1}]]
