package compute_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestHTTPProxyUpdates(t *testing.T) {
	global := &compute.TargetHTTPProxy{Name: "web", Project: "p", URLMap: "old"}
	regional := &compute.RegionTargetHTTPProxy{Name: "web", Project: "p", Region: "us-east1", URLMap: "old"}
	const root, newMap, keepAlive = " https://compute.googleapis.com/compute/v1/projects/p/", `{"url_map": "new"}`, `{"http_keep_alive_timeout_sec": 30}`
	for _, tc := range []struct {
		live, want gcpspec.Resource
		firstCall  string
	}{
		{global, servicetest.With(t, global, newMap), "POST" + root + "targetHttpProxies/web/setUrlMap"},
		{global, servicetest.With(t, global, keepAlive), "PATCH" + root + "global/targetHttpProxies/web"},
		{regional, servicetest.With(t, regional, newMap), "POST" + root + "regions/us-east1/targetHttpProxies/web/setUrlMap"},
		{regional, servicetest.With(t, regional, keepAlive), "DELETE" + root + "regions/us-east1/targetHttpProxies/web"},
	} {
		plan, err := gcpspec.Diff(tc.live, tc.want)
		require.NoError(t, err)
		assert.Equal(t, tc.firstCall, plan.Calls[0].Method+" "+plan.Calls[0].URL)
	}

	plan, err := gcpspec.Diff(regional, servicetest.With(t, regional, `{"http_keep_alive_timeout_sec": 610}`))
	require.NoError(t, err)
	assert.Equal(t, gcpspec.ActionNone, plan.Action, "spelling out the default must not replace the proxy")
}
