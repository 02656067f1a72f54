package dataproc_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestUpdateCalls(t *testing.T) {
	const (
		path     = "/projects/demo-project/locations/us-central1/services/lake?updateMask="
		kerberos = `{"hive_metastore_config": {"kerberos_config": {"principal": "hive@A", "krb5_config_gcs_uri": "gs://b/k", "keytab": {"cloud_secret": "projects/p/secrets/s/versions/1"}}}}`
		grpc     = `{"hive_metastore_config": {"endpoint_protocol": "GRPC"}}`
	)
	for name, tc := range map[string]struct {
		before, after, clear string
		url, body            string // both are empty for a replacement
	}{
		"to gRPC":        {`{}`, grpc, "", "/v1" + path + "hiveMetastoreConfig.endpointProtocol", `"endpointProtocol":"GRPC"`},
		"back to Thrift": {grpc, `{"hive_metastore_config": {"endpoint_protocol": "THRIFT"}}`, "", "", ""},
		"Kerberos off":   {kerberos, `{}`, "hive_metastore_config.kerberos_config", "/v1" + path + "hiveMetastoreConfig.kerberosConfig", `"name"`},
		"custom routes": {
			`{}`, `{"network_config": {"custom_routes_enabled": true}}`, "",
			"/v1beta" + path + "networkConfig.customRoutesEnabled", `"customRoutesEnabled":true`,
		},
		"a first consumer": {`{}`, `{"network_config": {"consumers": [{"subnetwork": "data"}]}}`, "", "", ""},
		"no consumer":      {`{"network_config": {"consumers": [{"subnetwork": "data"}]}}`, `{}`, "network_config", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			_, client := servicetest.Connect(t)
			base := &dataproc.MetastoreService{ServiceID: "lake", Project: "demo-project", Location: "us-central1"}
			servicetest.Create(t, client, servicetest.With(t, base, tc.before))
			var opts []gcpspec.Option
			if tc.clear != "" {
				opts = append(opts, gcpspec.Clear(tc.clear))
			}
			plan, err := gcpspec.PlanFor(t.Context(), client, servicetest.With(t, base, tc.after), opts...)
			require.NoError(t, err)
			if tc.url == "" {
				assert.Equal(t, gcpspec.ActionReplace, plan.Action)
				return
			}
			require.Len(t, plan.Calls, 1)
			assert.Regexp(t, regexp.QuoteMeta(tc.url)+"$", plan.Calls[0].URL)
			assert.Contains(t, string(plan.Calls[0].Body), tc.body)
			assert.NotContains(t, string(plan.Calls[0].Body), "kerberosConfig")
		})
	}
}
