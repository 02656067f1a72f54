package ref_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/ref"
)

const (
	subnetworks = "compute:regions/*/subnetworks"
	backends    = "compute:global/backendServices compute:global/backendBuckets"
	topics      = "pubsub:topics"
	addresses   = "compute:regions/*/addresses,ip,or=all-apis"
)

var owner = ref.ID{Project: "p", Location: "us-east1-b"}

func compile(t *testing.T, tag string) *ref.Spec {
	t.Helper()
	spec, err := ref.Compile(tag)
	require.NoError(t, err)
	return spec
}

func TestCompileRefuses(t *testing.T) {
	for tag, want := range map[string]string{"": "no target", "networks": "service:collection", topics + ",fully": `"fully" is unknown`} {
		_, err := ref.Compile(tag)
		assert.ErrorContains(t, err, want)
	}
}

func TestSend(t *testing.T) {
	const own = "projects/p/regions/us-east1/subnetworks/s"
	const certificates = "compute:global/sslCertificates certificatemanager:locations/*/certificates,qualified"
	for _, tc := range []struct{ tag, value, want string }{
		{subnetworks, "s", own},
		{subnetworks, "regions/us-east1/subnetworks/s", own},
		{subnetworks, computeURL + own, own},
		{subnetworks, "projects/host/regions/r/subnetworks/s", "projects/host/regions/r/subnetworks/s"},
		{subnetworks + ",url", "s", computeURL + own},
		{subnetworks + ",verbatim", "s", "s"},
		{backends, "b", "projects/p/global/backendServices/b"},
		{topics, "projects/q/topics/t", "projects/q/topics/t"},
		{addresses, "10.0.0.1", "10.0.0.1"},
		{addresses, "all-apis", "all-apis"},
		{certificates, "c", "projects/p/global/sslCertificates/c"},
		{certificates, "projects/p/locations/l/certificates/c", "//certificatemanager.googleapis.com/projects/p/locations/l/certificates/c"},
	} {
		assert.Equal(t, tc.want, compile(t, tc.tag).Send(owner, tc.value), "%+v", tc)
	}
}

func TestSpecSame(t *testing.T) {
	const shared = computeURL + "projects/host/regions/us-east1/subnetworks/s"
	for _, tc := range []struct {
		tag, a, b string
		same      bool
	}{
		{subnetworks, "s", computeURL + "projects/p/regions/us-east1/subnetworks/s", true},
		{subnetworks, "s", shared, false},
		{subnetworks + ",verbatim", "s", shared, true},
		{backends, "b", "global/backendBuckets/b", false},
		{addresses, "2001:db8::1", "2001:DB8:0::1/96", true},
		{addresses, "10.0.0.1", "10.0.0.2", false},
		{addresses, "all-apis", "a", false},
	} {
		assert.Equal(t, tc.same, compile(t, tc.tag).Same(owner, tc.a, tc.b), "%+v", tc)
	}
}

func TestCandidates(t *testing.T) {
	service := ref.Resource{Service: "compute", Name: "projects/p/global/backendServices/b"}
	bucket := ref.Resource{Service: "compute", Name: "projects/p/global/backendBuckets/b"}
	spec := compile(t, backends)
	assert.Equal(t, []ref.Resource{service, bucket}, spec.Candidates(owner, "b"))
	assert.Equal(t, []ref.Resource{bucket}, spec.Candidates(owner, "global/backendBuckets/b"))
	assert.Empty(t, spec.Candidates(owner, "global/networks/b"))
	assert.Empty(t, compile(t, addresses).Candidates(owner, "10.0.0.1"))
	assert.Empty(t, compile(t, topics).Candidates(owner, "t"))
	assert.Equal(t, []ref.Resource{{Service: "container", Name: "projects/p/locations/z/clusters/c"}},
		compile(t, "container:locations/*/clusters,name").Candidates(owner, "https://container.googleapis.com/v1/projects/p/zones/z/clusters/c"))

	assert.True(t, spec.Takes(bucket))
	assert.False(t, spec.Takes(ref.Resource{Service: "storage", Name: bucket.Name}))
}

func TestRequirement(t *testing.T) {
	assert.Equal(t, "must be a full name of the form projects/*/topics/*", compile(t, topics).Requirement())
	assert.Equal(t, "must be all-apis, or an IP address, or a name, or a path or URL of the form projects/*/regions/*/addresses/*", compile(t, addresses).Requirement())
}
