package suite

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/manifest"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

// TestEveryDeploymentConverges applies a saved plan, replaces what it can, and deletes everything. A
// fifth of the calls are faulted, and each verb is stopped at a random call and then run again.
func TestEveryDeploymentConverges(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/deployments/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		for seed := range uint64(4) {
			t.Run(fmt.Sprint(filepath.Base(path), "/", seed), func(t *testing.T) {
				t.Parallel()
				deployUnderFaults(t, readDeployment(t, path), seed)
			})
		}
	}
}

func readDeployment(t *testing.T, path string) *stack.Stack {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	withKeys := strings.NewReplacer(`"<test certificate>"`, jsonOf(t, keyPair.Certificate), `"<test key>"`, jsonOf(t, keyPair.Key))
	file, err := manifest.Read(strings.NewReader(withKeys.Replace(string(text))))
	require.NoError(t, err)
	return file.Stack()
}

func deployUnderFaults(t *testing.T, site *stack.Stack, seed uint64) {
	srv, direct := servicetest.Connect(t, spectest.WithReferenceChecks(), spectest.WithPolls(1))
	random := rand.New(rand.NewPCG(seed, 2))
	members := len(site.Members())
	plan := func() *stack.Plan {
		plan, err := site.PlanFor(t.Context(), direct)
		require.NoError(t, err)
		return plan
	}
	stopAndResume := func(verb func(context.Context, *gcpspec.Client) error) {
		defer srv.FaultRandomly(0.2, random.Uint64())()
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		var left atomic.Int64
		left.Store(int64(members + random.IntN(4*members)))
		stopping := behind(t, srv, func(*http.Request) *http.Response {
			if left.Add(-1) == 0 {
				stop()
			}
			return nil
		})
		if err := verb(ctx, stopping); err != nil {
			require.ErrorIs(t, err, context.Canceled)
		}
		require.NoError(t, verb(t.Context(), direct))
	}
	applySaved := func() {
		expect := stack.Expect(plan())
		stopAndResume(func(ctx context.Context, client *gcpspec.Client) error { return errOf(site.Apply(ctx, client, expect)) })
		after := plan()
		require.False(t, after.HasChanges(), "%s", after)
	}

	require.NoError(t, site.Validate())
	applySaved()

	// A new description replaces most kinds, and the replacement spreads.
	for _, member := range site.Members() {
		if defOf(member).Schema.Field("description") != nil && random.IntN(3) == 0 {
			*model.At[string](member, "description") = "second"
		}
	}
	applySaved()

	stopAndResume(func(ctx context.Context, client *gcpspec.Client) error { return site.Delete(ctx, client) })
	for _, member := range plan().Members {
		assert.Equal(t, gcpspec.ActionCreate, member.Plan.Action, member.Plan.Resource)
	}
}
