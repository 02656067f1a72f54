package spectest

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"cloud.google.com/go/metastore/apiv1/metastorepb"

	"github.com/gcpspec/gcpspec/config"
)

var metastoreService = &kind{
	service:    config.DataprocMetastore,
	collection: "services",
	schema:     schemaOf(&metastorepb.Service{}),
	states:     states{"state", "CREATING", "ACTIVE", "UPDATING", "DELETING"},
	outputs:    []string{"name", "createTime", "state", "stateMessage", "uid", "artifactGcsUri", "metadataManagementActivity"},
	immutable:  []string{"network", "networkConfig.consumers", "databaseType", "releaseChannel", "encryptionConfig", "hiveMetastoreConfig.version"},
	restOnly: slices.Concat(betaMetastore,
		[]string{"deletionProtection", "lakehouseProxyConfig", "tags", "metadataIntegration.dataCatalogConfig.enabled"},
		[]string{"metadataManagementActivity"}, // an output, of which the proto has only a part
		nested([]string{"enabled", "cronSchedule", "timeZone", "backupLocation", "latestBackup", "nextScheduledTime"}, "scheduledBackup."),
		nested([]string{"autoscalingEnabled", "autoscalingFactor", "limitConfig.minScalingFactor", "limitConfig.maxScalingFactor"},
			"scalingConfig.autoscalingConfig."),
	),
	fill:  fillMetastore,
	allow: allowProtocol,
}

const endpointProtocol = "hiveMetastoreConfig.endpointProtocol"

// allowProtocol lets a service move from Thrift to gRPC, and never back.
func allowProtocol(old, doc object) error {
	if text(old, endpointProtocol) == "GRPC" && text(doc, endpointProtocol) != "GRPC" {
		return errors.New(endpointProtocol + " cannot be updated once it is GRPC")
	}
	return nil
}

func (s *Server) metastoreRoutes(add router) {
	s.standardRoutes(add, metastoreService, locationPath, "serviceId", nil)
	add(http.MethodPatch, locationPath+"/services/{id}", s.write(s.patchMasked))
	add(http.MethodGet, locationPath+"/operations/{operation}", s.poll)
}

var metastoreDefaults = literal(`{
	"databaseType": "MYSQL",
	"encryptionConfig": {},
	"hiveMetastoreConfig.configOverrides": {},
	"hiveMetastoreConfig.endpointProtocol": "THRIFT",
	"hiveMetastoreConfig.version": "3.1.2",
	"metadataManagementActivity": {},
	"networkConfig": {},
	"port": 9083,
	"releaseChannel": "STABLE",
	"stateMessage": "managed by spectest",
	"telemetryConfig.logFormat": "JSON"
}`)

// metastoreFlags are booleans that the proto lacks, so canonical cannot know
// that false is left out.
var metastoreFlags = []string{
	"deletionProtection", "scheduledBackup.enabled", "metadataIntegration.dataCatalogConfig.enabled",
	"scalingConfig.autoscalingConfig.autoscalingEnabled",
}

func fillMetastore(name string, doc object) error {
	delete(doc, "tags") // input only
	for _, path := range metastoreFlags {
		switch value := get(doc, path); value.(type) {
		case nil, bool:
			if value == false {
				set(doc, path, nil)
			}
		default:
			return mismatch("true or false in "+path, value)
		}
	}
	uid := digest(object{"name": name, "at": doc["createTime"]})
	fillIn(doc, metastoreDefaults)
	fillIn(doc, object{"uid": uid, "artifactGcsUri": "gs://gcs-bucket-" + lastSegment(name) + "-" + uid[:8]})
	if len(child(doc, "scalingConfig")) == 0 {
		fillIn(doc, object{"tier": "DEVELOPER"})
	}
	const warehouse = "hive.metastore.warehouse.dir"
	if overrides := child(doc, "hiveMetastoreConfig.configOverrides"); overrides[warehouse] == nil {
		overrides[warehouse] = text(doc, "artifactGcsUri") + "/hive-warehouse"
	}

	scheme := strings.ToLower(text(doc, endpointProtocol))
	doc["endpointUri"] = scheme + "://10.41.64.33:" + text(doc, "port")
	consumers := items[object](doc, "networkConfig.consumers")
	for _, consumer := range consumers {
		consumer["subnetwork"] = subnetworkPath(name, text(consumer, "subnetwork"))
		consumer["endpointUri"], consumer["endpointLocation"] = doc["endpointUri"], locationOf(name)
	}
	if len(consumers) == 0 {
		fillIn(doc, object{"network": "default"})
	}
	doc["network"] = networkPath(name, text(doc, "network"))
	return nil
}
