package spectest

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/gcpspec/gcpspec/config"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var services = []struct {
	service            config.Service
	create, body, name string
	// Whether errors have a status and legacy reasons, and the code for "busy".
	status, legacy bool
	busy           int
}{
	{config.Container, clusters, `{"cluster": {"name": "c"}}`, clusterC, true, true, 400},
	{config.Compute, checks, tcpCheck, checks + "/h", false, true, 400},
	{config.EdgeContainer, clusters + "?clusterId=c", edgeBody, clusterC, true, false, 409},
	{config.DataprocMetastore, region + "/services?serviceId=m", `{}`, region + "/services/m", true, false, 409},
}

func TestLifecycle(t *testing.T) {
	for _, tc := range services {
		t.Run(string(tc.service), func(t *testing.T) {
			a := newAPI(t, tc.service)
			missing := a.expect(404, "GET", tc.name, "")
			assert.Equal(t, tc.status, has(missing, "error.status"))
			assert.Equal(t, tc.legacy, has(missing, "error.errors"))

			release := a.HoldOperations()
			op := a.expect(200, "POST", tc.create, tc.body)
			a.expect(409, "POST", tc.create, tc.body)
			for range 5 {
				a.expect(tc.busy, "DELETE", tc.name, "")
			}
			assert.False(t, finished(a.poll(op)))
			release()
			assert.True(t, finished(a.poll(op)))

			a.FailNextOperation("out of luck")
			assert.Contains(t, toJSON(t, a.finish("DELETE", tc.name, "")["error"]), "out of luck")

			a.expect(200, "DELETE", tc.name, "")
			a.get(tc.name)
			a.get(tc.name)
			a.expect(404, "GET", tc.name, "")
		})
	}
}

func TestFailedCreate(t *testing.T) {
	for _, tc := range services {
		a := newAPI(t, tc.service)
		a.FailNextOperation("stock-out")
		a.finish("POST", tc.create, tc.body)
		if tc.service == config.Container {
			assertFields(t, a.get(tc.name), `{"status": "ERROR", "statusMessage": "stock-out"}`)
		} else {
			a.expect(404, "GET", tc.name, "")
		}
	}
}

func TestDroppedReplyAndRequestID(t *testing.T) {
	const create = checks + "?requestId=7b0e8c1e-5d0a-4c5e-9f59-0c1d2e3f4a5b"
	a := newAPI(t, config.Compute)
	a.DropNextReply()
	_, _, _, err := a.try("POST", create, tcpCheck)
	require.Error(t, err)
	assert.Equal(t, a.expect(200, "POST", create, tcpCheck)["name"], a.expect(200, "POST", create, tcpCheck)["name"])
	a.expect(409, "POST", checks, tcpCheck)
	a.expect(400, "POST", checks+"?requestId=1", tcpCheck)

	a.DropNextReply() // on a reused connection, where net/http might hide it
	_, _, _, err = a.try("GET", checks, "")
	require.Error(t, err)
}

func TestFailNextAndLog(t *testing.T) {
	a := newAPI(t, config.Compute)
	a.FailNext(429, OnMethod("POST"), OnPath("healthChecks"), Times(2), RetryAfter(1500*time.Millisecond))
	a.get(checks)
	for range 2 {
		_, header, _, err := a.try("POST", checks, tcpCheck)
		require.NoError(t, err)
		assert.Equal(t, "2", header.Get("Retry-After"))
	}
	a.expect(200, "POST", checks, tcpCheck)

	log := a.Requests()
	assert.Equal(t, []int{200, 429, 429, 200}, statuses(log))
	assert.Equal(t, "/compute/v1/"+checks, log[1].URL.Path)
	assert.JSONEq(t, tcpCheck, string(log[1].Body))
	a.ResetRequests()
	assert.Empty(t, a.Requests())
}

func statuses(log []Request) (out []int) {
	for _, r := range log {
		out = append(out, r.Status)
	}
	return out
}

func TestRandomFaultsRepeat(t *testing.T) {
	run := func() []int {
		a := newAPI(t, config.Compute)
		stop := a.FaultRandomly(0.5, 7)
		for range 100 {
			_, _, _, _ = a.try("GET", checks, "") // the log has the outcome
		}
		stop()
		a.get(checks)
		return statuses(a.Requests())
	}
	first := run()
	assert.Equal(t, first, run())
	assert.Subset(t, first, []int{0, 200, 429, 500, 503})
}

