// Package dataproc models Dataproc Metastore, Google's managed Hive metastore.
//
// Build a [MetastoreService] with its constructor and options, or as a literal, and send it with the
// verbs of package gcpspec. In the struct tags, "out" marks a field that only Google sets, and
// "immutable" one whose change replaces the service.
//
// Google's protos lack deletion protection, scheduled backups, metadata integration, autoscaling and
// resource manager tags. A gcpspec.Client sends and reads them all the same; CreateRequest cannot.
package dataproc
