package spectest

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/config"
)

func TestHandle(t *testing.T) {
	const policy = global + "securityPolicies/armor"
	a := newAPI(t, config.Compute)
	a.finish("POST", checks, tcpCheck)
	a.expect(404, "PATCH", policy, `{}`)
	a.ResetRequests()

	a.Handle(config.Compute, "PATCH", "projects/{project}/global/securityPolicies/{name}", func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		assert.NoError(t, a.Patch(config.Compute, checks+"/h", string(body)))
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprintf(w, `{"name": %q}`, r.PathValue("name"))
	})
	a.FailNext(503)
	a.expect(503, "PATCH", policy, `{"description": "lost"}`)
	assertFields(t, a.expect(202, "PATCH", policy, `{"description": "seen"}`), `{"name": "armor"}`)
	a.expect(404, "GET", policy, "")
	assertFields(t, a.get(checks+"/h"), `{"description": "seen"}`)
	assert.Equal(t, []int{503, 202, 404, 200}, statuses(a.Requests()))
}

func TestHandleWinsOverTheFake(t *testing.T) {
	a := newAPI(t, config.Compute)
	a.Handle(config.Compute, "GET", checks+"/{name}", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })
	a.expect(418, "GET", checks+"/h", "")
	a.get(checks)
}

func TestHandleRefusesBadRoutes(t *testing.T) {
	srv := NewServer(t)
	assert.Panics(t, func() { srv.Handle("storage", "GET", "b", http.NotFound) })
	assert.Panics(t, func() { srv.Handle(config.Compute, "GET", "b", nil) })
	assert.Panics(t, func() { srv.Handle(config.Compute, "GET", "{b", http.NotFound) })
}
