variable "name" {}
variable "url_map" {}
variable "certificates" {}

resource "google_compute_target_https_proxy" "this" {
  name             = var.name
  url_map          = var.url_map
  ssl_certificates = var.certificates
}

output "id" { value = google_compute_target_https_proxy.this.id }
