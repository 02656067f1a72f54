package fieldpath_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

func TestParseAndJoinAreInverses(t *testing.T) {
	const key = "a.b[0]\"\n"
	path := fieldpath.Key(fieldpath.Child(fieldpath.Index("pools", 12), "labels"), key)
	assert.Equal(t, `pools[12].labels["a.b[0]\"\n"]`, path)

	segments, err := fieldpath.Parse(path)
	require.NoError(t, err)
	assert.Equal(t, []fieldpath.Segment{
		{Name: "pools"}, {Kind: fieldpath.IndexSegment, Index: 12}, {Name: "labels"}, {Kind: fieldpath.KeySegment, Name: key},
	}, segments)
	assert.Equal(t, path, fieldpath.Join(segments))
	assert.Equal(t, fieldpath.Key("pools.labels", key), fieldpath.WithoutIndexes(path))
}

func TestParseRefuses(t *testing.T) {
	for _, path := range []string{"", ".", "a.", "a..b", "[0]", "a[", "a[]", "a[-1]", "a[x]", "a[0]b", `a["k`, `a["k"`, `a["k"]x1]`} {
		_, err := fieldpath.Parse(path)
		assert.Error(t, err, path)
	}
}

func TestCoversStopsAtTheEndOfAName(t *testing.T) {
	for inner, covered := range map[string]bool{"node": true, "node.size": true, "node[0]": true, "node_count": false, "nod": false} {
		assert.Equal(t, covered, fieldpath.Covers("node", inner), inner)
	}
	assert.True(t, fieldpath.Covers("", "anything"))
	assert.Equal(t, []string{"size", "[0]"}, fieldpath.Inside("node", []string{"node", "node.size", "node_count", "node[0]"}))
}

func TestSet(t *testing.T) {
	var set fieldpath.Set
	assert.False(t, set.Covers("pools"))
	set.Add("pools[1].disks[2].size")
	set.Add("labels")
	for path, covered := range map[string]bool{
		"pools[1].disks[2].size": true, "pools[1].disks[*].size": true, `labels["a"]`: true,
		"pools[1].disks[3].size": false, "pools[1]": false, "labels_more": false,
	} {
		assert.Equal(t, covered, set.Covers(path), path)
	}
}
