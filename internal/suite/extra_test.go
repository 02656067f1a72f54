package suite

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

func TestExtraIsSentWithEveryKindsCreate(t *testing.T) {
	srv := spectest.NewServer(t)
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		var sent []byte
		client := behind(t, srv, firstOnly(http.MethodPost, func(request *http.Request) *http.Response {
			sent, _ = io.ReadAll(request.Body)
			return answer(http.StatusForbidden, `{"error": {"code": 403, "message": "stopped"}}`)
		}))
		want := with(t, r, `{"extra": {"newConfig": {"mode": "FAST"}}}`)
		assert.Contains(t, linesOf(mustPlan(t, client, want).Changes), `+ extra.newConfig.mode: "FAST"`)
		require.ErrorContains(t, errOf(gcpspec.Apply(t.Context(), client, want)), "stopped")
		assert.Contains(t, string(sent), `"newConfig":{"mode":"FAST"}`)
		assert.ErrorIs(t, errOf(callMethod(want, "CreateRequest")), gcpspec.ErrPartialRequest)
	})
}

func TestExtraIsComparedAndUpdated(t *testing.T) {
	srv, client := servicetest.Connect(t)
	const name = "projects/demo-project/locations/us-central1/clusters/c"
	mustApply(t, client, gkeCluster("c"))
	require.NoError(t, srv.Patch(config.Container, name, `{"newConfig": {"mode": "FAST", "size": 2}}`))
	requireSettled(t, client, with(t, gkeCluster("c"), `{"extra": {"newConfig": {"mode": "FAST"}}}`))

	plan := mustPlan(t, client, with(t, gkeCluster("c"), `{"extra": {"newConfig": {"mode": "SLOW"}}}`))
	assert.Equal(t, []string{`~ extra.newConfig.mode: "FAST" -> "SLOW"`}, linesOf(plan.Changes))
	assert.Equal(t, []string{`PUT c {"update":{"desiredNewConfig":{"mode":"SLOW","size":2}}}`}, callsOf(plan))

	last := with(t, gkeCluster("c"), `{"extra": {"newConfig": {"mode": "FAST"}}}`)
	assert.Equal(t, []string{`PUT c {"update":{"desiredNewConfig":{"size":2}}}`}, callsOf(mustPlan(t, client, gkeCluster("c"), gcpspec.Previous(last))))
}

func TestExtraKeepsWorkingForASettingThatIsModelled(t *testing.T) {
	_, client := servicetest.Connect(t)
	mustApply(t, client, proxy("p"))
	byExtra := with(t, proxy("p"), `{"extra": {"quicOverride": "ENABLE"}}`)
	assert.Equal(t, callsOf(mustPlan(t, client, with(t, proxy("p"), `{"quic_override": "ENABLE"}`))), callsOf(mustPlan(t, client, byExtra)))
	mustApply(t, client, byExtra)
	requireSettled(t, client, byExtra)

	assert.ErrorIs(t, errOf(gcpspec.Apply(t.Context(), client, with(t, proxy("p"), `{"extra": {"description": "new"}}`))), gcpspec.ErrReplaceRequired)
	assert.ErrorContains(t, with(t, byExtra, `{"quic_override": "DISABLE"}`).Validate(), "quic_override")
}

func TestANewResourceHasNoUnmodelledSettings(t *testing.T) {
	_, client := connectWithParents(t)
	forEachKind(t, func(t *testing.T, r gcpspec.Resource) {
		mustApply(t, client, r)
		paths, err := gcpspec.Unmodelled(t.Context(), client, r)
		require.NoError(t, err)
		if _, regional := r.(*compute.RegionTargetHTTPSProxy); regional {
			// Google reports it for a regional proxy, but takes it only for a global one.
			assert.Equal(t, []string{"tlsEarlyData"}, paths)
			return
		}
		assert.Empty(t, paths)
	})
}

func TestAPeeringIsUnmodelledAndShownAsALoss(t *testing.T) {
	srv, client := servicetest.Connect(t)
	network := &compute.Network{Name: "vpc"}
	mustApply(t, client, network)
	require.NoError(t, srv.Patch(config.Compute, "projects/demo-project/global/networks/vpc", `{"peerings": [{"name": "db", "network": "projects/other/global/networks/db"}]}`))
	paths, err := gcpspec.Unmodelled(t.Context(), client, network)
	require.NoError(t, err)
	assert.Equal(t, []string{"peerings"}, paths)
	assert.Contains(t, mustPlan(t, client, with(t, network, `{"description": "new"}`)).String(), "- extra.peerings")
}

func TestUnmodelledSettingsAreListedAndShownAsLosses(t *testing.T) {
	srv, client := servicetest.Connect(t)
	mustApply(t, client, gkeCluster("subject"))
	require.NoError(t, srv.Patch(config.Container, "projects/demo-project/locations/us-central1/clusters/subject", `{"addonsConfig": {"newAddon": {"enabled": true}}}`))
	paths, err := gcpspec.Unmodelled(t.Context(), client, gkeCluster("subject"))
	require.NoError(t, err)
	assert.Contains(t, paths, "addonsConfig.newAddon")
	assert.Contains(t, linesOf(mustPlan(t, client, with(t, gkeCluster("subject"), `{"description": "new"}`)).Changes), `- extra.addonsConfig.newAddon: {"enabled":true}`)
}
