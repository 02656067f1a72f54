package suite

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

// interloper runs a function just before the first write that passes through it.
type interloper struct {
	once sync.Once
	run  func()
}

func (i *interloper) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		i.once.Do(i.run)
	}
	return http.DefaultTransport.RoundTrip(request)
}

func TestStaleFingerprintIsReadAgain(t *testing.T) {
	labelled := func(key string) gcpspec.Resource {
		c := gkeCluster("shared")
		c.ResourceLabels = map[string]string{key: "yes"}
		return c
	}
	mutualTLS, quic := proxy("shared"), proxy("shared")
	mutualTLS.ServerTLSPolicy, quic.QUICOverride = "projects/"+project+"/locations/global/serverTlsPolicies/mesh", "ENABLE"
	nodes := func(key string) gcpspec.Resource {
		return with(t, gkePool("shared"), `{"node_config": {"labels": {"`+key+`": "yes"}}}`)
	}
	rbac := func(key string) gcpspec.Resource {
		return with(t, gkeCluster("shared"), `{"rbac_binding_config": {"enable_insecure_binding_system_`+key+`": false}}`)
	}
	for _, pair := range [][3]gcpspec.Resource{
		{gkeCluster("shared"), labelled("ours"), labelled("theirs")}, {proxy("shared"), mutualTLS, quic},
		{gkePool("shared"), nodes("ours"), nodes("theirs")}, {gkeCluster("shared"), rbac("authenticated"), rbac("unauthenticated")},
	} {
		srv, other := connectWithParents(t)
		mustApply(t, other, pair[0])
		client, err := gcpspec.NewClient(t.Context(), srv.Config(), gcpspec.WithTransport(&interloper{run: func() { mustApply(t, other, pair[2]) }}))
		require.NoError(t, err)
		srv.ResetRequests()

		mustApply(t, client, pair[1])
		assert.Len(t, writes(srv), 3, "theirs, ours refused, and ours again")
		requireSettled(t, other, pair[1])
		requireSettled(t, other, pair[2])
	}
}

func TestOverlappingLabelChangesAreBothKept(t *testing.T) {
	for _, base := range []gcpspec.Resource{metastore("shared"), edgeCluster("shared")} {
		labelled := func(key string) gcpspec.Resource {
			r := clone(base)
			*model.At[map[string]string](r, "labels") = map[string]string{key: "yes"}
			return r
		}
		srv, other := servicetest.Connect(t)
		mustApply(t, other, base)
		client, err := gcpspec.NewClient(t.Context(), srv.Config(), gcpspec.WithTransport(&interloper{run: func() {
			_, err := gcpspec.Reconcile(t.Context(), other, labelled("theirs"))
			assert.NoError(t, err)
		}}))
		require.NoError(t, err)
		live := mustApply(t, client, labelled("ours"))
		assert.Equal(t, map[string]string{"ours": "yes", "theirs": "yes"}, *model.At[map[string]string](live, "labels"))
	}
}

func TestARetryKeepsALabelAddedMeanwhile(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, metastore("ms"))
	srv.FailNext(503, spectest.OnMethod(http.MethodPatch))
	meanwhile := sync.OnceFunc(func() { mustApply(t, client, with(t, metastore("ms"), `{"labels": {"theirs": "yes"}}`)) })
	live := mustApply(t, client, with(t, metastore("ms"), `{"labels": {"ours": "yes"}}`), gcpspec.WithProgress(func(gcpspec.Progress) { meanwhile() }))
	assert.Equal(t, map[string]string{"ours": "yes", "theirs": "yes"}, live.Labels)
}

func TestManyResourcesConvergeUnderFaults(t *testing.T) {
	running := goleak.IgnoreCurrent()
	t.Cleanup(func() { goleak.VerifyNone(t, running) })
	srv, client := connectWithParents(t)
	var all []gcpspec.Resource
	for i := range 20 {
		all = append(all, smallest(fmt.Sprintf("item-%d", i))...)
	}
	stop := srv.FaultRandomly(0.2, 1)
	var group sync.WaitGroup
	for _, r := range all {
		group.Go(func() {
			_, err := gcpspec.Apply(t.Context(), client, r)
			assert.NoError(t, err)
			if plan, _ := schema.Open(r); plan.Field("labels") != nil && !plan.Field("labels").Is(schema.Immutable) {
				*model.At[map[string]string](r, "labels") = map[string]string{"round": "two"}
				_, err = gcpspec.Apply(t.Context(), client, r)
				assert.NoError(t, err)
			}
		})
	}
	group.Wait()
	stop()

	faulted := 0
	for _, request := range srv.Requests() {
		if request.Status == 0 || request.Status == 429 || request.Status >= 500 {
			faulted++
		}
		assert.False(t, request.Method == http.MethodDelete, "nothing should have been replaced")
	}
	assert.InDelta(t, 0.2, float64(faulted)/float64(len(srv.Requests())), 0.05)
	for _, r := range all {
		requireSettled(t, client, r)
	}
	assert.Len(t, listAll[*container.Cluster](t, client, gcpspec.Scope{}), 21)
	assert.Len(t, listAll[*container.NodePool](t, client, gcpspec.Scope{Cluster: parent}), 21)
}
