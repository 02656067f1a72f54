package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/manifest"
)

// These tests are of manifest.OpenAPISchema. They are here because the library has no API server to ask.

const schemaGroup = "schemas.example.com"

var installOnce sync.Once

// withEveryKind gives each kind a custom resource whose spec is its model.
func withEveryKind(t *testing.T) *controlPlane {
	kube := kubernetes(t)
	installOnce.Do(func() {
		var crds []*apiextensionsv1.CustomResourceDefinition
		for _, kind := range resource.Kinds() {
			crds = append(crds, definitionOf(t, kind))
		}
		_, err := envtest.InstallCRDs(kube.environment.Config, envtest.CRDInstallOptions{CRDs: crds, MaxTime: patience})
		require.NoError(t, err)
	})
	return kube
}

func kubeName(kind *gcpspec.Kind) string { return "K" + strings.ReplaceAll(kind.String(), ".", "") }

func definitionOf(t *testing.T, kind *gcpspec.Kind) *apiextensionsv1.CustomResourceDefinition {
	text, err := manifest.OpenAPISchema(kind)
	require.NoError(t, err)
	// A keyword that Kubernetes does not know would be dropped here, and not enforced.
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.DisallowUnknownFields()
	var spec apiextensionsv1.JSONSchemaProps
	require.NoError(t, decoder.Decode(&spec))

	plural := strings.ToLower(kubeName(kind)) + "s"
	return &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: plural + "." + schemaGroup},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: schemaGroup, Scope: apiextensionsv1.ClusterScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kubeName(kind), Plural: plural},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Served: true, Storage: true,
				Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{
					Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{"spec": spec},
				}},
			}},
		},
	}
}

// submit creates an object with that spec, and returns the spec that the API server has stored.
func (c *controlPlane) submit(t *testing.T, kind *gcpspec.Kind, spec map[string]any, opts ...client.CreateOption) (map[string]any, error) {
	object := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": schemaGroup + "/v1", "kind": kubeName(kind), "metadata": map[string]any{"generateName": "x"}, "spec": spec,
	}}
	if err := c.admin.Create(t.Context(), object, opts...); err != nil {
		return nil, err
	}
	return object.Object["spec"].(map[string]any), nil
}

func parse(t *testing.T, text string) map[string]any {
	var object map[string]any
	require.NoError(t, kubejson.Unmarshal([]byte(text), &object))
	return object
}

func dropOutputsAndSecrets(s *schema.Struct, value any) {
	items, _ := value.([]any)
	for _, item := range items {
		dropOutputsAndSecrets(s, item)
	}
	block, _ := value.(map[string]any)
	for _, f := range s.Fields {
		if f.Is(schema.Output) || f.Shape == schema.Secret {
			delete(block, f.Name)
		} else if f.Elem != nil && block[f.Name] != nil {
			dropOutputsAndSecrets(f.Elem, block[f.Name])
		}
	}
}

// assertStoredWhole fails unless the API server takes the spec, and prunes exactly its outputs and secrets.
func (c *controlPlane) assertStoredWhole(t *testing.T, kind *gcpspec.Kind, spec map[string]any) {
	stored, err := c.submit(t, kind, spec)
	require.NoError(t, err)
	dropOutputsAndSecrets(resource.Def(kind).Schema, spec)
	want, err := json.Marshal(spec)
	require.NoError(t, err)
	got, err := json.Marshal(stored)
	require.NoError(t, err)
	assert.JSONEq(t, string(want), string(got))
	assert.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(stored, reflect.New(resource.Def(kind).Schema.Type).Interface()))
}

func TestTheAPIServerKeepsEveryFieldOfEveryKind(t *testing.T) {
	kube := withEveryKind(t)
	for _, kind := range resource.Kinds() {
		t.Run(kind.String(), func(t *testing.T) {
			full, err := os.ReadFile("../../testdata/models/" + kind.String() + ".v1.json")
			require.NoError(t, err)
			kube.assertStoredWhole(t, kind, parse(t, string(full)))

			spec := parse(t, string(full))
			spec["deletion_policy"] = "banana"
			_, err = kube.submit(t, kind, spec)
			assert.ErrorContains(t, err, `spec.deletion_policy: Unsupported value: "banana"`)
		})
	}
}

