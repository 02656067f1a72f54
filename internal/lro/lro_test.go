package lro_test

import (
	"testing"
	"time"

	"cloud.google.com/go/metastore/apiv1/metastorepb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/lro"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestOperation(t *testing.T) {
	for reply, want := range map[string]rest.Operation{
		`{"name": "o", "metadata": {"verb": "create", "statusReason": "STATUS_REASON_UNSPECIFIED"}}`:                {Name: "o", Detail: "create"},
		`{"metadata": {"verb": "update", "statusMessage": "waiting", "statusReason": "PAUSED", "warnings": ["w"]}}`: {Detail: "waiting; PAUSED; warning: w"},
		`{"done": true, "error": {}}`:                                 {Done: true},
		`{"done": true, "error": {"code": 8, "message": "no quota"}}`: {Done: true, Status: "RESOURCE_EXHAUSTED", Reasons: []string{"no quota"}},
	} {
		object, err := wire.Parse([]byte(reply))
		require.NoError(t, err)
		assert.Equal(t, want, lro.Operation(ref.ID{}, object))
	}
}

type lake struct {
	Port         *int32 `json:"port,omitzero"`
	DatabaseType string `json:"database_type,omitzero"`
	Tier         string `json:"tier,omitzero"`
}

var (
	def = kind.Define[lake, *metastorepb.Service](&kind.Service{}, time.Minute, kind.InLocation("services"))
	id  = ref.ID{Project: "p", Location: "l", Name: "s"}
)

const name = "projects/p/locations/l/services/s"

func address(_ string, mask *fieldmaskpb.FieldMask) proto.Message {
	return &metastorepb.UpdateServiceRequest{UpdateMask: mask}
}

func maskOf(call kind.Call) []string {
	return call.Address.(*metastorepb.UpdateServiceRequest).GetUpdateMask().GetPaths()
}

func TestPatchMasksWhatChangedAndClearsByOmission(t *testing.T) {
	calls := lro.Patch(def, "service", address, "port", "database_type", "tier").Calls(&kind.Delta{
		ID: id, Changes: []model.Change{{Field: "port"}, {Field: "database_type"}}, Next: kind.State{Body: wire.Object{"port": 1, "tier": "A"}},
	})
	require.Len(t, calls, 1)
	assert.Equal(t, name+"?updateMask=port,databaseType", calls[0].Path)
	assert.Equal(t, []string{"port", "database_type"}, maskOf(calls[0]))
	assert.Equal(t, wire.Object{"name": name, "port": 1}, calls[0].Body)
}

func TestExtraSendsAMapWhole(t *testing.T) {
	entries := wire.Object{"a.b": "1", "c": "2"}
	d := &kind.Delta{ID: id, Next: kind.State{Body: wire.Object{"newConfig": wire.Object{"someMap": entries, "other": true}}}}
	calls := lro.Extra(def, "service", address)(d, wire.Leaf{Keys: []string{"newConfig", "someMap", "a.b"}, Value: "1"})
	require.Len(t, calls, 1)
	assert.Equal(t, []string{"new_config.some_map"}, maskOf(calls[0]))
	assert.Equal(t, wire.Object{"name": name, "newConfig": wire.Object{"someMap": entries}}, calls[0].Body)
}