func TestConcurrentClientsUnderFaults(t *testing.T) {
	a := newAPI(t, config.Container)
	stop := a.FaultRandomly(0.3, 1)
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			for range 200 {
				_, _, _, _ = a.try("POST", clusters, fmt.Sprintf(`{"cluster": {"name": "c%d"}}`, i))
				a.Requests()
				if _, _, doc, _ := a.try("GET", fmt.Sprint(clusterC, i), ""); doc["status"] == "RUNNING" {
					return
				}
			}
			t.Errorf("cluster %d never ran", i)
		})
	}
	group.Wait()
	stop()
	assert.Len(t, a.get("projects/p/locations/-/clusters")["clusters"], 20)
	a.SetUnreachable("us-central1")
	assert.Equal(t, literal(`{"missingZones": ["us-central1"]}`), a.get("projects/p/locations/-/clusters"))
}

func TestPatchAndResource(t *testing.T) {
	a := withCluster(t, `{}`)
	fingerprint := a.get(clusterC)["labelFingerprint"]
	op := a.expect(200, "POST", clusterC+":setLegacyAbac", `{"enabled": true}`)
	require.NoError(t, a.Patch(config.Container, clusterC, `{"resourceLabels": {"x": "1"}, "releaseChannel": {"channel": 99}}`))
	require.NoError(t, a.Patch(config.Container, firstPool, `{"config": {"nextYear": true, "diskSizeGb": 20}}`))
	for !finished(op) {
		op = a.poll(op)
	}

	raw, err := a.Resource(config.Container, clusterC)
	require.NoError(t, err)
	stored := literal(string(raw))
	assertFields(t, stored, `{"legacyAbac.enabled": true, "resourceLabels.x": "1", "releaseChannel.channel": 99,
		"nodeConfig.nextYear": true, "nodeConfig.bootDisk.sizeGb": "20"}`)
	assert.NotEqual(t, fingerprint, stored["labelFingerprint"])

	require.ErrorContains(t, a.Patch(config.Container, clusterC, `{"locations": 3}`), "want a list")
	require.ErrorContains(t, a.Patch(config.Container, clusterC, `[]`), "invalid JSON")
	_, err = a.Resource(config.EdgeContainer, clusterC)
	require.ErrorContains(t, err, "not found")
}

func TestBadInput(t *testing.T) {
	for _, tc := range services {
		a := newAPI(t, tc.service)
		for _, body := range []string{
			`{`, `[]`, `null`, `{} {}`, `{"x": "` + strings.Repeat("x", maxBodyBytes) + `"}`,
			`{"cluster": {"name": "c", "nodePools": [null]}, "labels": {"a": null}, "name": "h", "tcpHealthCheck": 1}`,
			`{"cluster": {"name": "a/b"}, "port": "many", "name": "a/b"}`,
		} {
			a.expect(400, "POST", tc.create, body)
		}
		a.expect(400, "GET", tc.name+"%2Fx", "")
		a.expect(404, "GET", "projects/p/teapots", "")
	}
}

func TestConfig(t *testing.T) {
	srv := NewServer(t)
	cfg := srv.Config(config.WithProject("other-project"))
	assert.Equal(t, "other-project", cfg.Project())
	assert.Equal(t, "us-central1", cfg.Region())
	assert.Equal(t, time.Millisecond, cfg.PollInterval())
	for _, tc := range services {
		assert.Equal(t, srv.Endpoint(tc.service), cfg.Endpoint(tc.service))
	}
}

func TestStart(t *testing.T) {
	_, err := Start(WithPageSize(0))
	require.Error(t, err)
	_, err = Start(WithAddr("127.0.0.1:99999"))
	require.Error(t, err)

	srv, err := Start(nil, WithoutRequestLog(), WithPolls(1))
	require.NoError(t, err)
	a := api{Server: srv, t: t, service: config.Compute}
	assert.True(t, finished(a.poll(a.expect(200, "POST", checks, tcpCheck))))
	assert.Empty(t, srv.Requests())
	require.NoError(t, srv.Close())
	require.NoError(t, srv.Close())
}
