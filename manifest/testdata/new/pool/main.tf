variable "name" {}
variable "cluster" {}
variable "auto_upgrade" {}

resource "google_container_node_pool" "this" {
  name       = var.name
  cluster    = var.cluster
  node_count = 1
  management { auto_upgrade = var.auto_upgrade }
}