func TestTheAPIServerTakesValidModels(t *testing.T) {
	kube := withEveryKind(t)
	paths, err := filepath.Glob("../../testdata/wire/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			var stored struct {
				Type       string
				Properties json.RawMessage
			}
			require.NoError(t, json.Unmarshal(text, &stored))
			entry, _ := manifest.Decode(stored.Type, stored.Properties) // A certificate there is a placeholder.
			spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(entry.Resource)
			require.NoError(t, err)
			kube.assertStoredWhole(t, entry.Resource.ResourceKind(), spec)
		})
	}
}

func TestTheAPIServerEnforcesTheSchema(t *testing.T) {
	kube := withEveryKind(t)
	cluster, urlMap := new(container.Cluster).ResourceKind(), new(compute.URLMap).ResourceKind()
	metastore := new(dataproc.MetastoreService).ResourceKind()
	for _, c := range []struct {
		kind          *gcpspec.Kind
		spec, refusal string
	}{
		{cluster, `{"name": "a", "release_channel": {"channel": "banana"}}`, `spec.release_channel.channel: Unsupported value: "banana"`},
		{cluster, `{"name": "a", "node_pools": [{"name": "p"}, {"name": "p"}]}`, "spec.node_pools[1]: Duplicate value"},
		{cluster, `{"name": "a", "node_pools": [{"node_count": 1}]}`, "spec.node_pools[0].name: Required value"},
		{cluster, `{"name": "a", "node_config": {"disk_size_gb": 5}}`, "spec.node_config.disk_size_gb"},
		{cluster, `{"name": "a", "node_config": {"disk_size_gb": 0}}`, ""},
		{cluster, `{"name": "a", "node_pools": [], "resource_labels": {}}`, ""},
		{cluster, `{"name": "a", "extra": {"new": {"list": [1.5, {}], "removed": null}}}`, ""},
		{cluster, `{"name": "a", "extra": "text"}`, "spec.extra"},
		{metastore, `{"service_id": "lake", "scaling_config": {"scaling_factor": 0.1}}`, ""},
		{metastore, `{"service_id": "lake", "scaling_config": {"scaling_factor": 2}}`, ""},
		{metastore, `{"service_id": "lake", "scaling_config": {"scaling_factor": 0}}`, "spec.scaling_config.scaling_factor"},
		// One stored object that does not fit its Go type keeps an operator from listing any.
		{cluster, `{"name": "a", "initial_node_count": 2147483648}`, "spec.initial_node_count"},
		{cluster, `{"name": "a", "initial_node_count": 1.5}`, "spec.initial_node_count"},
		{urlMap, `{"name": "a", "default_route_action": {"timeout": {"seconds": 1e19}}}`, "timeout.seconds"},
		{urlMap, `{"name": "a", "default_route_action": {"retry_policy": {"num_retries": 4294967295}}}`, ""},
		{urlMap, `{"name": "a", "default_route_action": {"retry_policy": {"num_retries": 4294967296}}}`, "num_retries"},
		{urlMap, `{"name": "a", "default_route_action": {"retry_policy": {"num_retries": -1}}}`, "num_retries"},
	} {
		t.Run(c.spec, func(t *testing.T) {
			if c.refusal == "" {
				kube.assertStoredWhole(t, c.kind, parse(t, c.spec))
				return
			}
			_, err := kube.submit(t, c.kind, parse(t, c.spec))
			assert.True(t, apierrors.IsInvalid(err), err)
			assert.ErrorContains(t, err, c.refusal)
		})
	}
}

func TestAnOutputInTheSpecIsPrunedOrRefused(t *testing.T) {
	kube, cluster := withEveryKind(t), new(container.Cluster).ResourceKind()
	spec := parse(t, `{"name": "a", "status": "RUNNING", "self_link": "x"}`)
	stored, err := kube.submit(t, cluster, spec)
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"name": "a"}, stored)
	_, err = kube.submit(t, cluster, spec, client.FieldValidation(metav1.FieldValidationStrict)) // as kubectl asks
	assert.ErrorContains(t, err, `unknown field "spec.status"`)
}
