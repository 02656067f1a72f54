# Applied as it is, then planned with -var changed=true.
variable "changed" { default = false }

resource "google_container_cluster" "main" {
  name                     = "main"
  location                 = "us-central1"
  initial_node_count       = 1
  remove_default_node_pool = true
  resource_labels          = var.changed ? { team = "shop" } : {}
  release_channel { channel = "REGULAR" }
}

resource "google_container_node_pool" "work" {
  name       = "work"
  cluster    = google_container_cluster.main.id
  node_count = 1
  # Mistake: this stops upgrading, in a release channel.
  management { auto_upgrade = !var.changed }
}

resource "google_compute_health_check" "same" {
  name = "same"
  http_health_check { port = 80 }
}

resource "google_compute_health_check" "replaced" {
  # Mistake: a capital letter.
  name = var.changed ? "Replaced" : "replaced"
  tcp_health_check { port = 80 }
}

resource "google_compute_health_check" "deleted" {
  count = var.changed ? 0 : 1
  name  = "deleted"
  tcp_health_check { port = 80 }
}
