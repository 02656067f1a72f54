# See gke-cluster.yaml for the form. The suite makes the chains and keys that are named in brackets.
kind: compute.SSLCertificate
rules:
  tags:
    - [certificate, {}, {certificate: ""}, {}]
  certificate-identity:
    - [name, {name: ""}, {}, {name_prefix: web-}]
    - [name_prefix, {name: ""}, {name_prefix: Web-}, {name_prefix: web-}]
  certificate-name-or-prefix: [[name_prefix, {name_prefix: web-}, {}, {name: ""}]]
  certificate-hides-key:
    - [certificate, {}, {certificate: (chain)(key)}, {private_key: (chain)(key)}]
    - [extra, {}, {extra: {selfManaged: {privateKey: (key)}}}, {extra: {selfManaged: {certificate: (chain)}}}]
  certificate-chain:
    - [certificate, {}, {certificate: web.pem}, {}]
    - [certificate, {}, {certificate: (chain)(chain)(chain)(chain)(chain)(chain)}, {certificate: (chain)(chain)(chain)(chain)(chain)}]
  certificate-needs-key:
    - [private_key, {}, {private_key: ""}, {}]
    - [private_key, {private_key_wo_version: "2"}, {private_key: ""}, {}]
  certificate-matches-key:
    - [private_key, {}, {private_key: web.key}, {}]
    - [private_key, {}, {private_key: (large key)}, {}]
    - [certificate, {}, {certificate: (chain)(large chain), private_key: (large key)}, {certificate: (chain)(large chain)}]
  certificate-key-size: [[certificate, {}, {certificate: (large chain), private_key: (large key)}, {}]]
