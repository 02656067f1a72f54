// Addschema completes the CustomResourceDefinition that controller-gen wrote, by giving its spec the
// schema of a GKE cluster.
//
//	addschema FILE
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/manifest"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: addschema FILE")
	}
	if err := complete(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func complete(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.UnmarshalStrict(text, &crd); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	spec, err := specSchema()
	if err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		version.Schema.OpenAPIV3Schema.Properties["spec"] = spec
	}
	text, err = yaml.Marshal(crd)
	if err != nil {
		return err
	}
	return os.WriteFile(path, append([]byte("# Written by go generate. Do not edit.\n"), text...), 0o600)
}

func specSchema() (apiextensionsv1.JSONSchemaProps, error) {
	var spec apiextensionsv1.JSONSchemaProps
	text, err := manifest.OpenAPISchema(new(container.Cluster).ResourceKind())
	if err != nil {
		return spec, err
	}
	if err := json.Unmarshal(text, &spec); err != nil {
		return spec, err
	}
	// An object that came to name another cluster would leave the first one running, with no owner.
	// So these three are fixed, and none is left to the operator's config.
	spec.Required = append(spec.Required, "project", "location")
	for _, name := range []string{"name", "project", "location"} {
		property := spec.Properties[name]
		property.MinLength = new(int64(1))
		property.XValidations = apiextensionsv1.ValidationRules{{Rule: "self == oldSelf", Message: "cannot be changed"}}
		spec.Properties[name] = property
	}
	return spec, nil
}
