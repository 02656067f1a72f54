package model_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// widget has a field of each shape that the mapper knows.
type widget struct {
	Name    string `json:"name,omitzero" spec:"id=name"`
	Project string `json:"project,omitzero" spec:"id=project" wire:"-"`
	Described

	Count   *uint32           `json:"count,omitzero"`
	Bytes   *int64            `json:"bytes,omitzero"`
	Limit   *int32            `json:"limit,omitzero" spec:"implied=30"`
	Double  *float64          `json:"double,omitzero"`
	Single  *float64          `json:"single,omitzero" spec:"float32"`
	Off     *bool             `json:"off,omitzero" spec:"invert" wire:"config.on"`
	Sealed  *bool             `json:"sealed,omitzero" spec:"oneway"`
	Steps   []int32           `json:"steps,omitzero"`
	Codes   []uint32          `json:"codes,omitzero" spec:"unordered"`
	Network string            `json:"network,omitzero" ref:"compute:global/networks"`
	Labels  map[string]string `json:"labels,omitzero" spec:"merge,keep=goog-"`
	Tags    map[string]string `json:"tags,omitzero"`
	Token   config.Secret     `json:"token,omitzero"`

	Cache *cache `json:"cache,omitzero" spec:"switch"`
	HTTP  *probe `json:"http,omitzero" spec:"oneof=protocol"`
	TCP   *probe `json:"tcp,omitzero" spec:"oneof=protocol"`
	Exact *probe `json:"exact,omitzero" spec:"whole"`
	Disks []disk `json:"disks,omitzero" spec:"key=name"`
	Pools []disk `json:"pools,omitzero" spec:"key=name,itemized"`
	Slots []disk `json:"slots,omitzero"`
	Zones []disk `json:"zones,omitzero" spec:"mapkey=name"`

	Policy   string           `json:"policy,omitzero" spec:"local"`
	Extra    *json.RawMessage `json:"extra,omitzero"`
	ID       *uint64          `json:"id,omitzero" spec:"out"`
	SelfLink string           `json:"self_link,omitzero" spec:"stamp"`
}

type Described struct {
	Note string `json:"note,omitzero"`
}

type cache struct {
	TTL *int32 `json:"ttl,omitzero"`
}

type probe struct {
	Port *int32 `json:"port,omitzero"`
	Path string `json:"path,omitzero"`
}

type disk struct {
	Name string `json:"name,omitzero"`
	Size *int32 `json:"size,omitzero"`
	Type string `json:"type,omitzero" spec:"immutable"`
}

var (
	mapper = model.NewMapper(nil)
	id     = ref.ID{Project: "p", Name: "w"}
)

func widgetOf(t *testing.T, text string) *widget {
	t.Helper()
	w := &widget{}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(w))
	return w
}

func assertJSON(t *testing.T, want string, got any) {
	t.Helper()
	assert.JSONEq(t, want, string(model.JSON(got)))
}

// changed lists the fields that want changes in live, with a "!" after those that force a replacement.
func changed(live, want *widget) []string {
	next := model.Clone(live)
	mapper.Overlay(next, want, id)
	var fields []string
	for _, change := range model.Compare(live, next) {
		if change.Replace {
			change.Field += "!"
		}
		fields = append(fields, change.Field)
	}
	return fields
}
