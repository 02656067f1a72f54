package kind_test

import (
	"fmt"
	"testing"

	"cloud.google.com/go/metastore/apiv1/metastorepb"
	"github.com/stretchr/testify/assert"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/wire"
)

func create(body wire.Object) kind.Call {
	return kind.Call{Method: "POST", Path: "services", Body: body, Address: &metastorepb.CreateServiceRequest{Parent: "p"}, BodyField: "service", Token: "etag"}
}

func TestRequestNamesWhatItCannotHold(t *testing.T) {
	call := create(wire.Object{"port": int32(1), "future": true})
	request, lost := call.WithRequestID("id").Request()
	assert.True(t, proto.Equal(&metastorepb.CreateServiceRequest{Parent: "p", RequestId: "id", Service: &metastorepb.Service{Port: 1}}, request))
	assert.Equal(t, []string{"future"}, lost)
	assert.True(t, proto.Equal(&metastorepb.CreateServiceRequest{Parent: "p"}, call.Address), "the call was changed")

	assert.True(t, call.Repeatable())
	assert.False(t, kind.Call{Address: &metastorepb.GetServiceRequest{}}.Repeatable())
}

func TestKeyIgnoresTheToken(t *testing.T) {
	key := create(wire.Object{"port": 1, "etag": "a"}).Key()
	assert.Equal(t, key, create(wire.Object{"port": 1, "etag": "b"}).Key())
	assert.NotEqual(t, key, create(wire.Object{"port": 2, "etag": "a"}).Key())
}

func TestOnlyARevealedCallHoldsItsSecret(t *testing.T) {
	call := create(wire.Object{"network": config.NewSecret("hunter2")})
	revealed, secrets := call.Revealed()
	assert.JSONEq(t, `{"network": "hunter2"}`, string(revealed.JSON()))
	assert.Equal(t, []string{"hunter2"}, secrets)

	request, _ := call.Request()
	assert.NotContains(t, fmt.Sprint(call.Key(), string(call.JSON()), request, call), "hunter2")
}
