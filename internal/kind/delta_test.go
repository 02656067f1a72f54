package kind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestChangedAndForceReplace(t *testing.T) {
	d := &kind.Delta{Changes: []model.Change{{Field: "disk.size"}, {Field: "tier"}}}
	for field, changed := range map[string]bool{"disk": true, "disk.size": true, "tier.part": true, "disk.type": false, "disk_size": false} {
		assert.Equal(t, changed, d.Changed(field), field)
	}
	d.ForceReplace("name")
	assert.False(t, d.Replace)
	d.ForceReplace("disk")
	assert.True(t, d.Replace)
	assert.Equal(t, []model.Change{{Field: "disk.size", Replace: true}, {Field: "tier"}}, d.Changes)
}

func TestAValueThatIsGoneIsRefusedOnce(t *testing.T) {
	d := &kind.Delta{Next: kind.State{Body: wire.Object{"tier": "A", "zones": []any{}}}}
	assert.Equal(t, "A", d.Value("tier", "tier"))
	assert.Equal(t, wire.Object{}, d.Message("gone"))
	assert.Empty(t, d.Problems)
	d.Value("zones", "zones")
	d.Value("zones", "zones")
	require.Len(t, d.Problems, 1)
	assert.Equal(t, "zones", d.Problems[0].Field)
}

func TestWhenAndUnless(t *testing.T) {
	row := kind.Update{Calls: func(*kind.Delta) []kind.Call { return make([]kind.Call, 1) }}
	made := func(d *kind.Delta) bool { return d.Made }
	assert.Len(t, row.When(made).Calls(&kind.Delta{Made: true}), 1)
	assert.Empty(t, row.When(made).Calls(&kind.Delta{}))
	assert.Empty(t, row.Unless(made).Calls(&kind.Delta{Made: true}))
}
