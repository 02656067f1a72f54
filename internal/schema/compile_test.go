package schema_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

type item struct {
	Name string `json:"name,omitzero"`
	Size *int32 `json:"size,omitzero" spec:"immutable" wire:"sizeGb"`
}

type Shared struct {
	Note string `json:"note,omitzero"`
}

type sample struct {
	Name string `json:"name,omitzero" validate:"required,name,max=63" spec:"id=name"`
	Shared
	Ports  []uint32          `json:"ports,omitzero" validate:"max=5,dive,min=1"`
	Labels map[string]string `json:"labels,omitzero" validate:"max=9,dive,keys,labelkey,endkeys,labelvalue"`
	Key    config.Secret     `json:"api_key,omitzero"`
	Disk   *item             `json:"boot_disk,omitzero" wire:"config.disk"`
	Flat   *item             `json:"flat,omitzero" spec:"inline"`
	Items  []item            `json:"items,omitzero" spec:"key=name"`
	Extra  *json.RawMessage  `json:"extra,omitzero"`
}

func TestCompile(t *testing.T) {
	s := schema.For[sample]()
	assert.Equal(t, []string{"name", "note", "ports", "labels", "api_key", "boot_disk", "flat", "items", "extra"}, s.Names())
	var shapes []schema.Shape
	var wires []string
	for _, f := range s.Fields {
		shapes, wires = append(shapes, f.Shape), append(wires, f.Wire)
	}
	assert.Equal(t, []schema.Shape{
		schema.Scalar, schema.Scalar, schema.List, schema.Map, schema.Secret, schema.Block, schema.Block, schema.Blocks, schema.Extra,
	}, shapes)
	assert.Equal(t, []string{"name", "note", "ports", "labels", "apiKey", "config.disk", "", "items", ""}, wires)

	tags := func(name string) []string { f := s.Field(name); return []string{f.Tag, f.KeyTag, f.ItemTag} }
	assert.Equal(t, []string{"name,max=63", "", ""}, tags("name"))
	assert.Equal(t, []string{"max=5", "", "min=1"}, tags("ports"))
	assert.Equal(t, []string{"max=9", "labelkey", "labelvalue"}, tags("labels"))
	assert.True(t, s.Field("name").Is(schema.Required))
	assert.Same(t, s.Field("name"), s.IdentityField(ref.Name))
	assert.True(t, s.Holds(schema.Immutable), "from inside an item")
	assert.False(t, s.Holds(schema.Beta))

	assert.Equal(t, "embedded", s.Field("note").In(reflect.ValueOf(sample{Shared: Shared{Note: "embedded"}})).String())
}

func TestCompileRefusesAField(t *testing.T) {
	type withSecret struct {
		Key config.Secret `json:"key,omitzero"`
	}
	const named = `json:"f,omitzero" `
	for _, tc := range []struct {
		value     any
		tag, want string
	}{
		{int32(0), named, "does not know the type"},
		{new(0), named, "does not know the type"},
		{new(float32(0)), named, "does not know the type"},
		{new(""), named, "does not know the type"},
		{[]bool{}, named, "does not know the type"},
		{[]*item{}, named, "does not know the type"},
		{map[string]int32{}, named, "does not know the type"},
		{item{}, named, "does not know the type"},
		{new(json.RawMessage), named, "the name extra"},
		{[]withSecret{}, named, "no secret"},
		{"", ``, "JSON name"},
		{"", `json:"f,omitempty"`, "needs omitzero"},
		{"", named + `sepc:"out"`, `"sepc" is unknown`},
		{"", named + `spec:"imutable"`, `"imutable" is unknown`},
		{"", named + `spec:"out=true"`, "is unknown"},
		{"", named + `spec:"default"`, "needs a value"},
		{"", named + `spec:"id="`, "needs a value"},
		{"", named + `spec:"id=zone"`, "id is project"},
		{"", named + `spec:"unordered"`, "for lists"},
		{"", named + `spec:"float32"`, "for fractions"},
		{"", named + `validate:"dive,name"`, "dive is for"},
		{"", named + `ref:"networks"`, "service:collection"},
		{new(uint32(0)), named + `spec:"implied=-1"`, "values of the field's type"},
		{[]item{}, named + `spec:"key=title"`, "names no field"},
		{[]item{}, named + `spec:"itemized"`, "needs a key"},
		{[]item{}, named + `validate:"unique"`, "need a key"},
		{new(item), named + `validate:"max=1"`, "no validate word"},
	} {
		_, err := schema.Compile(reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeOf(tc.value), Tag: reflect.StructTag(tc.tag)}}))
		assert.ErrorContains(t, err, tc.want, "%T %s", tc.value, tc.tag)
	}
}

func TestCompileRefusesAStruct(t *testing.T) {
	type loop struct {
		Next *loop `json:"next,omitzero"`
	}
	type byPointer struct{ *Shared }
	type sameName struct {
		Shared
		Remark string `json:"note,omitzero"`
	}
	type hiding struct {
		Shared
		Note string `json:"remark,omitzero"`
	}
	for want, value := range map[string]any{"holds itself": loop{}, "only a plain struct": byPointer{}, "is taken": sameName{}, "is hidden": hiding{}} {
		_, err := schema.Compile(reflect.TypeOf(value))
		assert.ErrorContains(t, err, want)
	}
	assert.Panics(t, func() { schema.For[loop]() })
}
