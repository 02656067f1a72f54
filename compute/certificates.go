package compute

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Google has one list for both sorts of certificate, where the models have two.

func certificatesOf(proxy any) (classic, managed *[]string) {
	return model.At[[]string](proxy, "ssl_certificates"), model.At[[]string](proxy, "certificate_manager_certificates")
}

func isManaged(name string) bool {
	return ref.Matches(ref.Relative(name), "projects/*/locations/*/certificates/*")
}

func encodeCertificates[T any](proxy *T, object wire.Object, id ref.ID) {
	_, managed := certificatesOf(proxy)
	spec := schema.For[T]().Field("certificate_manager_certificates").Ref
	for _, name := range *managed {
		object["sslCertificates"] = append(wire.As[[]any](object, "sslCertificates"), spec.Send(id, name))
	}
}

// sortCertificates moves Certificate Manager certificates to their own list.
func sortCertificates[T any](proxy *T) {
	if classic, managed := certificatesOf(proxy); len(*managed) == 0 && slices.ContainsFunc(*classic, isManaged) {
		*classic, *managed = nil, *classic
	}
}

func certificateRules[T any]() []check.Rule {
	const source = "API: TargetHttpsProxy.sslCertificates"
	return []check.Rule{
		check.On("proxy-one-certificate-sort", source, "Classic and Certificate Manager certificates are not mixed.", func(r check.Report, proxy *T) {
			classic, managed := certificatesOf(proxy)
			r.Exclusive(check.If("ssl_certificates", len(*classic) > 0), check.If("certificate_manager_certificates", len(*managed) > 0))
			if i := slices.IndexFunc(*classic, func(name string) bool { return isManaged(name) != isManaged((*classic)[0]) }); i >= 0 {
				r.Conflict(fieldpath.Index("ssl_certificates", i), "mixes classic and Certificate Manager certificates; use one sort").Reads("ssl_certificates[0]")
			}
		}),
		check.On("proxy-certificate-count", source, "A proxy has at most 15 classic or 100 Certificate Manager certificates.", func(r check.Report, proxy *T) {
			classic, _ := certificatesOf(proxy)
			if n := len(*classic); n > 100 || (n > 15 && !slices.ContainsFunc(*classic, isManaged)) {
				r.OutOfRange("ssl_certificates", "must have at most 15 classic or 100 Certificate Manager certificates, got %d", n).Reads("ssl_certificates[*]")
			}
		}),
	}
}

func regionProxyRules() []check.Rule {
	return []check.Rule{
		check.On("region-proxy-needs-certificate", "API: TargetHttpsProxy.sslCertificates", "A regional proxy has at least one certificate.", func(r check.Report, p *RegionTargetHTTPSProxy) {
			if len(p.SSLCertificates)+len(p.CertificateManagerCertificates) == 0 {
				r.Missing("ssl_certificates", "needs at least one certificate, unless certificate_manager_certificates has one").Reads("certificate_manager_certificates")
			}
		}),
		check.On("region-proxy-same-region", "Google Cloud overview: regional resources", "What a regional proxy refers to is in its own region.", func(r check.Report, p *RegionTargetHTTPSProxy) {
			same := func(field, name string) {
				if location := ref.Parse(name).Location; p.Region != "" && location != "" && location != p.Region {
					r.Conflict(field, "must be in the proxy's region %s, got %s", p.Region, check.Quote(location)).Reads("region")
				}
			}
			same("url_map", p.URLMap)
			same("ssl_policy", p.SSLPolicy)
			for i, name := range p.SSLCertificates {
				same(fieldpath.Index("ssl_certificates", i), name)
			}
			for i, name := range p.CertificateManagerCertificates {
				same(fieldpath.Index("certificate_manager_certificates", i), name)
			}
		}),
	}
}
