package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/examples/operator/api/v1alpha1"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	const crd = "gcpspec.example.com_gkeclusters.yaml"
	dir := t.TempDir()
	for _, args := range [][]string{
		{"tool", "controller-gen", "object", "crd", "rbac:roleName=gcpspec-operator", "paths=./...", "output:dir=" + dir},
		{"run", "./addschema", filepath.Join(dir, crd)},
	} {
		out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	for _, path := range []string{"api/v1alpha1/zz_generated.deepcopy.go", "deploy/role.yaml", "deploy/" + crd} {
		stored, err := os.ReadFile(path)
		require.NoError(t, err)
		fresh, err := os.ReadFile(filepath.Join(dir, filepath.Base(path)))
		require.NoError(t, err)
		assert.True(t, string(stored) == string(fresh), "%s is out of date; run go generate in examples/operator", path)
	}
}

func TestDeepCopySharesNothingWithTheModel(t *testing.T) {
	object := readYAML[v1alpha1.GKECluster](t, "sample.yaml")
	twin := object.DeepCopy()
	require.Equal(t, object, twin)
	twin.Spec.ResourceLabels["team"] = "other"
	twin.Spec.NodePools[0].NodeConfig.MachineType = "other"
	assert.Equal(t, readYAML[v1alpha1.GKECluster](t, "sample.yaml"), object)
}
