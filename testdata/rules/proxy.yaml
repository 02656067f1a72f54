# See gke-cluster.yaml for the form.
kind: compute.RegionTargetHTTPSProxy
rules:
  tags:
    - [region, {}, {region: us-central1-a}, {region: ""}]
    - [url_map, {}, {url_map: projects/p/global/urlMaps/web}, {url_map: regions/us-central1/urlMaps/web}]
    - ['ssl_certificates[0]', {}, {ssl_certificates: [global/sslCertificates/c]}, {ssl_certificates: [&managed //certificatemanager.googleapis.com/projects/p/locations/us-central1/certificates/c]}]
    - [http_keep_alive_timeout_sec, {}, {http_keep_alive_timeout_sec: 4}, {http_keep_alive_timeout_sec: 5}]
  proxy-one-certificate-sort: [['ssl_certificates[1]', {}, {ssl_certificates: [a, *managed]}, {ssl_certificates: [a, b]}]]
  proxy-certificate-count: [[ssl_certificates, {}, {ssl_certificates: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]}, {ssl_certificates: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o]}]]
  region-proxy-needs-certificate: [[ssl_certificates, {ssl_certificates: []}, {}, {certificate_manager_certificates: [*managed]}]]
  region-proxy-same-region: [[url_map, {url_map: regions/us-east1/urlMaps/web}, {}, {region: us-east1}]]
