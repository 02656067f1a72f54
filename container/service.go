package container

import (
	"context"
	"strings"
	"sync"
	"time"

	api "cloud.google.com/go/container/apiv1"
	"cloud.google.com/go/container/apiv1/containerpb"
	"google.golang.org/api/option"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var service = &kind.Service{
	Name: config.Container, Host: "container", Version: "/v1/", Beta: "/v1beta1/", Operation: readOperation,
	Poll: func(name string) proto.Message { return &containerpb.GetOperationRequest{Name: name} },
}

// A cluster holds pools, so both kinds share one mapper and one checker.
func define[T any, M proto.Message](timeout time.Duration, collection func(ref.ID) string) *kind.Def {
	def := kind.Define[T, M](service, timeout, collection)
	def.Open, def.Mapper, def.Checker = open, mapper(), checker()
	def.Zonal = true
	return def
}

var mapper = sync.OnceValue(func() *model.Mapper {
	return model.NewMapper(
		map[string]model.Form{
			"scope":      {Send: expandScope},
			"range":      {Same: sameRange},
			"version":    {Same: sameVersion},
			"floor":      {Same: atLeastVersion},
			"recurrence": {Same: sameRecurrence},
			"encryption": {Same: sameEncryption},
			"datapath":   {Same: sameDatapath},
			"seconds":    {Send: inSeconds},
			"upper":      {Send: func(_ ref.ID, value string) string { return strings.ToUpper(value) }},
			"fleet":      {Same: sameFleet},
		},
		model.HookOn(encodeCluster, decodeCluster).Lifting(liftEndpoints),
		model.HookOn(encodeNodePool, nil),
		model.HookOn(encodeNodeConfig, decodeNodeConfig),
		model.HookOn(encodeSandbox, nil),
		model.HookOn(nil, decodeMasterAuth),
		model.HookOn(nil, decodeFleet),
		model.HookOn(nil, decodeDailyWindow),
		model.HookOn(nil, decodeExclusion),
	)
})

var checker = sync.OnceValue(func() *check.Checker {
	return check.New(
		map[string]check.Format{
			"allowlist": allowlistPath, "dataset": dataset, "disktype": diskType, "domain": domain,
			"gpupartition": gpuPartition, "imagetype": imageType, "machinetype": machineType, "topology": topology,
			"metadatakey": metadataKey, "percent": percent, "quantity": quantity, "registry": registry,
			"scope": scope, "securitygroup": securityGroup, "serviceaccount": serviceAccount, "timeofday": timeOfDay,
			"featuregate": featureGate, "minorversion": minorVersion, "gcsobject": gcsObject, "cpuset": cpuSet, "hostaddress": hostAddress,
			"unsafesysctl": unsafeSysctl, "version": version, "workloadpool": workloadPool, "zone": zone,
		},
		autopilotRules(), inlinePoolRules(), networkingRules(), rangeRules(), dnsRules(), endpointRules(),
		addonRules(), autoscalingRules(), maintenanceRules(), observabilityRules(), identityRules(), securityRules(),
		keyRules(), versionRules(), nodePoolRules(), poolNetworkRules(), upgradeRules(),
		imageRules(), labelRules(), machineRules(), diskRules(), kubeletRules(), linuxRules(), sysctlRules(),
		nodeDefaultRules(), nodeSystemRules(), provisioningRules(), flexStartRules(), compatibilityRules(),
	)
})

func open(ctx context.Context, opts ...option.ClientOption) (rest.Conn, error) {
	c, err := api.NewClusterManagerRESTClient(ctx, opts...)
	if err != nil {
		return nil, err
	}
	return rest.Connect(
		rest.Unary(c.GetOperation),
		rest.Unary(c.GetCluster), rest.Unary(c.ListClusters), rest.Unary(c.CreateCluster), rest.Unary(c.DeleteCluster),
		rest.Unary(c.UpdateCluster), rest.Unary(c.SetLabels), rest.Unary(c.SetMaintenancePolicy),
		rest.Unary(c.SetNetworkPolicy), rest.Unary(c.SetLegacyAbac),
		rest.Unary(c.GetNodePool), rest.Unary(c.ListNodePools), rest.Unary(c.CreateNodePool), rest.Unary(c.DeleteNodePool),
		rest.Unary(c.UpdateNodePool), rest.Unary(c.SetNodePoolSize), rest.Unary(c.SetNodePoolManagement),
		rest.Unary(c.SetNodePoolAutoscaling),
	), nil
}

// readOperation reads GKE's own operation, whose name is a bare id and whose failure may be in either of two fields.
func readOperation(id ref.ID, reply wire.Object) rest.Operation {
	wire.NameEnums(reply, (*containerpb.Operation)(nil).ProtoReflect().Descriptor())
	status := wire.Text(reply["status"])
	op := rest.Operation{
		Name:   kind.LocationPath(id) + "/operations/" + wire.As[string](reply, "name"),
		Done:   status == "DONE",
		Detail: strings.ToLower(strings.TrimSpace(strings.ReplaceAll(wire.Text(reply["operationType"]), "_", " ") + " " + status)),
	}
	if detail := wire.As[string](reply, "detail"); detail != "" {
		op.Detail += ": " + detail
	}
	if !op.Done {
		return op
	}
	op.ReadStatus(wire.As[wire.Object](reply, "error"))
	if message := wire.As[string](reply, "statusMessage"); message != "" && op.Reasons == nil {
		op.Reasons = []string{message}
	}
	for _, condition := range append(wire.Objects(reply, "clusterConditions"), wire.Objects(reply, "nodepoolConditions")...) {
		if message := wire.As[string](condition, "message"); op.Reasons != nil && !strings.Contains(strings.Join(op.Reasons, "\n"), message) {
			op.Reasons = append(op.Reasons, message)
		}
	}
	return op
}

func phaseOf(status Status, conditions []Condition) (kind.Phase, string) {
	state := string(status)
	for _, condition := range conditions {
		state += ": " + condition.Message
	}
	return kind.PhaseOf(string(status)), state
}

// The places that the rules cite.
const (
	gkeDocs       = "https://docs.cloud.google.com/kubernetes-engine/docs/"
	providerRepo  = "https://github.com/hashicorp/terraform-provider-google/"
	moduleRepo    = "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/"
	googleRepos   = "https://github.com/GoogleCloudPlatform/"
	nodeConfigCRD = googleRepos + "compute-class-api/blob/078291f02001e548466a9b4790d4d6cc5f43ce3c/api/cloud.google.com/v1/node_system_config.go"
	fabricModule  = googleRepos + "cloud-foundation-fabric/blob/01ece1a7acec23d7deb31d2f6e66816ba7b57d88/modules/gke-cluster-standard/variables.tf"
)
