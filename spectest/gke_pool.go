package spectest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"cloud.google.com/go/container/apiv1/containerpb"
)

const scopeURL = "https://www.googleapis.com/auth/"

var (
	poolSchema = schemaOf(&containerpb.NodePool{})

	defaultScopes = []any{
		scopeURL + "devstorage.read_only", scopeURL + "logging.write", scopeURL + "monitoring",
		scopeURL + "service.management.readonly", scopeURL + "servicecontrol", scopeURL + "trace.append",
	}

	poolDefaults = literal(`{
		"config.effectiveCgroupMode": "EFFECTIVE_CGROUP_MODE_V2",
		"config.imageType": "COS_CONTAINERD",
		"config.kubeletConfig.insecureKubeletReadonlyPortEnabled": false,
		"config.kubeletConfig.maxParallelImagePulls": 2,
		"config.machineType": "e2-medium",
		"config.metadata.disable-legacy-endpoints": "true",
		"config.serviceAccount": "default",
		"config.shieldedInstanceConfig": {"enableIntegrityMonitoring": true},
		"config.windowsNodeConfig": {},
		"management": {"autoRepair": true, "autoUpgrade": true},
		"networkConfig.networkTierConfig": {"networkTier": "NETWORK_TIER_DEFAULT"},
		"podIpv4CidrSize": 24,
		"upgradeSettings": {"maxSurge": 1},
		"upgradeSettings.strategy": "SURGE"
	}`)
)

// diskFields are the pairs of node config fields that mirror each other.
var diskFields = []struct{ flat, nested, fallback string }{
	{"diskSizeGb", "bootDisk.sizeGb", "100"},
	{"diskType", "bootDisk.diskType", "pd-balanced"},
}

func pools(cluster object) []object { return items[object](cluster, "nodePools") }

func findPool(cluster object, id string) object {
	for _, pool := range pools(cluster) {
		if text(pool, "name") == id {
			return pool
		}
	}
	return nil
}

// addPool adds a new pool, with what it inherits from the cluster at creation.
func addPool(cluster, pool object) error {
	if err := checkID(text(pool, "name")); err != nil {
		return err
	}
	if err := setNodeVersion(cluster, pool, text(pool, "version")); err != nil {
		return err
	}
	if isTrue(pool, "networkConfig.createPodRange") {
		fillIn(pool, object{"networkConfig.podRange": podRangeName(text(pool, "name")), "networkConfig.podIpv4CidrBlock": "/14"})
		set(pool, "networkConfig.createPodRange", nil) // input only
	}
	fillIn(pool, object{
		"locations":                        cluster["locations"],
		"maxPodsConstraint.maxPodsPerNode": cmp.Or(text(cluster, "defaultMaxPodsConstraint.maxPodsPerNode"), "110"),
		"networkConfig.enablePrivateNodes": get(cluster, privateNodes),
		"networkConfig.podIpv4CidrBlock":   cluster["clusterIpv4Cidr"],
		"networkConfig.podRange":           get(cluster, "ipAllocationPolicy.clusterSecondaryRangeName"),
		"networkConfig.subnetwork":         get(cluster, "networkConfig.subnetwork"),
	})
	if has(cluster, "workloadIdentityConfig.workloadPool") {
		fillIn(pool, object{"config.workloadMetadataConfig.mode": "GKE_METADATA"})
	}
	appendTo(cluster, "nodePools", pool)
	return nil
}

func fillPool(cluster string, pool object) error {
	fillIn(pool, poolDefaults)
	pool["selfLink"] = gkeLink(cluster + "/nodePools/" + text(pool, "name"))
	if network := child(pool, "networkConfig"); network != nil {
		network["subnetwork"] = subnetworkPath(cluster, text(network, "subnetwork"))
		network["podIpv4CidrBlock"] = allocate(text(network, "podIpv4CidrBlock"), "10.32.0.0")
	}
	if isTrue(pool, "autoscaling.enabled") {
		fillIn(pool, object{"autoscaling.locationPolicy": "BALANCED"})
	}

	nodes, model := child(pool, "config"), "on-demand"
	if isTrue(nodes, "spot") {
		model = "spot"
	}
	fillIn(nodes, object{"oauthScopes": defaultScopes, "resourceLabels.goog-gke-node-pool-provisioning-model": model})
	fillIn(nodes, object{"nodeImageConfig": object{"image": "gke-" + digest(object{"version": pool["version"]})[:8], "imageProject": "gke-node-images"}})
	if text(nodes, "sandboxConfig.type") == "GVISOR" {
		const runtime = "sandbox.gke.io/runtime"
		mergePatch(nodes, object{"labels": object{runtime: "gvisor"}})
		if !slices.ContainsFunc(items[object](nodes, "taints"), func(t object) bool { return t["key"] == runtime }) {
			appendTo(nodes, "taints", object{"key": runtime, "value": "gvisor", "effect": "NO_SCHEDULE"})
		}
	}
	for _, disk := range diskFields {
		value := cmp.Or(text(nodes, disk.flat), text(nodes, disk.nested), disk.fallback)
		if cmp.Or(text(nodes, disk.nested), value) != value {
			return fmt.Errorf("%s and %s disagree", disk.flat, disk.nested)
		}
		set(nodes, disk.flat, value)
		set(nodes, disk.nested, value)
	}
	return nil
}

