package wire_test

import (
	"fmt"
	"strings"
	"testing"

	"cloud.google.com/go/container/apiv1/containerpb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/wire"
)

func fill(t *testing.T, given, kept string) (lost []string) {
	t.Helper()
	object, err := wire.Parse([]byte(given))
	require.NoError(t, err)
	got, want := &containerpb.Cluster{}, &containerpb.Cluster{}
	lost = wire.Fill(got.ProtoReflect(), object)
	require.NoError(t, protojson.Unmarshal([]byte(kept), want))
	assert.True(t, proto.Equal(want, got), "got %v", got)
	return lost
}

func TestFillAgreesWithProtoJSON(t *testing.T) {
	const pool = `{"nodePools": [{
		"name": %q, "initialNodeCount": -1, "status": "RUNNING", "maxPodsConstraint": {"maxPodsPerNode": "64"},
		"config": {"labels": {"a": "", "b": "é"}, "tags": ["x", "y"], "kubeletConfig": {"cpuCfsQuota": false}, "maxRunDuration": "1.5s"},
		"upgradeSettings": {"blueGreenSettings": {"standardRolloutPolicy": {"batchPercentage": 0.25}}}
	}, {}], "maintenancePolicy": {"window": {"maintenanceExclusions": {"sale": {"startTime": "1969-12-31T23:59:59.5Z"}}}}}`
	// The sizes lie on both sides of each step in the width of a length prefix.
	for _, size := range []int{0, 127, 128, 1 << 14, 1 << 21} {
		text := fmt.Sprintf(pool, strings.Repeat("n", size))
		assert.Empty(t, fill(t, text, text))
	}
}

func TestFillNamesWhatItLoses(t *testing.T) {
	lost := fill(t,
		`{"name": "c", "future": 1, "unsetFuture": {"a": false}, "status": "ASLEEP", "locations": ["a", 2],
		  "resourceLabels": {"k": "v", "n": 3}, "nodePools": [{"name": "p", "config": {"future": true, "maxRunDuration": "soon"}}]}`,
		`{"name": "c", "locations": ["a"], "resourceLabels": {"k": "v"}, "nodePools": [{"name": "p", "config": {}}]}`)
	assert.Equal(t, []string{
		"future", "locations[1]", "nodePools[0].config.future", "nodePools[0].config.maxRunDuration", `resourceLabels["n"]`, "status",
	}, lost)
}
