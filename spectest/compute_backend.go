package spectest

import (
	"crypto/sha256"
	"errors"
	"fmt"
)

const (
	iapSecret     = "iap.oauth2ClientSecret" //nolint:gosec // a field's name
	iapSecretHash = iapSecret + "Sha256"
	awsSigning    = "securitySettings.awsV4Authentication"
	signedURLKeys = "cdnPolicy.signedUrlKeyNames"
)

var backendServiceDefaults = literal(`{
	"connectionDraining.drainingTimeoutSec": 0,
	"description": "",
	"loadBalancingScheme": "EXTERNAL",
	"sessionAffinity": "NONE",
	"timeoutSec": 30
}`)

var proxiedDefaults = literal(`{"affinityCookieTtlSec": 0, "port": 80, "portName": "http", "protocol": "HTTP"}`)

// needsAccessKey wants the key in every write, because no read returns it.
func needsAccessKey(_ *Server, _ string, doc object) error {
	if has(doc, awsSigning) {
		return needs(doc, awsSigning+".accessKey")
	}
	return nil
}

func fillBackendService(name string, doc object) error {
	scheme, global := text(doc, "loadBalancingScheme"), locationOf(name) == "global"
	if scheme == "INTERNAL" {
		fillIn(doc, object{"protocol": "TCP"})
	} else {
		fillIn(doc, proxiedDefaults)
	}
	if global && (scheme == "EXTERNAL" || scheme == "EXTERNAL_MANAGED") {
		fillIn(doc, object{"enableCDN": false})
	}
	passthrough := !global && (scheme == "INTERNAL" || scheme == "EXTERNAL")
	for _, backend := range items[object](doc, "backends") {
		if passthrough {
			fillIn(backend, object{"balancingMode": "CONNECTION"})
		} else {
			fillIn(backend, object{"balancingMode": "UTILIZATION", "capacityScaler": number(1)})
		}
	}
	if isTrue(doc, "logConfig.enable") {
		fillIn(doc, object{"logConfig.sampleRate": number(1)})
	}
	fillIn(child(doc, "consistentHash"), object{"minimumRingSize": "1024"})
	fillIn(child(doc, "haPolicy"), object{"fastIPMove": "DISABLED"})
	fillCDN(doc, "enableCDN")
	hideSecrets(doc)
	return checkTTLs(doc)
}

// hideSecrets keeps the IAP secret's hash when a write leaves the secret out.
// Whether Google does so is not established.
func hideSecrets(doc object) {
	if has(doc, iapSecret) || has(doc, "iap") && !has(doc, iapSecretHash) {
		set(doc, iapSecretHash, fmt.Sprintf("%x", sha256.Sum256([]byte(text(doc, iapSecret)))))
	}
	set(doc, iapSecret, nil)
	set(doc, awsSigning+".accessKey", nil)
}

func fillBackendBucket(_ string, doc object) error {
	fillCDN(doc, "enableCdn")
	return checkTTLs(doc)
}

// checkTTLs refuses a TTL that the cache mode has no use for, even one of 0.
func checkTTLs(doc object) error {
	mode := text(doc, "cdnPolicy.cacheMode")
	refused := map[string][]string{"USE_ORIGIN_HEADERS": {"defaultTtl", "maxTtl", "clientTtl"}, "FORCE_CACHE_ALL": {"maxTtl"}}
	for _, field := range refused[mode] {
		if has(doc, "cdnPolicy."+field) {
			return fmt.Errorf("cdnPolicy.%s cannot be set with the cache mode %s", field, mode)
		}
	}
	return nil
}

var cdnDefaults = literal(`{
	"cdnPolicy.cacheMode": "CACHE_ALL_STATIC",
	"cdnPolicy.serveWhileStale": 86400,
	"cdnPolicy.signedUrlCacheMaxAgeSec": "3600"
}`)

// fillCDN adds the defaults that the API's description gives. None has been recorded.
func fillCDN(doc object, switchField string) {
	if !isTrue(doc, switchField) {
		return
	}
	fillIn(doc, cdnDefaults)
	if text(doc, "cdnPolicy.cacheMode") != "USE_ORIGIN_HEADERS" {
		fillIn(doc, object{"cdnPolicy.clientTtl": number(3600)})
	}
}

// allowMigration lets a global service move between the classic scheme and the
// managed one only through the last state of a migration.
func allowMigration(old, doc object) error {
	const state, last = "externalManagedMigrationState", "TEST_ALL_TRAFFIC"
	from, to := text(old, "loadBalancingScheme"), text(doc, "loadBalancingScheme")
	switch {
	case from == "EXTERNAL" && to == "EXTERNAL_MANAGED" && text(old, state) != last:
		return errors.New("loadBalancingScheme can become EXTERNAL_MANAGED only once " + state + " is " + last)
	case from == "EXTERNAL_MANAGED" && to == "EXTERNAL" && text(doc, state) != last:
		return errors.New("loadBalancingScheme can go back to EXTERNAL only with " + state + " set to " + last)
	}
	return nil
}

// setEdgeSecurityPolicy takes the same request as setSecurityPolicy.
func setEdgeSecurityPolicy(doc, request object) error {
	set(doc, "edgeSecurityPolicy", request["securityPolicy"])
	return nil
}

func showUsedBy(doc object, users []string) {
	for _, name := range users {
		appendTo(doc, "usedBy", object{"reference": computeURL + name})
	}
}
