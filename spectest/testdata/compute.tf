# Every Compute kind that the fake serves, before and after a change to each.

variable "endpoint" {}
variable "certificate" {}
variable "private_key" {}
variable "changed" { type = bool }

provider "google" {
  project                 = "p"
  region                  = "us-east1"
  access_token            = "none"
  poll_interval           = "20ms"
  compute_custom_endpoint = var.endpoint
}

locals {
  stage  = var.changed ? "after" : "before"
  labels = { stage = local.stage }
}

# The network.

resource "google_compute_network" "x" {
  name                            = "vpc"
  auto_create_subnetworks         = false
  delete_default_routes_on_create = true
  routing_mode                    = var.changed ? "GLOBAL" : "REGIONAL"
  mtu                             = var.changed ? 1500 : null
}

resource "google_compute_subnetwork" "x" {
  name                     = "apps"
  network                  = google_compute_network.x.name
  ip_cidr_range            = var.changed ? "10.8.0.0/20" : "10.8.0.0/24"
  private_ip_google_access = var.changed
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = var.changed ? "10.32.0.0/14" : "10.16.0.0/16"
  }
  log_config {
    flow_sampling = var.changed ? 0.7 : 0.1
  }
}

resource "google_compute_firewall" "x" {
  name          = "probes"
  network       = google_compute_network.x.self_link
  source_ranges = ["35.191.0.0/16", "130.211.0.0/22"]
  target_tags   = var.changed ? [] : ["web"]
  priority      = var.changed ? 0 : null
  allow {
    protocol = "tcp"
    ports    = var.changed ? ["80", "8000-8080"] : ["80"]
  }
}

# A global load balancer.

resource "google_compute_health_check" "x" {
  name = "web"
  http_health_check {
    port = var.changed ? 8080 : 80
  }
}

resource "google_compute_backend_service" "x" {
  name                  = "web"
  load_balancing_scheme = "EXTERNAL_MANAGED"
  health_checks         = [google_compute_health_check.x.id]
  timeout_sec           = var.changed ? 60 : null
  enable_cdn            = var.changed
  security_policy       = var.changed ? "armor" : null
  edge_security_policy  = var.changed ? null : "edge"
  backend {
    group           = "projects/p/zones/us-east1-b/instanceGroups/web"
    max_utilization = 0.8
  }
  iap {
    enabled              = !var.changed
    oauth2_client_id     = "id"
    oauth2_client_secret = local.stage
  }
}

resource "google_compute_backend_bucket" "x" {
  name                 = "assets"
  bucket_name          = "assets"
  enable_cdn           = var.changed
  edge_security_policy = var.changed ? "edge" : null
}

resource "google_compute_url_map" "x" {
  name            = "web"
  default_service = google_compute_backend_bucket.x.id
  host_rule {
    hosts        = ["example.com"]
    path_matcher = "site"
  }
  path_matcher {
    name            = "site"
    default_service = google_compute_backend_bucket.x.id
    path_rule {
      paths   = var.changed ? ["/api/*", "/v2/*"] : ["/api/*"]
      service = google_compute_backend_service.x.id
      route_action {
        timeout {
          seconds = 5
        }
      }
    }
  }
}

resource "google_compute_url_map" "redirect" {
  name = "redirect"
  default_url_redirect {
    https_redirect = true
    strip_query    = false
  }
}

resource "google_compute_ssl_certificate" "x" {
  name        = "own-${local.stage}"
  certificate = var.certificate
  private_key = var.private_key
  lifecycle {
    create_before_destroy = true
  }
}

resource "google_compute_managed_ssl_certificate" "x" {
  name = "managed-${local.stage}"
  managed {
    domains = ["${local.stage}.example.com"]
  }
  lifecycle {
    create_before_destroy = true
  }
}

resource "google_compute_ssl_policy" "x" {
  name            = "tls"
  profile         = var.changed ? "MODERN" : "CUSTOM"
  custom_features = var.changed ? null : ["TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"]
}

resource "google_compute_target_https_proxy" "x" {
  name             = "web"
  url_map          = google_compute_url_map.x.id
  ssl_policy       = google_compute_ssl_policy.x.id
  ssl_certificates = [google_compute_ssl_certificate.x.id, google_compute_managed_ssl_certificate.x.id]
}

resource "google_compute_target_http_proxy" "x" {
  name    = "web"
  url_map = var.changed ? google_compute_url_map.redirect.id : google_compute_url_map.x.id
}

resource "google_compute_target_http_proxy" "spare" {
  name    = "spare"
  url_map = google_compute_url_map.x.name
}

resource "google_compute_global_address" "x" {
  name   = "web"
  labels = local.labels
}

resource "google_compute_global_forwarding_rule" "x" {
  name                  = "web"
  load_balancing_scheme = "EXTERNAL_MANAGED"
  ip_address            = google_compute_global_address.x.id
  port_range            = "80"
  target                = var.changed ? google_compute_target_http_proxy.x.id : google_compute_target_http_proxy.spare.id
  labels                = local.labels
}

# A regional one.

resource "google_compute_region_health_check" "x" {
  name = "db"
  tcp_health_check {
    port = var.changed ? 5433 : 5432
  }
}

resource "google_compute_region_backend_service" "passthrough" {
  name          = "db"
  health_checks = [google_compute_region_health_check.x.id]
}

resource "google_compute_region_network_endpoint_group" "x" {
  name   = "run-${local.stage}"
  region = "us-east1"
  cloud_run {
    service = local.stage
  }
  lifecycle {
    create_before_destroy = true
  }
}

resource "google_compute_region_backend_service" "x" {
  name                  = "run"
  load_balancing_scheme = "INTERNAL_MANAGED"
  protocol              = "HTTP"
  backend {
    group           = google_compute_region_network_endpoint_group.x.id
    capacity_scaler = 1
  }
}

resource "google_compute_region_url_map" "x" {
  name            = "run"
  description     = local.stage
  default_service = google_compute_region_backend_service.x.id
}

resource "google_compute_region_url_map" "redirect" {
  name = "redirect"
  default_url_redirect {
    https_redirect = true
    strip_query    = false
  }
}

resource "google_compute_region_ssl_certificate" "x" {
  name        = "own-${local.stage}"
  certificate = var.certificate
  private_key = var.private_key
  lifecycle {
    create_before_destroy = true
  }
}

resource "google_compute_region_ssl_policy" "x" {
  name            = "tls"
  min_tls_version = var.changed ? "TLS_1_2" : null
}

resource "google_compute_region_target_https_proxy" "x" {
  name             = "run"
  url_map          = google_compute_region_url_map.x.id
  ssl_policy       = google_compute_region_ssl_policy.x.id
  ssl_certificates = [google_compute_region_ssl_certificate.x.id]
}

resource "google_compute_region_target_http_proxy" "x" {
  name    = "run"
  url_map = var.changed ? google_compute_region_url_map.redirect.id : google_compute_region_url_map.x.id
}

resource "google_compute_address" "x" {
  name         = "db"
  address_type = "INTERNAL"
  subnetwork   = google_compute_subnetwork.x.id
  labels       = local.labels
}

resource "google_compute_forwarding_rule" "x" {
  name                  = "db"
  load_balancing_scheme = "INTERNAL"
  ip_address            = google_compute_address.x.address
  ports                 = ["5432", "5433"]
  subnetwork            = google_compute_subnetwork.x.id
  backend_service       = google_compute_region_backend_service.passthrough.id
  allow_global_access   = var.changed
  labels                = local.labels
}
