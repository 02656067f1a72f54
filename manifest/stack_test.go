package manifest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/manifest"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

func fakeClient(t *testing.T) (*gcpspec.Client, *config.Config) {
	cfg := spectest.NewServer(t, spectest.WithReferenceChecks()).Config(config.WithProject("demo-project"), config.WithRegion("us-central1"))
	client, err := gcpspec.NewClient(t.Context(), cfg)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, client.Close()) })
	return client, cfg
}

func TestAFileIsAppliedAsAStack(t *testing.T) {
	text := programOf(
		"rule compute_global_forwarding_rule name: web, port_range: '80', target: '${proxy.id}', ip_address: '${ip.address}'",
		"proxy compute_target_http_proxy name: web, url_map: '${map.selfLink}'",
		"map compute_url_map name: web, default_service: '${assets.id}'",
		"assets compute_backend_bucket name: web, bucket_name: shop-assets",
		"service compute_backend_service name: web",
		"ip compute_global_address name: web",
	)
	for _, configured := range []bool{false, true} {
		client, cfg := fakeClient(t)
		if !configured {
			cfg = nil
		}
		file := readValid(t, text, manifest.WithConfig(cfg))
		result, err := file.Stack().Apply(t.Context(), client)
		require.NoError(t, err)
		live := func(entry int) gcpspec.Resource { return result.Of(file.Entries[entry].Resource).Live }
		assert.Equal(t, live(5).(*compute.GlobalAddress).Address, live(0).(*compute.GlobalForwardingRule).IPAddress)
		assert.Contains(t, live(2).(*compute.URLMap).DefaultService, "projects/demo-project/global/backendBuckets/web")

		result, err = file.Stack().Apply(t.Context(), client)
		require.NoError(t, err)
		for _, outcome := range result.Members {
			assert.Equal(t, gcpspec.ActionNone, outcome.Action, outcome.Resource)
		}
		require.NoError(t, file.Stack().Delete(t.Context(), client))
	}
}

func TestAFilesStackKeepsDependsOn(t *testing.T) {
	file := readValid(t, probe+"    options: {dependsOn: ['${vpc}']}\n  vpc: {type: google_compute_network, properties: {name: core}}")
	client, _ := fakeClient(t)
	var done []string
	_, err := file.Stack().Apply(t.Context(), client, stack.Parallel(1), stack.OnOutcome(func(o stack.Outcome) {
		if o.Status == stack.StatusDone {
			done = append(done, o.Resource)
		}
	}))
	require.NoError(t, err)
	require.Len(t, done, 2)
	assert.Contains(t, done[0], "core")

	file.Entries = file.Entries[:1]
	require.NoError(t, file.Stack().Validate(), "an entry that was taken out is not waited for")
}

func TestAStackWithUnknownsIsCheckedAndNotApplied(t *testing.T) {
	site := readValid(t, programOf(apps+"network: '${elsewhere.id}'"), manifest.CheckOnly()).Stack()
	require.NoError(t, site.Validate())
	client, _ := fakeClient(t)
	_, err := site.Apply(t.Context(), client)
	require.ErrorContains(t, err, "needs every value")
}
