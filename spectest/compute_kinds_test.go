package spectest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/config"
)

// newKeyPair returns a self-signed certificate and its key, in PEM form.
func newKeyPair(t *testing.T) (certificate, privateKey string) {
	signer, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{DNSNames: []string{"example.com"}, NotAfter: time.Date(2099, 1, 2, 0, 0, 0, 0, time.UTC)}
	certificateDER, err := x509.CreateCertificate(rand.Reader, template, template, signer.Public(), signer)
	require.NoError(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(signer)
	require.NoError(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificateDER})),
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))
}

// sealed returns body with the resource's present fingerprint.
func (a api) sealed(name, body string) string {
	doc := literal(body)
	doc["fingerprint"] = a.get(name)["fingerprint"]
	return toJSON(a.t, doc)
}

func TestComputeDefaults(t *testing.T) {
	for _, tc := range []struct{ collection, body, want string }{
		{global + "networks", `{"autoCreateSubnetworks": false, "params": {"resourceManagerTags": {"k": "v"}}}`,
			`{"routingConfig": {"routingMode": "REGIONAL", "bgpBestPathSelectionMode": "LEGACY"}, "mtu": null, "params": null,
			"networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL", "kind": "compute#network"}`},
		{east + "subnetworks", subnetwork,
			`{"purpose": "PRIVATE", "stackType": "IPV4_ONLY", "gatewayAddress": "10.8.0.1", "privateIpv6GoogleAccess": "DISABLE_GOOGLE_ACCESS",
			"network": "` + computeURL + global + `networks/vpc", "region": "` + computeURL + `projects/p/regions/us-east1"}`},
		{east + "subnetworks", `{"network": "global/networks/vpc", "ipCidrRange": "10.8.0.0/23", "purpose": "REGIONAL_MANAGED_PROXY"}`,
			`{"state": "READY", "stackType": null}`},
		{global + "firewalls", `{"allowed": [{"IPProtocol": "TCP"}], "priority": 0}`,
			`{"direction": "INGRESS", "priority": 0, "sourceRanges": ["0.0.0.0/0"], "allowed": [{"IPProtocol": "tcp"}]}`},
		{global + "addresses", `{"labels": {"a": "1"}}`,
			`{"addressType": "EXTERNAL", "networkTier": "PREMIUM", "status": "RESERVED", "ipVersion": null,
			"labels": null, "labelFingerprint": "42WmSpB8rSM="}`},
		{global + "forwardingRules", `{"target": "global/targetHttpProxies/w", "portRange": "80"}`,
			`{"portRange": "80-80", "IPProtocol": "TCP", "networkTier": "PREMIUM", "loadBalancingScheme": "EXTERNAL"}`},
		{global + "forwardingRules", `{"target": "all-apis", "IPAddress": "10.1.1.1"}`, `{"target": "all-apis", "loadBalancingScheme": null}`},
		{global + "urlMaps", `{"defaultRouteAction": {"timeout": {"seconds": 5}}, "tests": [{"host": "h"}]}`,
			`{"defaultRouteAction.timeout": {"seconds": "5", "nanos": 0}, "tests": [{"host": "h", "description": ""}]}`},
		{global + "backendServices", `{}`,
			`{"port": 80, "portName": "http", "protocol": "HTTP", "timeoutSec": 30, "sessionAffinity": "NONE", "affinityCookieTtlSec": 0,
			"enableCDN": false, "connectionDraining.drainingTimeoutSec": 0}`},
		{east + "backendServices", `{"loadBalancingScheme": "INTERNAL"}`, `{"port": null, "portName": null, "protocol": "TCP"}`},
		{global + "backendServices", `{"iap": {"enabled": false}}`,
			`{"iap.oauth2ClientSecretSha256": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}`},
		{global + "backendBuckets", `{"bucketName": "b"}`, `{"enableCdn": false}`},
		{east + "networkEndpointGroups", `{"networkEndpointType": "SERVERLESS", "appEngine": {}}`, `{"size": 0, "appEngine": {}}`},
		{global + "sslCertificates", `{"type": "MANAGED", "managed": {"domains": ["example.com"]}}`, `{"managed.status": "PROVISIONING"}`},
		{east + "sslPolicies", `{}`, `{"profile": "COMPATIBLE", "minTlsVersion": "TLS_1_0"}`},
	} {
		t.Run(tc.collection, func(t *testing.T) {
			a, body := newAPI(t, config.Compute), literal(tc.body)
			body["name"] = "x"
			a.finish("POST", tc.collection, toJSON(t, body))
			assertFields(t, a.get(tc.collection+"/x"), tc.want)
			assert.Len(t, a.get(tc.collection)["items"], 1)
		})
	}
}

func TestAWriteNeedsAFreshFingerprint(t *testing.T) {
	for _, tc := range []struct{ method, collection, body, change string }{
		{"PATCH", east + "subnetworks", subnetwork, `{"logConfig": {"enable": true}}`},
		{"PATCH", global + "targetHttpProxies", `{"name": "apps", "urlMap": "global/urlMaps/m"}`, `{"httpKeepAliveTimeoutSec": 60}`},
		{"PATCH", global + "targetHttpsProxies", `{"name": "apps", "urlMap": "global/urlMaps/m"}`, `{"tlsEarlyData": "STRICT"}`},
		{"PATCH", east + "targetHttpsProxies", `{"name": "apps", "urlMap": "global/urlMaps/m"}`, `{"httpKeepAliveTimeoutSec": 60}`},
		{"PUT", global + "urlMaps", `{"name": "apps"}`, `{"description": "d"}`},
		{"PUT", east + "backendServices", `{"name": "apps"}`, `{"timeoutSec": 9}`},
		{"PATCH", global + "sslPolicies", `{"name": "apps"}`, `{"profile": "MODERN"}`},
	} {
		t.Run(tc.collection, func(t *testing.T) {
			a, name := newAPI(t, config.Compute), tc.collection+"/apps"
			a.finish("POST", tc.collection, tc.body)
			a.expect(412, tc.method, name, tc.change)
			change := a.sealed(name, tc.change)
			a.finish(tc.method, name, change)
			assert.Empty(t, missing(literal(tc.change), a.get(name)))
			assert.Equal(t, "conditionNotMet", reasonOf(a.expect(412, tc.method, name, change)))
		})
	}
}

