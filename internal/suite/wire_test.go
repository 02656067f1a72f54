package suite

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/wire"
	"github.com/gcpspec/gcpspec/manifest"
)

// flatten appends "path=value" for each value that is not zero, without list positions.
func flatten(settings []string, path string, value any) []string {
	switch value := value.(type) {
	case wire.Object:
		for key, item := range value {
			settings = flatten(settings, strings.TrimPrefix(path+"."+key, "."), item)
		}
	case []any:
		for _, item := range value {
			settings = flatten(settings, path, item)
		}
	default:
		text := fmt.Sprint(value)
		if value != nil && !slices.Contains([]string{"", "0", "false"}, text) && !strings.HasSuffix(text, "UNSPECIFIED") {
			settings = append(settings, path+"="+text)
		}
	}
	return settings
}

func routeOf(t *testing.T, method, address string) string {
	u, err := url.Parse(address)
	require.NoError(t, err)
	_, route, _ := strings.Cut(u.Path, "projects/")
	return method + " " + route
}

// The file lists every value that only one of us sends for some config, so a new one is noticed.
func TestCreateCallsAgainstTerraform(t *testing.T) {
	files, err := filepath.Glob("../../testdata/wire/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	var differences []string
	for _, file := range files {
		type call struct {
			Method, Path string
			Body         wire.Object
		}
		var c struct {
			Type       string
			Properties json.RawMessage
			Request    call
			Later      []call
		}
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &c))
		entry, err := manifest.Decode(c.Type, c.Properties)
		require.NoError(t, err, file)
		plan, err := gcpspec.Diff(nil, entry.Resource)
		require.NoError(t, err, file)

		var ours, theirs, routes []string
		for _, call := range plan.Calls {
			var body any
			if call.Body != nil {
				require.NoError(t, json.Unmarshal(call.Body, &body))
			}
			ours, routes = flatten(ours, "", body), append(routes, routeOf(t, call.Method, call.URL))
		}
		assert.Equal(t, routeOf(t, c.Request.Method, c.Request.Path), routes[0], file)
		for _, call := range append(c.Later, c.Request) {
			theirs = flatten(theirs, "", call.Body)
			assert.Contains(t, routes, routeOf(t, call.Method, call.Path), file)
		}
		note := func(who string, settings, others []string) {
			for _, setting := range settings {
				if !slices.Contains(others, setting) {
					differences = append(differences, who+" "+strings.TrimPrefix(c.Type, "google_")+" "+setting)
				}
			}
		}
		note("only gcpspec:", ours, theirs)
		note("only Terraform:", theirs, ours)
	}
	slices.Sort(differences)
	requireGolden(t, "testdata/terraform-differences.txt", strings.Join(slices.Compact(differences), "\n")+"\n")
}
