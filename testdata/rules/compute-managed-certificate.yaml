# See gke-cluster.yaml for the form.
kind: compute.ManagedSSLCertificate
rules:
  tags:
    - [type, {}, {type: SELF_MANAGED}, {type: MANAGED}]
    - [managed.domains, {}, {managed: {domains: []}}, {}]
  managed-certificate-domains:
    - ['managed.domains[1]', {}, {managed: {domains: [example.com, "*.example.com"]}}, {managed: {domains: [example.com., WWW.example.com]}}]
    - ['managed.domains[0]', {}, {managed: {domains: ["https://example.com"]}}, {managed: {domains: [xn--bcher-kva.example]}}]
