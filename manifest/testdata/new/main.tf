variable "threshold" {
  default   = 99
  sensitive = true
}

resource "google_compute_network" "vpc" {
  name = "vpc"
}

resource "google_container_cluster" "main" {
  name               = "main"
  location           = "us-central1"
  network            = google_compute_network.vpc.id
  initial_node_count = 1
  resource_labels    = { team = "shop" }
  release_channel { channel = "REGULAR" }
  # Mistake: this needs workload_identity_config.
  mesh_certificates { enable_certificates = true }
}

module "pool" {
  source = "./pool"
  # Mistake: "held" does not upgrade, in a release channel.
  for_each     = { held = false, moving = true }
  name         = each.key
  auto_upgrade = each.value
  cluster      = google_container_cluster.main.id
}

resource "google_compute_health_check" "probe" {
  count = 2
  name  = "probe-${count.index}"
  # Mistake: the second timeout is above the interval.
  timeout_sec = 5 + count.index
  tcp_health_check { port = 80 }
}

resource "google_compute_health_check" "secret" {
  name = "secret"
  # Mistake: too large, and sensitive.
  unhealthy_threshold = var.threshold
  tcp_health_check { port = 80 }
}
