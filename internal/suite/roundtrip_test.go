package suite

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"pgregory.net/rapid"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func TestMain(m *testing.M) {
	// A flag on the command line still wins.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func randomModel(t *rapid.T, base gcpspec.Resource) gcpspec.Resource {
	r := clone(base)
	all := leaves(defOf(r).Schema, nil)
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(all)-1), 1, 60).Draw(t, "fields") {
		all[i].set(r, func(choices []string) string { return rapid.SampledFrom(choices).Draw(t, all[i].String()) })
	}
	return r
}

// callMethod calls a method that each model has with a result type of its own.
func callMethod(r gcpspec.Resource, name string, opts ...gcpspec.Option) (any, error) {
	var args []reflect.Value
	for _, opt := range opts {
		args = append(args, reflect.ValueOf(opt))
	}
	results := reflect.ValueOf(r).MethodByName(name).Call(args)
	err, _ := results[len(results)-1].Interface().(error)
	return results[0].Interface(), err
}

func adapt[M proto.Message, T gcpspec.Resource](from func(M, ...gcpspec.Option) (T, error)) func(proto.Message) (gcpspec.Resource, error) {
	return func(message proto.Message) (gcpspec.Resource, error) { return from(message.(M)) }
}

var fromProto = map[string]func(proto.Message) (gcpspec.Resource, error){
	"container.Cluster":              adapt(container.ClusterFromProto),
	"container.NodePool":             adapt(container.NodePoolFromProto),
	"compute.HealthCheck":            adapt(compute.HealthCheckFromProto),
	"compute.RegionHealthCheck":      adapt(compute.RegionHealthCheckFromProto),
	"compute.TargetHTTPSProxy":       adapt(compute.TargetHTTPSProxyFromProto),
	"compute.RegionTargetHTTPSProxy": adapt(compute.RegionTargetHTTPSProxyFromProto),
	"edgecontainer.Cluster":          adapt(edgecontainer.ClusterFromProto),
	"edgecontainer.NodePool":         adapt(edgecontainer.NodePoolFromProto),
	"edgecontainer.VPNConnection":    adapt(edgecontainer.VPNConnectionFromProto),
	"dataproc.MetastoreService":      adapt(dataproc.MetastoreServiceFromProto),
}

// resourceIn returns the one message in a create request.
func resourceIn(request proto.Message) (resource proto.Message) {
	request.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		if field.Message() != nil {
			resource = value.Message().Interface()
		}
		return resource == nil
	})
	return resource
}

// withoutRivals settles the pairs of fields that share one place on the wire, which the rules forbid.
func withoutRivals(r gcpspec.Resource) {
	var pools []*container.NodePool
	switch r := r.(type) {
	case *container.NodePool:
		pools = append(pools, r)
	case *container.Cluster:
		r.NodeVersion = ""
		if len(r.NodePools) > 0 {
			r.NodeConfig, pools = nil, append(pools, &r.NodePools[0])
		}
	}
	for _, pool := range pools {
		pool.InitialNodeCount = nil
	}
}

func TestProtoRoundTrip(t *testing.T) {
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		rapid.Check(t, func(t *rapid.T) {
			r := randomModel(t, base)
			withoutRivals(r)
			var leftOut gcpspec.FieldErrors
			if _, err := callMethod(r, "CreateRequest", noRules(r)); err != nil {
				require.ErrorIs(t, err, gcpspec.ErrPartialRequest)
				leftOut, _ = errors.AsType[gcpspec.FieldErrors](err)
			}
			request, err := callMethod(r, "CreateRequest", noRules(r), gcpspec.AllowPartial())
			require.NoError(t, err)
			back, err := fromProto[r.ResourceKind().String()](resourceIn(request.(proto.Message)))
			require.NoError(t, err)

			id := model.IDOf(r)
			model.FillID(back, id)
			for _, change := range plan.Compare(defOf(r), kind.Delta{ID: id, Want: r, Live: kind.State{Model: back}}).Changes {
				named := slices.ContainsFunc(leftOut, func(e gcpspec.FieldError) bool { return concerns(e.Field, change.Field) })
				// With no To, it is a default that the request added.
				require.True(t, named || change.To == nil, "%s was dropped without a word: %s -> %s", change.Field, change.To, change.From)
			}
		})
	})
}

// TestWireRoundTrip covers the fields that the protos lack too.
func TestWireRoundTrip(t *testing.T) {
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		rapid.Check(t, func(t *rapid.T) {
			r := randomModel(t, base)
			withoutRivals(r)
			def, id := defOf(r), model.IDOf(r)
			sent, _ := wire.Reveal(def.Mapper.Encode(r, id))
			object, err := wire.Parse(model.JSON(sent))
			require.NoError(t, err)
			require.Empty(t, plan.Compare(def, kind.Delta{ID: id, Want: r, Live: kind.State{Model: def.Decode(object, id)}}).Changes)
		})
	})
}

func TestJSONRoundTripAndClone(t *testing.T) {
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		rapid.Check(t, func(t *rapid.T) {
			r := randomModel(t, base)
			stored := model.JSON(r)
			back := emptyLike(r)
			require.NoError(t, json.Unmarshal(stored, back))
			back = withSecretsOf(r, back)
			require.Equal(t, r, back)

			twin, _ := callMethod(r, "Clone")
			require.Equal(t, r, twin)
			scribble(reflect.ValueOf(twin))
			require.Equal(t, back, r, "the clone shares memory with its original")
		})
	})
}

// scribble overwrites all that can be reached from v.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			scribble(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				scribble(v.Field(i))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			scribble(v.Index(i))
		}
	case reflect.Map:
		v.Clear()
	default:
		v.SetZero()
	}
}

func TestEmptyIsNotUnset(t *testing.T) {
	pool := &container.NodePool{NodeConfig: &container.NodeConfig{Tags: []string{}, Labels: map[string]string{}, Spot: new(false)}}
	require.Equal(t, pool, pool.Clone())
	require.JSONEq(t, `{"node_config": {"tags": [], "labels": {}, "spot": false}}`, jsonOf(t, pool.Clone()))
}
