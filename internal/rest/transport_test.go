package rest_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"github.com/googleapis/gax-go/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/api/googleapi"

	"github.com/gcpspec/gcpspec/internal/rest"
)

// do makes requests as a generated client would, to a server on loopback.
func do(t *testing.T, request rest.Request, requests int, handler http.HandlerFunc) ([]byte, error) {
	t.Helper()
	srv := httptest.NewServer(handler)
	defer srv.Close()
	client := &http.Client{Transport: rest.New(srv.Client().Transport)}
	once := func(ctx context.Context) error {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, srv.URL+"/v1/projects/p?%24alt=json&requestId=r", strings.NewReader("the client's own"))
		if err != nil {
			return err
		}
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		return googleapi.CheckResponse(resp)
	}
	return rest.Do(t.Context(), request, func(ctx context.Context) (err error) {
		for range requests {
			err = once(ctx)
		}
		return err
	})
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "7")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestTheTransportSuppliesTheBodyAndKeepsTheFirstReply(t *testing.T) {
	var got []string
	reply, err := do(t, rest.Request{Body: []byte(`{"a":null}`), QuotaProject: "q", Version: "/v1beta1/"}, 2, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got = append(got, r.URL.String(), r.Header.Get("X-Goog-User-Project"), string(body))
		answer(200, "reply")(w, r)
	})
	require.NoError(t, err)
	assert.Equal(t, "reply", string(reply))
	assert.Equal(t, []string{"/v1beta1/projects/p?requestId=r", "q", `{"a":null}`}, got)
}

func TestTheCauseOfAReply(t *testing.T) {
	for _, tc := range []struct {
		status int
		fields string
		cause  rest.Cause
	}{
		{400, `"message": "bad"`, rest.Refused},
		{404, `"message": "gone"`, rest.NotFound},
		{400, `"errors": [{"reason": "notFound"}]`, rest.Refused},
		{409, `"status": "ALREADY_EXISTS"`, rest.Exists},
		{409, `"status": "ABORTED"`, rest.Stale},
		{412, `"errors": [{"reason": "conditionNotMet"}]`, rest.Stale},
		{412, `"message": "It is already being used by a route", "errors": [{"reason": "conditionNotMet"}]`, rest.InUse},
		{400, `"errors": [{"reason": "resourceInUseByAnotherResource"}]`, rest.InUse},
		{400, `"errors": [{"reason": "resourceNotReady"}]`, rest.Busy},
		{403, `"errors": [{"reason": "rateLimitExceeded"}]`, rest.Throttled},
		{403, `"message": "denied"`, rest.Refused},
		{503, `"message": "later"`, rest.Uncertain},
		{501, `"message": "never"`, rest.Refused},
	} {
		_, err := do(t, rest.Request{}, 1, answer(tc.status, fmt.Sprintf(`{"error": {"code": %d, %s}}`, tc.status, tc.fields)))
		var failure *rest.Error
		require.ErrorAs(t, err, &failure)
		assert.Equal(t, tc.cause, failure.Cause, "%+v", tc)
		assert.Equal(t, 7*time.Second, failure.RetryAfter)
	}
	_, err := do(t, rest.Request{}, 1, answer(404, "<html>a gateway's page</html>"))
	require.Error(t, err)
	assert.Equal(t, rest.Refused, rest.CauseOf(err))
}

func TestTheCauseWithNoReply(t *testing.T) {
	_, err := do(t, rest.Request{}, 1, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	assert.Equal(t, rest.Uncertain, rest.CauseOf(err))

	for status, cause := range map[int]rest.Cause{401: rest.Refused, 429: rest.Throttled, 502: rest.Unsent} {
		_, err := rest.Do(t.Context(), rest.Request{}, func(context.Context) error { return &auth.Error{Response: &http.Response{StatusCode: status}} })
		assert.Equal(t, cause, rest.CauseOf(err), status)
	}
}

func TestDoLeavesACallThatIgnoresItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := rest.Do(ctx, rest.Request{}, func(context.Context) error { cancel(); <-t.Context().Done(); return nil })
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, rest.Uncertain, rest.CauseOf(err))
}

func TestNoErrorHoldsASecret(t *testing.T) {
	request := rest.Request{Secrets: []string{"line+one\r\nline/two==\r\n", "40"}}
	for _, body := range []string{
		`{"error": {"code": 409, "message": "bad key line+one\r\nline/two\u003d\u003d", "errors": [{"message": "bad key line+one"}]}}`,
		`<html>bad key line+one line/two==</html>`,
	} {
		_, err := do(t, request, 1, answer(409, body))
		var google *googleapi.Error
		require.ErrorAs(t, err, &google)
		assert.Equal(t, 409, google.Code)
		shown := fmt.Sprint(err, google.Message, google.Body, google.Errors)
		assert.Contains(t, shown, "bad key (secret)")
		assert.NotContains(t, shown, "line")
	}
}

func TestConnPicksTheMethodByTheRequest(t *testing.T) {
	var got string
	conn := rest.Connect(rest.Unary(func(_ context.Context, q *longrunningpb.GetOperationRequest, opts ...gax.CallOption) (int, error) {
		settings := gax.CallSettings{Retry: func() gax.Retryer { return gax.OnHTTPCodes(gax.Backoff{}, 503) }}
		for _, opt := range opts {
			opt.Resolve(&settings)
		}
		assert.Nil(t, settings.Retry(), "the generated client would retry too")
		got = q.GetName()
		return 0, nil
	}))
	require.NoError(t, conn.Send(t.Context(), &longrunningpb.GetOperationRequest{Name: "o"}))
	assert.Equal(t, "o", got)
	require.ErrorContains(t, conn.Send(t.Context(), &longrunningpb.DeleteOperationRequest{}), "no method takes")
}
