package gcpspec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

type wrapper struct{ *compute.HealthCheck }

func TestOfflineFunctionsRefuseWhatIsNoModel(t *testing.T) {
	for name, r := range map[string]gcpspec.Resource{"nil": nil, "nil pointer": (*compute.HealthCheck)(nil), "wrapper": wrapper{healthCheck()}} {
		t.Run(name, func(t *testing.T) {
			assert.Error(t, gcpspec.Validate(r))
			assert.Error(t, gcpspec.Validate(healthCheck(), gcpspec.Within(r)))
			_, err := gcpspec.Diff(healthCheck(), r)
			assert.Error(t, err)
			_, err = gcpspec.FullName(r)
			assert.Error(t, err)
			assert.Equal(t, r, gcpspec.Resolve(r, nil))
			assert.Equal(t, r, gcpspec.Export(r))
		})
	}
}

func TestOfflineFunctionsRefuseANilOption(t *testing.T) {
	assert.Error(t, gcpspec.Validate(healthCheck(), nil))
	assert.Error(t, gcpspec.Validate(healthCheck(), gcpspec.Within(&edgecontainer.Cluster{}, nil)))
	_, err := gcpspec.Diff(nil, healthCheck(), nil)
	assert.Error(t, err)
}

func TestUnknownNeedsAField(t *testing.T) {
	for _, path := range []string{"summary", "name.first", "["} {
		assert.Equal(t, []string{path + " unknown_field"}, servicetest.Problems(t, gcpspec.Validate(healthCheck(), gcpspec.Unknown(path))))
	}
}

func TestDiffTakesOneKind(t *testing.T) {
	_, err := gcpspec.Diff(&compute.RegionHealthCheck{Name: "db", Region: "us-east1"}, healthCheck())
	require.Error(t, err)

	plan, err := gcpspec.Diff((*compute.HealthCheck)(nil), healthCheck())
	require.NoError(t, err)
	assert.Equal(t, gcpspec.ActionCreate, plan.Action)
}

func TestResolveWithoutAConfigCopies(t *testing.T) {
	check := healthCheck()
	resolved := gcpspec.Resolve(check, nil)
	assert.Equal(t, check, resolved)
	assert.NotSame(t, check.TCPHealthCheck, resolved.TCPHealthCheck)
}

func TestParseIsTheInverseOfFullName(t *testing.T) {
	for name, want := range map[string]gcpspec.Resource{
		"projects/demo-project/global/healthChecks/db":           &compute.HealthCheck{Project: "demo-project", Name: "db"},
		"projects/demo-project/regions/us-east1/healthChecks/db": &compute.RegionHealthCheck{Project: "demo-project", Region: "us-east1", Name: "db"},
		"projects/demo-project/locations/us-east1/clusters/store/nodePools/tills": &edgecontainer.NodePool{
			Project: "demo-project", Location: "us-east1", Cluster: "store", Name: "tills",
		},
	} {
		full, err := gcpspec.FullName(want)
		require.NoError(t, err)
		assert.Equal(t, name, full)
		for _, given := range []string{name, "https://api.example.com/v1/" + name} {
			parsed, err := want.ResourceKind().Parse(given)
			require.NoError(t, err)
			assert.Equal(t, want, parsed)
		}
	}
}

func TestBadNames(t *testing.T) {
	for _, name := range []string{
		"", "db", "projects/demo-project/regions/us-east1/healthChecks/db", "projects/demo-project/global/targetHttpsProxies/db",
		"projects/demo-project/global/healthChecks/db/", "projects/demo-project/global/healthChecks/a?b", "projects//global/healthChecks/db",
	} {
		_, err := healthCheck().ResourceKind().Parse(name)
		assert.Error(t, err, name)
	}
	for _, kind := range []*gcpspec.Kind{nil, {}} {
		_, err := kind.Parse("projects/demo-project/global/healthChecks/db")
		assert.Error(t, err)
		assert.NotEmpty(t, kind.String())
	}
	_, err := gcpspec.FullName(&compute.HealthCheck{Name: "a/b"})
	assert.ElementsMatch(t, []string{"name invalid", "project required"}, servicetest.Problems(t, err))
}
