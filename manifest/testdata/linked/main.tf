variable "secure" { default = true }

resource "google_compute_network" "vpc" {
  for_each                = toset(["a", "b"])
  name                    = "vpc-${each.key}"
  auto_create_subnetworks = false
}

# One range, but in two networks.
resource "google_compute_subnetwork" "apps" {
  for_each      = google_compute_network.vpc
  name          = "apps-${each.key}"
  region        = "us-central1"
  network       = each.value.id
  ip_cidr_range = "10.0.0.0/20"
}

# Mistake: "b" overlaps the other subnetwork of its network.
resource "google_compute_subnetwork" "data" {
  for_each      = { a = "10.1.0.0/24", b = "10.0.1.0/24" }
  name          = "data-${each.key}"
  region        = "us-central1"
  network       = google_compute_network.vpc[each.key].id
  ip_cidr_range = each.value
}

resource "google_compute_region_network_endpoint_group" "run" {
  count  = 2
  name   = "run-${count.index}"
  region = ["us-central1", "us-east1"][count.index]
  cloud_run { service = "shop" }
}

resource "google_compute_health_check" "probe" {
  name = "probe"
  tcp_health_check { port = 80 }
}

# Mistake: serverless backends take no health check.
resource "google_compute_backend_service" "web" {
  name                  = "web"
  load_balancing_scheme = "EXTERNAL"
  health_checks         = [google_compute_health_check.probe.id]
  backend { group = google_compute_region_network_endpoint_group.run[0].id }
  backend { group = google_compute_region_network_endpoint_group.run[1].id }
}

# Mistake: the second is in another region than its group.
resource "google_compute_region_backend_service" "local" {
  count                 = 2
  name                  = "local-${count.index}"
  region                = "us-central1"
  load_balancing_scheme = "EXTERNAL_MANAGED"
  backend {
    group           = google_compute_region_network_endpoint_group.run[count.index].id
    capacity_scaler = 1
  }
}

resource "google_compute_url_map" "site" {
  for_each        = toset(["shop", "blog"])
  name            = each.key
  default_service = google_compute_backend_service.web.id
}

resource "google_compute_managed_ssl_certificate" "cert" {
  count = 2
  name  = "cert-${count.index}"
  managed { domains = ["${count.index}.example.com"] }
}

module "proxy" {
  source       = "./proxy"
  for_each     = toset(["shop", "blog"])
  name         = each.key
  url_map      = google_compute_url_map.site[each.key].id
  certificates = [google_compute_managed_ssl_certificate.cert[0].id, google_compute_managed_ssl_certificate.cert[1].id]
}

# Mistake: a managed rule in front of a classic backend.
resource "google_compute_global_forwarding_rule" "front" {
  name                  = "front"
  load_balancing_scheme = "EXTERNAL_MANAGED"
  port_range            = "443"
  target                = module.proxy["shop"].id
}

# The plan does not show which of the two this is.
resource "google_compute_global_forwarding_rule" "either" {
  name                  = "either"
  load_balancing_scheme = "EXTERNAL_MANAGED"
  port_range            = "443"
  target                = var.secure ? module.proxy["shop"].id : module.proxy["blog"].id
}
