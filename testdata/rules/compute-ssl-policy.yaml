# See gke-cluster.yaml for the form.
kind: compute.SSLPolicy
rules:
  tags:
    - [min_tls_version, {}, {min_tls_version: "1.2"}, {min_tls_version: TLS_1_2}]
  ssl-policy-custom-features:
    - [custom_features, {profile: CUSTOM}, {}, {custom_features: [&suite TLS_RSA_WITH_3DES_EDE_CBC_SHA]}]
    - [custom_features, {custom_features: [*suite]}, {}, {profile: CUSTOM}]
    - [custom_features, {profile: MODERN}, {custom_features: [*suite]}, {custom_features: []}]
  ssl-policy-tls13-restricted:
    - [min_tls_version, {min_tls_version: TLS_1_3}, {profile: MODERN}, {profile: RESTRICTED}]
    - [min_tls_version, {}, {min_tls_version: TLS_1_3}, {profile: RESTRICTED}]
  ssl-policy-fips-tls12: [[min_tls_version, {profile: FIPS_202205}, {}, {min_tls_version: TLS_1_2}]]
  ssl-policy-cipher-names:
    - ['custom_features[0]', {profile: CUSTOM}, {custom_features: [TLS_AES_128_GCM_SHA256]}, {custom_features: [TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256]}]
