package spectest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

func TestComputeRefusesUnknownUpdateKeys(t *testing.T) {
	const firewall = global + "firewalls/f"
	a := newAPI(t, config.Compute)
	a.finish("POST", checks, tcpCheck)
	a.finish("POST", global+"firewalls", `{"name": "f", "allowed": [{"IPProtocol": "tcp"}]}`)
	a.finish("POST", global+"targetHttpProxies", `{"name": "w", "urlMap": "global/urlMaps/m"}`)

	a.refuses(`"timeoutSecs"`, "PATCH", checks+"/h", `{"timeoutSecs": 1}`)
	a.refuses(`"descripton"`, "PATCH", checks+"/h", `{"descripton": null}`)
	a.refuses(`"tcpHealthCheck.prot"`, "PUT", checks+"/h", `{"type": "TCP", "tcpHealthCheck": {"prot": 80}}`)
	a.refuses(`"allowed.portz"`, "PATCH", firewall, `{"allowed": [{"IPProtocol": "udp"}, {"IPProtocol": "tcp", "portz": ["80"]}]}`)
	a.refuses(`"url_map"`, "POST", "projects/p/targetHttpProxies/w/setUrlMap", `{"urlMap": "global/urlMaps/n", "url_map": "x"}`)

	// Another message's fields are ignored.
	a.finish("PATCH", checks+"/h", `{"fingerprint": "x", "tcpHealthCheck": {"requestPath": "/", "port": 81}}`)
	assertFields(t, a.get(checks+"/h"), `{"fingerprint": null, "tcpHealthCheck": {"port": 81, "proxyHeader": "NONE"}}`)

	require.NoError(t, a.Patch(config.Compute, firewall, `{"allowed": [{"IPProtocol": "tcp", "nextYear": 1}]}`))
	a.finish("PUT", firewall, `{"allowed": [{"IPProtocol": "udp", "nextYear": 2}]}`)
	assertFields(t, a.get(firewall), `{"allowed": [{"IPProtocol": "udp", "nextYear": 2}]}`)
}

func TestMaskedUpdatesRefuseUnknownKeys(t *testing.T) {
	const service = region + "/services/m"
	a := newAPI(t, config.DataprocMetastore)
	a.finish("POST", region+"/services?serviceId=m", `{"nextYear": 1}`)
	for _, mask := range []string{"lables", "port,hive_metastore_config.kerberos", "scheduledBackup.cron", "scalingConfig.autoscalingConfig.on"} {
		a.refuses("updateMask: unknown field", "PATCH", service+"?updateMask="+mask, `{}`)
	}
	a.refuses(`"telemetryConfig.format"`, "PATCH", service+"?updateMask=telemetryConfig", `{"telemetryConfig": {"format": "JSON"}}`)

	a.finish("PATCH", service+"?updateMask=next_year,labels.any_key,scheduled_backup.time_zone",
		`{"nextYear": 2, "labels": {"any_key": "1"}, "scheduledBackup": {"timeZone": "UTC"}}`)
	assertFields(t, a.get(service), `{"nextYear": 2, "labels.any_key": "1", "scheduledBackup.timeZone": "UTC"}`)
}
