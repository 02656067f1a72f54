package spectest

import (
	"cmp"
	"errors"
	"strings"

	"cloud.google.com/go/container/apiv1/containerpb"
	"google.golang.org/protobuf/proto"
)

// poolAddressing are the fields of UpdateNodePoolRequest that change nothing.
var poolAddressing = []string{"name", "projectId", "zone", "clusterId", "nodePoolId", "etag", "nodeConfigUpdateMode"}

// poolHomes says which field of NodePool a field of a request replaces, where
// that is not the one of the same name in the node config.
var poolHomes = map[string]string{
	"autoscaling":        "autoscaling",
	"image":              "config.nodeImageConfig.image",
	"imageProject":       "config.nodeImageConfig.imageProject",
	"locations":          "locations",
	"maintenancePolicy":  "maintenancePolicy",
	"nodeDrainConfig":    "nodeDrainConfig",
	"queuedProvisioning": "queuedProvisioning",
	"upgradeSettings":    "upgradeSettings",
}

func poolHome(field string) string { return cmp.Or(poolHomes[field], "config."+field) }

var poolEdits = map[string]edit{
	"labels":            unwrapped("labels", "config.labels"),
	"nodeNetworkConfig": merged("networkConfig", 1),
	"resourceLabels":    unwrapped("labels", "config.resourceLabels"),
	"tags":              unwrapped("tags", "config.tags"),
	"taints":            unwrapped("taints", "config.taints"),
}

// poolChange applies the fields of an UpdateNodePoolRequest.
func poolChange(request object) func(cluster, pool object) error {
	return func(cluster, pool object) error {
		// Clearing both sides of a disk setting lets the one that was sent win.
		for _, disk := range diskFields {
			if has(request, disk.flat) || has(request, disk.nested) {
				set(pool, "config."+disk.flat, nil)
				set(pool, "config."+disk.nested, nil)
			}
		}
		if has(request, "imageType") {
			set(pool, "config.nodeImageConfig", nil) // unless the request names an image too
		}
		if strings.HasPrefix(text(request, "diskType"), "pd-") {
			set(pool, "config.bootDisk", nil) // with the performance that only a Hyperdisk has
		}
		for _, field := range sortedKeys(request) {
			var err error
			switch apply := poolEdits[field]; {
			case field == "nodeVersion":
				err = setNodeVersion(cluster, pool, text(request, field))
			case apply != nil:
				err = apply(pool, request[field])
			default:
				set(pool, poolHome(field), request[field])
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

func (s *Server) updatePool(c *call) (*operation, error) {
	r, id, err := s.writablePool(c)
	if err != nil {
		return nil, err
	}
	request, err := canonical(schemaOf(&containerpb.UpdateNodePoolRequest{}), c.body)
	if err != nil {
		return nil, err
	}
	if err := checkPoolKeys(request, findPool(r.doc, id)); err != nil {
		return nil, err
	}
	if err := checkEtag(request, findPool(r.doc, id)); err != nil {
		return nil, err
	}
	for _, field := range poolAddressing {
		delete(request, field)
	}
	if len(request) == 0 {
		return nil, errors.New("the update changes nothing")
	}
	return s.writePool(c, r, id, "UPGRADE_NODES", "RECONCILING", poolChange(request))
}

// poolSetters are the calls that each replace one field of a pool.
var poolSetters = map[string]struct {
	request        proto.Message
	verb, from, to string
}{
	"setAutoscaling": {&containerpb.SetNodePoolAutoscalingRequest{}, "UPDATE_CLUSTER", "autoscaling", "autoscaling"},
	"setManagement":  {&containerpb.SetNodePoolManagementRequest{}, "SET_NODE_POOL_MANAGEMENT", "management", "management"},
	"setSize":        {&containerpb.SetNodePoolSizeRequest{}, "SET_NODE_POOL_SIZE", "nodeCount", "initialNodeCount"},
}

func (s *Server) setOnPool(c *call) (*operation, error) {
	setter, ok := poolSetters[c.verb]
	if !ok {
		return nil, lacksRoute(c)
	}
	r, id, err := s.writablePool(c)
	if err != nil {
		return nil, err
	}
	request, err := canonical(schemaOf(setter.request), c.body)
	if err == nil {
		err = checkKeys(protoKeys(schemaOf(setter.request), nil), request, findPool(r.doc, id))
	}
	if err == nil && c.verb != "setSize" { // a size of 0 arrives as no field
		err = needs(request, setter.from)
	}
	if err != nil {
		return nil, err
	}
	if integer(request, "nodeCount") < 0 {
		return nil, errors.New("nodeCount must not be negative")
	}
	return s.writePool(c, r, id, setter.verb, "RECONCILING", func(_, pool object) error {
		set(pool, setter.to, request[setter.from])
		return nil
	})
}
