package spectest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"cloud.google.com/go/edgecontainer/apiv1/edgecontainerpb"

	"github.com/gcpspec/gcpspec/config"
)

// No successful Edge Container call has been recorded, so the defaults here are
// plausible values in the fields that the server is known to fill.

const edgeVersion = "1.7.0"

var edgeCluster = &kind{
	service:    config.EdgeContainer,
	collection: "clusters",
	schema:     schemaOf(&edgecontainerpb.Cluster{}),
	states:     states{"status", "PROVISIONING", "RUNNING", "RECONCILING", "DELETING"},
	outputs: []string{
		"name", "createTime", "status", "endpoint", "port", "clusterCaCertificate", "controlPlaneVersion",
		"nodeVersion", "maintenanceEvents", "connectionState", "fleet.membership",
	},
	immutable: []string{
		"fleet.project", "authorization", "targetVersion", "controlPlane.local.nodeLocation",
		"networking.clusterIpv4CidrBlocks", "networking.servicesIpv4CidrBlocks",
		"networking.clusterIpv6CidrBlocks", "networking.servicesIpv6CidrBlocks",
	},
	// Edge Container has no discovery document: these come from gcloud's messages and from Terraform.
	restOnly: []string{
		"containerRuntimeConfig", "controlPlane.local.controlPlaneNodeSystemPartitionSize", "controlPlane.remote.nodeLocation",
		"enableClusterIsolation", "enableRemoteBackup", "externalLoadBalancerAddressPools", "googleGroupAuthentication",
		"networking.clusterIpv6CidrBlocks", "networking.networkType", "networking.servicesIpv6CidrBlocks",
		"systemAddonsConfig.robinCloudNativeStorage", "zoneStorageEncryption",
	},
	fill: fillEdgeCluster,
}

var edgePool = &kind{
	service:    config.EdgeContainer,
	collection: "nodePools",
	schema:     schemaOf(&edgecontainerpb.NodePool{}),
	outputs:    []string{"name", "createTime", "nodeVersion"},
	immutable:  []string{"nodeLocation"},
	restOnly:   []string{"nodeConfig.nodeSystemPartitionSize"},
	fill: func(_ string, doc object) error {
		fillIn(doc, object{"nodeVersion": edgeVersion, "nodeConfig": object{}})
		fillKeyState(child(doc, "localDiskEncryption"))
		return needs(doc, "nodeLocation")
	},
}

var edgeVPN = &kind{
	service:    config.EdgeContainer,
	collection: "vpnConnections",
	schema:     schemaOf(&edgecontainerpb.VpnConnection{}),
	states:     states{field: "details.state", creating: "STATE_CONNECTING", ready: "STATE_CONNECTED", deleting: "STATE_CONNECTED"},
	outputs:    []string{"details"},
	fill: func(name string, doc object) error {
		// There is no details.cloudVpns: the proto has a list there, and Terraform
		// provider 7.33.0 crashes on anything but an object.
		fillIn(doc, object{"details.cloudRouter.name": cmp.Or(text(doc, "router"), lastSegment(name)+"-router")})
		return nil
	},
}

func (s *Server) edgeRoutes(add router) {
	const cluster = locationPath + "/clusters/{cluster}"
	s.standardRoutes(add, edgeCluster, locationPath, "clusterId", nil)
	s.standardRoutes(add, edgePool, cluster, "nodePoolId", func(c *call) error {
		return s.edgeClusterReady(path.Dir(c.name))
	})
	s.standardRoutes(add, edgeVPN, locationPath, "vpnConnectionId", s.admitVPN)
	add(http.MethodPatch, cluster, s.write(s.patchMasked))
	add(http.MethodPatch, cluster+"/nodePools/{id}", s.write(s.patchMasked))
	add(http.MethodPost, cluster, func(c *call) (object, error) {
		if c.verb != "upgrade" {
			return noRoute(c)
		}
		return s.write(s.upgradeEdgeCluster)(c)
	})
	add(http.MethodGet, locationPath+"/operations/{operation}", s.poll)
}

// edgeClusterReady reports why a cluster cannot take a new pool or connection.
func (s *Server) edgeClusterReady(name string) error {
	r, err := s.lookup(config.EdgeContainer, name)
	switch {
	case err != nil || r.kind != edgeCluster:
		return notFound(name)
	case r.op != nil && r.op.verb != "update":
		return busy(r.op)
	}
	return nil
}

// admitVPN makes a missing cluster a 400, since it is named in the body.
func (s *Server) admitVPN(c *call) error {
	cluster := text(c.body, "cluster")
	err := s.edgeClusterReady(cluster)
	if e, ok := errors.AsType[*apiError](err); ok && e.code == http.StatusNotFound {
		return fmt.Errorf("cluster %q is invalid: there is no such cluster", cluster)
	}
	return err
}

func (s *Server) upgradeEdgeCluster(c *call) (*operation, error) {
	r, err := s.writable(c)
	if err != nil {
		return nil, err
	}
	request, err := canonical(schemaOf(&edgecontainerpb.UpgradeClusterRequest{}), c.body)
	if err != nil {
		return nil, err
	}
	if err := needs(request, "targetVersion"); err != nil {
		return nil, err
	}
	return s.update(c, r, "update", func(doc object) error {
		version := request["targetVersion"]
		overlay(doc, object{"targetVersion": version, "controlPlaneVersion": version, "nodeVersion": version, "updateTime": now()}, 1)
		return nil
	})
}

var edgeClusterDefaults = literal(`{
	"clusterCaCertificate": "c3BlY3Rlc3QgQ0E=",
	"connectionState.state": "CONNECTED",
	"controlPlaneEncryption": {},
	"defaultMaxPodsPerNode": 128,
	"endpoint": "203.0.113.20",
	"port": 443,
	"releaseChannel": "REGULAR",
	"systemAddonsConfig.ingress": {},
	"targetVersion": "` + edgeVersion + `"
}`)

func fillEdgeCluster(name string, doc object) error {
	if err := needs(doc, "fleet", "authorization", "networking"); err != nil {
		return err
	}
	fillIn(doc, edgeClusterDefaults)
	fillIn(doc, object{
		"controlPlaneVersion": doc["targetVersion"],
		"nodeVersion":         doc["targetVersion"],
		"fleet.membership":    "projects/" + projectNumber + "/locations/global/memberships/" + lastSegment(name),
	})
	fillIn(child(doc, "controlPlane.local"), object{"nodeCount": number(1), "sharedDeploymentPolicy": "DISALLOWED"})
	fillKeyState(child(doc, "controlPlaneEncryption"))
	networkType := "SINGLESTACK_V4"
	if len(items[string](doc, "networking.clusterIpv6CidrBlocks")) > 0 {
		networkType = "DUALSTACK_V4_V6"
	}
	set(doc, "networking.networkType", networkType)
	return nil
}

// fillKeyState makes the outputs follow the key, which an update may change or remove.
func fillKeyState(encryption object) {
	key := text(encryption, "kmsKey")
	if key == "" || !strings.HasPrefix(text(encryption, "kmsKeyActiveVersion"), key+"/") {
		delete(encryption, "kmsKeyActiveVersion")
		delete(encryption, "kmsKeyState")
	}
	if key != "" {
		fillIn(encryption, object{
			"kmsKeyActiveVersion": key + "/cryptoKeyVersions/1",
			"kmsKeyState":         "KMS_KEY_STATE_KEY_AVAILABLE",
		})
	}
}
