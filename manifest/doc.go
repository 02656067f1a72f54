// Package manifest reads and writes the files that hold models. It has no format of its own.
//
// [Read] takes the resources of a Pulumi YAML program, as YAML or JSON, with Pulumi's or
// Terraform's names for types and fields. It also takes a Terraform plan, as printed by
// "terraform show -json". [Decode] takes the properties of one resource. Both check what they
// read. [Write] is the way back, and [Schema] describes manifests to an editor.
// [OpenAPISchema] describes one model to Kubernetes.
//
// Importing this package compiles all four services.
//
// # Errors
//
// Mistakes in a file are [Problems], each with its line and column. The models come back beside
// them, as far as they could be decoded. Any other error means that the input could not be read at
// all: it is not YAML or JSON, it is neither a manifest nor a plan, or it is over a limit.
package manifest
