package main

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/tftest"
)

func TestNothingIsLeftToPlanAfterTerraform(t *testing.T) {
	dir := t.TempDir()
	terraform := tftest.In(t, dir)
	serve(t)
	type resource struct {
		Type       string          `json:"type"`
		Properties json.RawMessage `json:"properties"`
	}
	resources, blocks, none := map[string]resource{}, map[string]map[string]json.RawMessage{}, map[string]string{}
	for _, name := range []string{
		"gke-maintenance", "gke-extra-subnets", "gke-inline-windows", "health-https-named-port", "proxy-short-names",
		"region-health-tcp-redis", "region-proxy-mtls", "edge-cluster-local-ha-dual-stack", "metastore-autoscaling-limits",
	} {
		text, err := os.ReadFile("../../testdata/wire/" + name + ".json")
		require.NoError(t, err)
		var r resource
		require.NoError(t, json.Unmarshal(text, &r))
		if blocks[r.Type] == nil {
			blocks[r.Type] = map[string]json.RawMessage{}
		}
		resources[name], blocks[r.Type][name], none[name] = r, r.Properties, "none"
	}
	document := func(key string, value any) string {
		text, err := json.Marshal(map[string]any{key: value})
		require.NoError(t, err)
		return string(text)
	}
	save(t, dir, "main.tf.json", document("resource", blocks))
	save(t, dir, "provider.tf", "provider \"google\" {\n poll_interval = \"200ms\"\n}\n")

	terraform("plan", "-no-color", "-out=plan.bin")
	assert.Contains(t, succeed(t, terraform("show", "-json", "plan.bin"), "check", "-"), "9 resources checked")
	terraform("apply", "-no-color", "plan.bin")
	assert.Equal(t, none, actions(t, document("resources", resources)))

	terraform("plan", "-no-color", "-out=plan.bin")
	assert.Contains(t, succeed(t, terraform("show", "-json", "plan.bin"), "check", "-"), "9 resources checked")
}
