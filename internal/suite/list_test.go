package suite

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func listAll[T gcpspec.Resource](t *testing.T, client *gcpspec.Client, scope gcpspec.Scope) []ref.ID {
	t.Helper()
	ids, err := listUntilError[T](t, client, scope)
	require.NoError(t, err)
	return ids
}

func listUntilError[T gcpspec.Resource](t *testing.T, client *gcpspec.Client, scope gcpspec.Scope) (ids []ref.ID, err error) {
	for r, err := range gcpspec.List[T](t.Context(), client, scope) {
		if err != nil {
			return ids, err
		}
		ids = append(ids, model.IDOf(r))
	}
	return ids, nil
}

var listers = map[string]func(*testing.T, *gcpspec.Client, gcpspec.Scope) ([]ref.ID, error){
	"container.Cluster":              listUntilError[*container.Cluster],
	"container.NodePool":             listUntilError[*container.NodePool],
	"compute.HealthCheck":            listUntilError[*compute.HealthCheck],
	"compute.RegionHealthCheck":      listUntilError[*compute.RegionHealthCheck],
	"compute.TargetHTTPSProxy":       listUntilError[*compute.TargetHTTPSProxy],
	"compute.RegionTargetHTTPSProxy": listUntilError[*compute.RegionTargetHTTPSProxy],
	"edgecontainer.Cluster":          listUntilError[*edgecontainer.Cluster],
	"edgecontainer.NodePool":         listUntilError[*edgecontainer.NodePool],
	"edgecontainer.VPNConnection":    listUntilError[*edgecontainer.VPNConnection],
	"dataproc.MetastoreService":      listUntilError[*dataproc.MetastoreService],
}

func TestListFollowsPages(t *testing.T) {
	srv, client := connectWithParents(t, spectest.WithPageSize(2), spectest.WithEmptyPages(), spectest.WithPolls(1))
	want := map[string][]ref.ID{}
	for _, name := range []string{"aa", "bb", "cc"} {
		for _, r := range smallest(name) {
			want[r.ResourceKind().String()] = append(want[r.ResourceKind().String()], model.IDOf(mustApply(t, client, r)))
		}
	}
	for kind, list := range listers {
		for _, location := range []string{"", region} {
			srv.FailNext(503)
			ids, err := list(t, client, gcpspec.Scope{Location: location, Cluster: parent})
			require.NoError(t, err, kind)
			var ours []ref.ID
			for _, id := range ids {
				if len(id.Name) == 2 {
					ours = append(ours, id)
				}
			}
			assert.ElementsMatch(t, want[kind], ours, kind)
		}
	}

	srv.ResetRequests()
	for range gcpspec.List[*compute.HealthCheck](t.Context(), client, gcpspec.Scope{}) {
		break
	}
	assert.LessOrEqual(t, len(srv.Requests()), 2, "pages are fetched as the loop asks for them")
}

func TestListReportsUnreachableLocations(t *testing.T) {
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		if id := model.IDOf(r); id.Location == "" || id.Parent != "" {
			return // These are listed in one place only.
		}
		srv, client := connectWithParents(t, spectest.WithEmptyPages())
		mustApply(t, client, r)
		srv.SetUnreachable("europe-west1")
		ids, err := listers[r.ResourceKind().String()](t, client, gcpspec.Scope{})
		assert.Contains(t, ids, model.IDOf(r))
		var unreachable *gcpspec.UnreachableError
		require.ErrorAs(t, err, &unreachable)
		assert.Equal(t, []string{"europe-west1"}, unreachable.Locations)
	})
}

func TestListChecksItsScope(t *testing.T) {
	srv, client := servicetest.Connect(t)
	_, err := listUntilError[*container.NodePool](t, client, gcpspec.Scope{})
	assert.Equal(t, []string{"cluster"}, fieldsOf(problemsOf(t, err)))
	_, err = listUntilError[*container.Cluster](t, client, gcpspec.Scope{Project: "a/b"})
	assert.Equal(t, []string{"project"}, fieldsOf(problemsOf(t, err)))
	_, err = listUntilError[gcpspec.Resource](t, client, gcpspec.Scope{})
	require.Error(t, err)
	assert.Empty(t, srv.Requests())
}
