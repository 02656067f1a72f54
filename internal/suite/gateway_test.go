package suite

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/spectest"
)

// gateway stands between a client and the fake. It answers a request itself, or returns nil to pass it on.
type gateway func(*http.Request) *http.Response

func (g gateway) RoundTrip(request *http.Request) (*http.Response, error) {
	if response := g(request); response != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return response, nil
	}
	return http.DefaultTransport.RoundTrip(request)
}

func behind(t testing.TB, srv *spectest.Server, g gateway) *gcpspec.Client {
	t.Helper()
	t.Cleanup(http.DefaultTransport.(*http.Transport).CloseIdleConnections)
	return servicetest.NewClient(t, srv.Config(), gcpspec.WithTransport(g))
}

func answer(status int, body string) *http.Response {
	recorder := httptest.NewRecorder()
	recorder.WriteHeader(status)
	_, _ = recorder.WriteString(body)
	return recorder.Result()
}

const throttled = `{"error": {"code": 429, "message": "slow down", "status": "RESOURCE_EXHAUSTED"}}`

// firstOnly returns a gateway that hands g the first request with a method, other than a poll.
func firstOnly(method string, g gateway) gateway {
	used := false
	return func(request *http.Request) *http.Response {
		if used || request.Method != method || strings.Contains(request.URL.Path, "/operations/") {
			return nil
		}
		used = true
		return g(request)
	}
}

func deletesSent(srv *spectest.Server) []spectest.Request {
	return slices.DeleteFunc(writes(srv), func(r spectest.Request) bool { return r.Method != http.MethodDelete })
}
