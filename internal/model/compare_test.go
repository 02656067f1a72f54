package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
)

func TestWhatAWantedModelChanges(t *testing.T) {
	const ab = `[{"name": "a", "size": 1, "type": "ssd"}, {"name": "b", "size": 2}]`
	for name, tc := range map[string]struct{ live, want, changes string }{
		"unset leaves all":      {`{"count": 1, "steps": [1], "note": "n", "http": {}}`, `{}`, ""},
		"uint32":                {`{"count": 1}`, `{"count": 2}`, "count"},
		"zero is absent":        {`{}`, `{"count": 0, "off": false}`, ""},
		"implied value":         {`{}`, `{"limit": 30}`, ""},
		"zero is not implied":   {`{}`, `{"limit": 0}`, "limit"},
		"a double's last digit": {`{"double": 0.1}`, `{"double": 0.10000000149}`, "double"},
		"a float32's":           {`{"single": 0.10000000149}`, `{"single": 0.1}`, ""},
		"numbers":               {`{"steps": [1, 2], "codes": [1]}`, `{"steps": [1, 3], "codes": [2]}`, "steps codes"},
		"numbers in order":      {`{"steps": [1, 2], "codes": [1, 2]}`, `{"steps": [2, 1], "codes": [2, 1, 1]}`, "steps"},
		"a zero among numbers":  {`{"steps": []}`, `{"steps": [0]}`, "steps"},
		"embedded struct":       {`{"note": "a"}`, `{"note": "b"}`, "note"},
		"a reference":           {`{"network": "https://www.googleapis.com/compute/v1/projects/p/global/networks/n"}`, `{"network": "n"}`, ""},
		"another project's":     {`{"network": "projects/q/global/networks/n"}`, `{"network": "n"}`, "network"},
		"maps":                  {`{"labels": {"a": "1"}, "tags": {"a": "1"}}`, `{"labels": {"b": ""}, "tags": {"b": ""}}`, `labels["b"] tags["a"] tags["b"]`},
		"an emptied map":        {`{"labels": {"a": "1", "goog-x": "1"}}`, `{"labels": {}}`, `labels["a"]`},
		"an unreported secret":  {`{}`, `{"token": "t"}`, ""},
		"one way on":            {`{}`, `{"sealed": true}`, "sealed"},
		"one way off":           {`{"sealed": true}`, `{"sealed": false}`, "sealed!"},
		"the other side":        {`{"http": {"port": 80}}`, `{"tcp": {}}`, "http tcp"},
		"part of a block":       {`{"http": {"port": 80, "path": "/"}}`, `{"http": {"port": 81}}`, "http.port"},
		"a whole block":         {`{"exact": {"port": 80, "path": "/"}}`, `{"exact": {"port": 80}}`, "exact.path"},
		"not settings":          {`{"id": 1}`, `{"id": 2, "policy": "KEEP"}`, ""},

		"keyed items move":           {`{"disks": ` + ab + `}`, `{"disks": [{"name": "b"}, {"name": "a"}]}`, ""},
		"a keyed item changes":       {`{"disks": ` + ab + `}`, `{"disks": [{"name": "b", "size": 3}, {"name": "a"}]}`, "disks"},
		"immutable in a keyed item":  {`{"disks": ` + ab + `}`, `{"disks": [{"name": "b"}, {"name": "a", "type": "hdd"}]}`, "disks!"},
		"keyed items come and go":    {`{"disks": ` + ab + `}`, `{"disks": [{"name": "c", "type": "hdd"}]}`, "disks"},
		"itemized":                   {`{"pools": ` + ab + `}`, `{"pools": [{"name": "c"}, {"name": "a", "type": "hdd"}]}`, `pools[0] pools[1].type! pools["b"]`},
		"plain items with defaults":  {`{"slots": ` + ab + `}`, `{"slots": [{"name": "a"}, {"size": 2}]}`, ""},
		"plain items move":           {`{"slots": ` + ab + `}`, `{"slots": [{"name": "b"}, {"name": "a"}]}`, "slots"},
		"immutable in a plain item":  {`{"slots": [{"type": "ssd"}]}`, `{"slots": [{"type": "hdd"}]}`, "slots!"},
		"beside it, in a plain item": {`{"slots": [{"size": 1, "type": "ssd"}]}`, `{"slots": [{"size": 2, "type": "ssd"}]}`, "slots"},
	} {
		t.Run(name, func(t *testing.T) {
			live, want := widgetOf(t, tc.live), widgetOf(t, tc.want)
			assert.Equal(t, tc.changes, strings.Join(changed(live, want), " "))
			assertJSON(t, tc.live, live)
		})
	}
}

func TestItemsMatchByKeyInLinearTime(t *testing.T) {
	type entry struct {
		Name string `json:"name,omitzero" spec:"form=counted"`
		Size *int32 `json:"size,omitzero"`
	}
	type table struct {
		Entries []entry `json:"entries,omitzero" spec:"key=name"`
	}
	const n = 1000
	looks := 0
	m := model.NewMapper(map[string]model.Form{"counted": {Send: func(_ ref.ID, name string) string { looks++; return name }}})
	live, want := &table{}, &table{}
	for i := range int32(n) {
		live.Entries = append(live.Entries, entry{Name: fmt.Sprint(i), Size: new(i)})
		want.Entries = append(want.Entries, entry{Name: fmt.Sprint(n - 1 - i)})
	}
	next := model.Clone(live)
	m.Overlay(next, want, id)
	assert.Empty(t, model.Compare(live, next))
	assert.Less(t, looks, 5*n)
}

func TestSettingsNameEachValue(t *testing.T) {
	var lines []string
	for _, change := range model.Settings(widgetOf(t, `{"note": "n", "count": 0, "tcp": {}, "disks": [{"size": 1}], "policy": "KEEP", "id": 1, "extra": {"a": {"b": 2}}}`)) {
		lines = append(lines, change.Field+"="+string(change.To))
	}
	assert.Equal(t, []string{`note="n"`, "count=0", "tcp={}", "disks[0].size=1", "extra.a.b=2"}, lines)
}
