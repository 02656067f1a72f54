package resource_test

import (
	"testing"
	"time"

	"cloud.google.com/go/metastore/apiv1/metastorepb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/wire"
)

type lake struct {
	Name   string        `json:"name,omitzero" validate:"required" spec:"id=name"`
	Port   *uint32       `json:"port,omitzero" validate:"max=9000"`
	Token  config.Secret `json:"token,omitzero" wire:"network"`
	Future string        `json:"future_field,omitzero"`
}

func (l *lake) Validate() error           { return gcpspec.Validate(l) }
func (*lake) ResourceKind() *gcpspec.Kind { return lakeKind }

var lakeKind = resource.Kind("google_lake", "test:Lake", func() *kind.Def {
	def := kind.Define[lake, *metastorepb.Service](&kind.Service{}, time.Minute, func(ref.ID) string { return "lakes" })
	def.Mapper, def.Checker = model.NewMapper(nil), check.New(nil)
	def.Claims = func(object wire.Object) bool { return object["tier"] == nil }
	def.Hooks = kind.Hooks[lake]{Create: kind.Post[lake](def, "", "service", func(ref.ID) proto.Message { return &metastorepb.CreateServiceRequest{} })}
	return def
})

var unusedKind = resource.Kind("google_a_pond", "test:Pond", func() *kind.Def { panic("listing a kind must not build it") })

type option interface{ apply(*lake) }

type port uint32

func (p port) apply(l *lake) { l.Port = new(uint32(p)) }

func TestKindsAreSortedByName(t *testing.T) {
	all := resource.Kinds()
	require.Len(t, all, 2)
	assert.Same(t, unusedKind, all[0])
}

func TestBuildAndWith(t *testing.T) {
	built, err := resource.Build(&lake{Name: "a"}, []option{port(9001), port(1)}, option.apply)
	require.NoError(t, err)
	changed, err := resource.With(built, []option{port(2)}, option.apply)
	require.NoError(t, err)
	assert.Equal(t, []uint32{1, 2}, []uint32{*built.Port, *changed.Port})

	for want, opt := range map[string]option{"port: must be at most 9000": port(9001), "an option is nil": nil} {
		got, err := resource.With(built, []option{opt}, option.apply)
		require.ErrorContains(t, err, want)
		assert.Nil(t, got)
	}
	_, err = resource.With(nil, nil, option.apply)
	require.ErrorContains(t, err, "the resource is nil")
}

func TestFromProto(t *testing.T) {
	got, err := resource.FromProto[*lake](&metastorepb.Service{Name: "a", Port: 1}, nil)
	require.NoError(t, err)
	assert.Equal(t, &lake{Name: "a", Port: new(uint32(1))}, got)

	for want, message := range map[string]*metastorepb.Service{"is nil": nil, "is not a resource_test.lake": {Tier: metastorepb.Service_DEVELOPER}} {
		_, err = resource.FromProto[*lake](message, nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestCreateRequestHoldsTheSecretAndNamesWhatItLacks(t *testing.T) {
	l := &lake{Name: "a", Port: new(uint32(1)), Token: config.NewSecret("hunter2"), Future: "f"}
	_, err := resource.CreateRequest[*metastorepb.CreateServiceRequest](l, nil)
	require.ErrorIs(t, err, gcpspec.ErrPartialRequest)
	require.ErrorContains(t, err, "future_field: is not in Google's published protos")

	request, err := resource.CreateRequest[*metastorepb.CreateServiceRequest](l, []gcpspec.Option{gcpspec.AllowPartial()})
	require.NoError(t, err)
	assert.True(t, proto.Equal(&metastorepb.Service{Name: "a", Port: 1, Network: "hunter2"}, request.GetService()))

	_, err = resource.CreateRequest[*metastorepb.CreateServiceRequest](&lake{}, []gcpspec.Option{gcpspec.Unknown("name")})
	require.ErrorContains(t, err, "name: is required")
}
