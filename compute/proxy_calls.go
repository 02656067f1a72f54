package compute

import (
	"net/http"
	"strings"

	"cloud.google.com/go/compute/apiv1/computepb"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/service"
	"github.com/gcpspec/gcpspec/internal/wire"
)

const proxyBody = "target_https_proxy_resource"

var proxyKind = service.Kind(func() *kind.Def {
	def := kind.Define[TargetHTTPSProxy, *computepb.TargetHttpsProxy](computeService(), timeout, globalCollection("targetHttpsProxies"))
	def.Get = func(id model.ID, _ string) proto.Message {
		return proxyRequest(id, &computepb.GetTargetHttpsProxyRequest{})
	}
	def.Delete = func(id model.ID, _ string) proto.Message {
		return proxyRequest(id, &computepb.DeleteTargetHttpsProxyRequest{})
	}
	def.List = func(id model.ID, token string) proto.Message {
		return &computepb.ListTargetHttpsProxiesRequest{Project: id.Project, PageToken: pageToken(token)}
	}
	def.Page = page("targetHttpsProxies")
	def.Hooks = proxyHooks[TargetHTTPSProxy](def, &computepb.InsertTargetHttpsProxyRequest{})

	// A proxy has to keep a certificate or a map throughout, so a map is set before the certificates
	// change, and removed after.
	certificateMap := setter(def, "certificateMap", &computepb.SetCertificateMapTargetHttpsProxyRequest{}, "certificate_map")
	hasMap := func(d *kind.Delta) bool { return d.Target["certificateMap"] != nil }
	def.Updates = []kind.Update{
		setter(def, "urlMap", &computepb.SetUrlMapTargetHttpsProxyRequest{}, "url_map"),
		certificateMap.When(hasMap),
		setter(def, "sslCertificates", &computepb.SetSslCertificatesTargetHttpsProxyRequest{}, "ssl_certificates", "certificate_manager_certificates"),
		certificateMap.Unless(hasMap),
		setter(def, "sslPolicy", &computepb.SetSslPolicyTargetHttpsProxyRequest{}, "ssl_policy"),
		setter(def, "quicOverride", &computepb.SetQuicOverrideTargetHttpsProxyRequest{}, "quic_override"),
		patch(def, &computepb.PatchTargetHttpsProxyRequest{}, "server_tls_policy"),
	}
	return def
})

var regionProxyKind = service.Kind(func() *kind.Def {
	def := kind.Define[RegionTargetHTTPSProxy, *computepb.TargetHttpsProxy](computeService(), timeout, regionalCollection("targetHttpsProxies"))
	def.Get = func(id model.ID, _ string) proto.Message {
		return proxyRequest(id, &computepb.GetRegionTargetHttpsProxyRequest{})
	}
	def.Delete = func(id model.ID, _ string) proto.Message {
		return proxyRequest(id, &computepb.DeleteRegionTargetHttpsProxyRequest{})
	}
	def.List = func(id model.ID, token string) proto.Message {
		if id.Location == "-" {
			return &computepb.AggregatedListTargetHttpsProxiesRequest{Project: id.Project, PageToken: pageToken(token)}
		}
		return &computepb.ListRegionTargetHttpsProxiesRequest{Project: id.Project, Region: id.Location, PageToken: pageToken(token)}
	}
	def.Page = page("targetHttpsProxies")
	def.Hooks = proxyHooks[RegionTargetHTTPSProxy](def, &computepb.InsertRegionTargetHttpsProxyRequest{})
	def.Updates = []kind.Update{
		setter(def, "urlMap", &computepb.SetUrlMapRegionTargetHttpsProxyRequest{}, "url_map"),
		setter(def, "sslCertificates", &computepb.SetSslCertificatesRegionTargetHttpsProxyRequest{}, "ssl_certificates", "certificate_manager_certificates"),
		patch(def, &computepb.PatchRegionTargetHttpsProxyRequest{}, "ssl_policy", "server_tls_policy"),
	}
	return def
})

func proxyHooks[T any](def *kind.Def, insert proto.Message) kind.Hooks[T] {
	return kind.Hooks[T]{
		Create:  kind.Post[T](def, "", proxyBody, func(id model.ID) proto.Message { return proxyRequest(id, insert) }),
		Prepare: func(_, want *T) { sortCertificates(want) },
	}
}

// proxyRequest returns a request like empty that addresses the proxy. They all name it alike.
func proxyRequest(id model.ID, empty proto.Message) proto.Message {
	request := empty.ProtoReflect().New()
	wire.Fill(request, wire.Object{"project": id.Project, "region": id.Location, "targetHttpsProxy": id.Name})
	return request.Interface()
}

// setter is the row for a call that sets one key, and clears it if the key is left out.
func setter(def *kind.Def, key string, empty proto.Message, fields ...string) kind.Update {
	var bodyField protoreflect.Name
	for i, all := 0, empty.ProtoReflect().Descriptor().Fields(); i < all.Len(); i++ {
		if all.Get(i).Message() != nil {
			bodyField = all.Get(i).Name()
		}
	}
	return kind.Update{Fields: fields, Steps: func(d *kind.Delta) []kind.Step {
		path := def.FullName(d.ID) + "/set" + strings.ToUpper(key[:1]) + key[1:]
		if key == "urlMap" || key == "sslCertificates" {
			// These two routes are older than the "global" segment.
			path = strings.Replace(path, "/global/targetHttpsProxies/", "/targetHttpsProxies/", 1)
		}
		body := wire.Object{}
		if value := d.Target[key]; value != nil {
			body[key] = value
		}
		if key == "sslCertificates" && len(wire.As[[]any](body, key)) == 0 {
			d.Refuse("ssl_certificates", "cannot be emptied on a live proxy; leave it unset, and a certificate_map takes its place")
		}
		return []kind.Step{{Method: http.MethodPost, Path: path, Body: body, Address: proxyRequest(d.ID, empty), BodyField: bodyField}}
	}}
}

// patch is the row for fields that only a merge patch changes. A null there removes the field.
func patch(def *kind.Def, empty proto.Message, fields ...string) kind.Update {
	return kind.Update{Fields: fields, Steps: func(d *kind.Delta) []kind.Step {
		body := wire.Object{"fingerprint": d.Raw["fingerprint"]}
		for _, field := range fields {
			if key := model.PlanOf(def.Type).WirePath(field); d.Changed(field) {
				body[key] = d.Target[key]
			}
		}
		return []kind.Step{{
			Method: http.MethodPatch, Path: def.FullName(d.ID), Body: body, Token: "fingerprint",
			Address: proxyRequest(d.ID, empty), BodyField: proxyBody,
		}}
	}}
}
