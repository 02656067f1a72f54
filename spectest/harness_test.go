package spectest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

const (
	region    = "projects/p/locations/us-central1"
	clusters  = region + "/clusters"
	clusterC  = clusters + "/c"
	firstPool = clusterC + "/nodePools/default-pool"
	global    = "projects/p/global/"
	east      = "projects/p/regions/us-east1/"
	checks    = global + "healthChecks"

	tcpCheck = `{"name": "h", "type": "TCP", "tcpHealthCheck": {}}`
	edgeBody = `{
		"fleet": {"project": "projects/1"},
		"authorization": {"adminUsers": {"username": "ops@example.com"}},
		"networking": {"clusterIpv4CidrBlocks": ["10.0.0.0/16"], "clusterIpv6CidrBlocks": ["fd00::/56"]}
	}`
)

// api calls one service of a fake over plain HTTP.
type api struct {
	*Server
	t       *testing.T
	service config.Service
	prefix  string // in place of the service's own
}

func newAPI(t *testing.T, service config.Service, opts ...Option) api {
	return api{Server: NewServer(t, opts...), t: t, service: service}
}

// withCluster returns a GKE API that has the cluster "c".
func withCluster(t *testing.T, fields string) api {
	a := newAPI(t, config.Container)
	cluster := literal(fields)
	cluster["name"] = "c"
	if !has(cluster, "nodePools") {
		fillIn(cluster, object{"initialNodeCount": 1})
	}
	a.finish("POST", clusters, toJSON(t, object{"cluster": cluster}))
	return a
}

func (a api) try(method, path, body string) (status int, header http.Header, doc object, err error) {
	req, err := http.NewRequestWithContext(a.t.Context(), method, a.url+cmp.Or(a.prefix, prefixes[a.service])+path, strings.NewReader(body))
	if err != nil {
		return 0, nil, nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, nil, nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	raw, err := io.ReadAll(resp.Body)
	if err == nil && strings.HasPrefix(resp.Header.Get("Content-Type"), "application/json") {
		doc, err = parseObject(raw)
	}
	return resp.StatusCode, resp.Header, doc, err
}

// expect makes a call that must be answered with a status.
func (a api) expect(status int, method, path, body string) object {
	a.t.Helper()
	got, _, doc, err := a.try(method, path, body)
	require.NoError(a.t, err)
	require.Equal(a.t, status, got, "%s %s: %v", method, path, doc["error"])
	return doc
}

// refuses makes a call that must get a 400 whose message has the words.
func (a api) refuses(words, method, path, body string) {
	a.t.Helper()
	assert.Contains(a.t, text(a.expect(400, method, path, body), "error.message"), words)
}

func (a api) get(path string) object {
	a.t.Helper()
	return a.expect(200, "GET", path, "")
}

// finish makes a write and returns its operation once that is done.
func (a api) finish(method, path, body string) object {
	a.t.Helper()
	op := a.expect(200, method, path, body)
	for range 3 {
		require.False(a.t, finished(op), "finished early")
		op = a.poll(op)
	}
	require.True(a.t, finished(op))
	return op
}

func (a api) poll(op object) object {
	a.t.Helper()
	link := text(op, "name")
	if self := text(op, "selfLink"); self != "" {
		_, rest, _ := strings.Cut(self, "projects/")
		link = strings.Replace("projects/"+rest, "/zones/", "/locations/", 1)
	}
	return a.get(link)
}

func finished(op object) bool { return op["status"] == "DONE" || op["done"] == true }

// assertFields compares doc with a JSON object whose keys are paths. A null
// there means that the path must be absent.
func assertFields(t *testing.T, doc object, want string) {
	t.Helper()
	for path, value := range literal(want) {
		assert.JSONEq(t, toJSON(t, value), toJSON(t, get(doc, path)), path)
	}
}

func toJSON(t *testing.T, value any) string {
	raw, err := json.Marshal(value)
	require.NoError(t, err)
	return string(raw)
}