func sealPool(cluster string, pool object) {
	var urls []any
	mark := groupMark(pool)
	for _, zone := range items[string](pool, "locations") {
		urls = append(urls, instanceGroupURL(cluster, text(pool, "name"), zone, mark))
	}
	pool["instanceGroupUrls"] = urls
	// After a Server.Patch of one of the pair, the flat field wins.
	for _, disk := range diskFields {
		set(pool, "config."+disk.nested, get(pool, "config."+disk.flat))
	}
	pool["etag"] = digest(pool, "etag", "status")
}

// clusterOf finds the cluster in the path of a node pool call.
func (s *Server) clusterOf(c *call) (*record, error) {
	return s.lookup(c.service, firstSegments(c.name, 6))
}

func (s *Server) listPools(c *call) (object, error) {
	r, err := s.clusterOf(c)
	if err != nil {
		return nil, err
	}
	reply := object{}
	for _, pool := range pools(r.doc) {
		appendTo(reply, "nodePools", c.encode(poolSchema, pool))
	}
	return reply, nil
}

func (s *Server) readPool(c *call) (object, error) {
	r, err := s.clusterOf(c)
	if err != nil {
		return nil, err
	}
	pool := findPool(r.doc, c.PathValue("pool"))
	if pool == nil {
		return nil, notFound(c.name)
	}
	return c.encode(poolSchema, pool), nil
}

// poolWritable reports why an existing pool cannot be changed now.
func poolWritable(r *record, id string) error {
	if findPool(r.doc, id) == nil {
		return notFound(r.name + "/nodePools/" + id)
	}
	return poolsWritable(r)
}

func poolsWritable(r *record) error {
	if isTrue(r.doc, "autopilot.enabled") {
		return errors.New("GKE manages the node pools of an Autopilot cluster")
	}
	if r.op != nil {
		return busy(r.op)
	}
	return nil
}

// tryPool is r.try for a change that adds, edits or removes one pool. The change sees a cluster with
// no other pool. The others are as they would be stored already, so the result shares them with r.
func tryPool(r *record, id string, change func(cluster object) error) (object, error) {
	all := pools(r.doc)
	start, end := len(all), len(all)
	if i := slices.IndexFunc(all, func(pool object) bool { return pool["name"] == id }); i >= 0 {
		start, end = i, i+1
	}
	alone := record{kind: r.kind, name: r.name, doc: maps.Clone(r.doc)}
	alone.doc["nodePools"] = listOf(all[start:end])
	cluster, err := alone.try(change)
	if err != nil {
		return nil, err
	}
	all = slices.Replace(all, start, end, pools(cluster)...)
	sealAroundPools(cluster, all)
	delete(cluster, "nodePools")
	cluster, err = r.kind.canonical(cluster)
	if err == nil && len(all) > 0 {
		cluster["nodePools"] = listOf(all)
	}
	return cluster, err
}

// writePool is an update of the cluster that also has one pool in a
// transitional status.
func (s *Server) writePool(c *call, r *record, id, verb, status string, change func(cluster, pool object) error) (*operation, error) {
	target, failed := r.name+"/nodePools/"+id, text(r.doc, "status") == "ERROR"
	op, err := s.updateTo(c, r, verb, func() (object, error) {
		return tryPool(r, id, func(cluster object) error {
			pool := findPool(cluster, id)
			if pool == nil {
				return notFound(target)
			}
			pool["status"] = "RUNNING"
			return change(cluster, pool)
		})
	})
	if err != nil {
		return nil, err
	}
	if failed { // No change to a pool mends its cluster.
		commit := op.commit
		op.commit = func() error {
			defer r.setState("ERROR")
			return commit()
		}
	}
	pool := findPool(r.doc, id)
	was, revertCluster := pool["status"], op.revert
	pool["status"], op.target = status, target
	op.revert = func() {
		revertCluster()
		if pool := findPool(r.doc, id); pool != nil {
			set(pool, "status", was)
			if status == "PROVISIONING" {
				pool["status"], pool["statusMessage"] = "ERROR", op.failure
			}
		}
	}
	return op, nil
}

func (s *Server) createPool(c *call) (*operation, error) {
	r, err := s.clusterOf(c)
	if err != nil {
		return nil, err
	}
	request, err := canonical(schemaOf(&containerpb.CreateNodePoolRequest{}), c.body)
	if err != nil {
		return nil, err
	}
	id := text(request, "nodePool.name")
	if findPool(r.doc, id) != nil {
		return nil, alreadyExists(c.name + "/" + id)
	}
	if err := poolsWritable(r); err != nil {
		return nil, err
	}
	doc, err := tryPool(r, id, func(cluster object) error { return addPool(cluster, child(request, "nodePool")) })
	if err != nil {
		return nil, err
	}
	if err := s.checkReferences(r, doc); err != nil {
		return nil, err
	}
	s.store(r, doc) // the pool can be read while it is provisioned
	return s.writePool(c, r, id, "CREATE_NODE_POOL", "PROVISIONING", func(_, _ object) error { return nil })
}

// writablePool finds the pool that a call addresses, unless it cannot be changed now.
func (s *Server) writablePool(c *call) (r *record, id string, err error) {
	r, err = s.clusterOf(c)
	if err != nil {
		return nil, "", err
	}
	id = lastSegment(c.name)
	return r, id, poolWritable(r, id)
}

func (s *Server) deletePool(c *call) (*operation, error) {
	r, id, err := s.writablePool(c)
	if err != nil {
		return nil, err
	}
	return s.writePool(c, r, id, "DELETE_NODE_POOL", "STOPPING", func(cluster, _ object) error {
		cluster["nodePools"] = listOf(slices.DeleteFunc(pools(cluster), func(p object) bool { return p["name"] == id }))
		return nil
	})
}