func TestProxyCertificatesAreEmptiedByPatch(t *testing.T) {
	const proxy = global + "targetHttpsProxies/w"
	a := newAPI(t, config.Compute)
	a.finish("POST", global+"targetHttpsProxies", `{"name": "w", "urlMap": "global/urlMaps/m", "sslCertificates": ["global/sslCertificates/c"]}`)
	a.finish("POST", proxy+"/setCertificateMap", `{"certificateMap": "projects/p/locations/global/certificateMaps/m"}`)
	a.finish("PATCH", proxy, a.sealed(proxy, `{"sslCertificates": []}`))
	assertFields(t, a.get(proxy), `{"sslCertificates": null,
		"certificateMap": "//certificatemanager.googleapis.com/projects/p/locations/global/certificateMaps/m"}`)
}

func TestSubnetworkUpdates(t *testing.T) {
	const name = east + "subnetworks/apps"
	a := newAPI(t, config.Compute)
	a.finish("POST", east+"subnetworks", subnetwork)
	a.refuses("can only grow", "POST", name+"/expandIpCidrRange", `{"ipCidrRange": "10.8.0.0/25"}`)
	a.refuses("cannot be updated", "PATCH", name, a.sealed(name, `{"ipCidrRange": "10.8.0.0/20"}`))
	a.refuses("cannot be updated", "PATCH", name, a.sealed(name, `{"network": "global/networks/other"}`))
	a.finish("POST", name+"/expandIpCidrRange", `{"ipCidrRange": "10.8.0.0/20"}`)

	ranges := func(rangeName, block string) string {
		return a.sealed(name, `{"secondaryIpRanges": [{"rangeName": "`+rangeName+`", "ipCidrRange": "`+block+`"}]}`)
	}
	a.finish("PATCH", name, ranges("pods", "10.9.0.0/16"))
	a.refuses("cannot be modified", "PATCH", name, ranges("pods", "10.10.0.0/16"))
	a.refuses("both add and remove", "PATCH", name, ranges("other", "10.10.0.0/16"))
	a.finish("PATCH", name, a.sealed(name, `{"secondaryIpRanges": []}`))
	assertFields(t, a.get(name), `{"ipCidrRange": "10.8.0.0/20", "secondaryIpRanges": null}`)
}

func TestARuleTakesTheNumberOfItsAddress(t *testing.T) {
	const address, rule = east + "addresses/vip", east + "forwardingRules/r"
	a := newAPI(t, config.Compute)
	a.finish("POST", east+"subnetworks", subnetwork)
	for _, name := range []string{"first", "vip"} {
		a.finish("POST", east+"addresses", `{"name": "`+name+`", "addressType": "INTERNAL", "subnetwork": "regions/us-east1/subnetworks/apps"}`)
	}
	a.finish("POST", east+"forwardingRules", `{"name": "r", "IPAddress": "vip", "loadBalancingScheme": "INTERNAL_MANAGED",
		"subnetwork": "regions/us-east1/subnetworks/apps", "target": "regions/us-east1/targetHttpProxies/w"}`)
	assertFields(t, a.get(rule), `{"IPAddress": "10.8.0.3", "network": "`+computeURL+global+`networks/vpc"}`)
	assertFields(t, a.get(address), `{"status": "IN_USE", "users": ["`+computeURL+rule+`"]}`)
	a.refuses(rule, "DELETE", address, "")
	a.refuses("same type", "POST", rule+"/setTarget", `{"target": "regions/us-east1/targetHttpsProxies/w"}`)

	before, labels := a.get(rule), `{"labels": {"a": "1"}, "labelFingerprint": "`+noLabels+`"}`
	assert.True(t, finished(a.expect(200, "POST", rule+"/setLabels", labels)))
	a.expect(412, "POST", rule+"/setLabels", labels)
	assertFields(t, a.get(rule), toJSON(t, object{"labels.a": "1", "fingerprint": before["fingerprint"]}))
}

func TestSecretsAreNeverReadBack(t *testing.T) {
	a := newAPI(t, config.Compute)
	certificate, privateKey := newKeyPair(t)
	_, otherKey := newKeyPair(t)
	a.refuses("matching pair", "POST", global+"sslCertificates", toJSON(t, object{"name": "c", "certificate": certificate, "privateKey": otherKey}))
	a.finish("POST", global+"sslCertificates", toJSON(t, object{"name": "c", "certificate": certificate, "privateKey": privateKey}))
	assertFields(t, a.get(global+"sslCertificates/c"), toJSON(t, object{
		"type": "SELF_MANAGED", "privateKey": nil, "certificate": certificate, "selfManaged": object{"certificate": certificate},
		"expireTime": "2099-01-02T00:00:00.000000Z",
	}))

	const service = global + "backendServices/s"
	a.finish("POST", global+"backendServices", `{"name": "s", "iap": {"enabled": true, "oauth2ClientSecret": "hush"},
		"securitySettings": {"awsV4Authentication": {"accessKeyId": "id", "accessKey": "hush"}}}`)
	read := toJSON(t, a.get(service))
	assert.NotContains(t, read, "hush")
	a.refuses("accessKey is required", "PUT", service, read)
}
