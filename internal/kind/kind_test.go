package kind_test

import (
	"encoding/json"
	"testing"
	"time"

	"cloud.google.com/go/metastore/apiv1/metastorepb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

type lake struct {
	Name     string `json:"name,omitzero" spec:"id=name" wire:"-"`
	Project  string `json:"project,omitzero" spec:"id=project" wire:"-"`
	Location string `json:"location,omitzero" spec:"id=location" wire:"-"`
	Tier     string `json:"tier,omitzero"`
}

func lakeDef() *kind.Def {
	def := kind.Define[lake, *metastorepb.Service](&kind.Service{Host: "metastore"}, time.Minute, kind.InLocation("services"))
	def.Mapper, def.Delete = model.NewMapper(nil), kind.ByName(&metastorepb.DeleteServiceRequest{})
	return def
}

func TestADefinitionIsBuiltOnceAndOnlyOnUse(t *testing.T) {
	builds := 0
	handle := kind.Lazy(kind.Names{Terraform: "google_lake"}, func() *kind.Def { builds++; return lakeDef() })
	assert.Equal(t, "google_lake", handle.Names().Terraform)
	assert.Zero(t, builds)
	first := handle.Def()
	assert.Same(t, first, handle.Def())
	assert.Equal(t, 1, builds)
	assert.Nil(t, new(kind.Handle).Def())
}

func TestDecodeFindsTheIdentityAndNamesEnums(t *testing.T) {
	reply := wire.Object{"name": "projects/123/locations/l/services/s", "tier": json.Number("1")}
	assert.Equal(t, &lake{Name: "s", Project: "shop", Location: "l", Tier: "DEVELOPER"}, lakeDef().Decode(reply, ref.ID{Project: "shop"}))
}

func TestIsTargetOf(t *testing.T) {
	for tag, is := range map[string]bool{"metastore:locations/*/services": true, "run:locations/*/services": false, "metastore:locations/*/backups": false} {
		spec, err := ref.Compile(tag)
		require.NoError(t, err)
		assert.Equal(t, is, lakeDef().IsTargetOf(spec), tag)
	}
}

func TestADeleteRemembersWhichResourceWasRead(t *testing.T) {
	def, id := lakeDef(), ref.ID{Project: "p", Location: "l", Name: "s"}
	call := def.DeleteCall(id, wire.Object{"uid": "1", "tier": "A"})
	assert.True(t, call.Deletes())
	assert.Equal(t, "projects/p/locations/l/services/s", call.Address.(*metastorepb.DeleteServiceRequest).GetName())
	assert.Equal(t, call.Instance, def.InstanceOf(wire.Object{"uid": "1", "tier": "B"}))
	assert.NotEqual(t, call.Instance, def.InstanceOf(wire.Object{"uid": "2", "tier": "A"}))
}

func TestItemsTellsAListFromAnotherReply(t *testing.T) {
	read := kind.Items("services", "unreachable")
	assert.Equal(t, kind.Page{Items: []wire.Object{{}}, Unreachable: []string{"l"}, Valid: true}, read(wire.Object{"services": []any{wire.Object{}}, "unreachable": []any{"l"}}))
	assert.True(t, read(wire.Object{}).Valid)
	assert.False(t, read(wire.Object{"message": "please log in"}).Valid)
	assert.False(t, read(wire.Object{"kind": "x", "error": "e"}).Valid)
}

func TestAnUnknownStateIsResting(t *testing.T) {
	for state, phase := range map[string]kind.Phase{"UPDATING": kind.Changing, "ERROR": kind.Broken, "HIBERNATING": kind.Resting} {
		assert.Equal(t, phase, kind.PhaseOf(state))
	}
}
