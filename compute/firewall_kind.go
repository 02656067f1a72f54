package compute

import (
	"net/http"
	"slices"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

var firewallKind = define("firewall", "Firewall", func() row[Firewall] {
	return row[Firewall]{
		collection:  global("firewalls", api.NewFirewallsRESTClient),
		updates:     []update{inspect(inspectFirewall), patchFirewall(unary((*api.FirewallsClient).Patch))},
		rules:       firewallRules(),
		formats:     addressingFormats(),
		forms:       addressingForms(),
		mapping:     []model.Hook{model.HookOn(encodeFirewallLogs, decodeFirewallLogs)},
		hooks:       kind.Hooks[Firewall]{Prepare: prepareFirewall, Settle: settleFirewall},
		notSettings: []string{"logConfig.enable"},
	}
})

// patchFirewall makes every change in one call, so that no half-changed rule is ever enforced. A
// firewall has no fingerprint, so a PUT could undo what another writer did to other fields.
func patchFirewall(m method) update {
	fields := []string{
		"description", "network", "priority", "disabled", "allows", "denies", "source_ranges", "source_tags", "source_service_accounts",
		"destination_ranges", "target_tags", "target_service_accounts", "log_config", "enable_logging",
	}
	return update{method: m, fields: fields, calls: func(w writer) []kind.Call {
		body := wire.Object{}
		for _, name := range fields {
			if !w.Changed(name) {
				continue
			}
			// What is removed goes as an empty value, which is what Terraform and gcloud send.
			switch field := w.def.Schema.Field(name); {
			case name == "log_config" || name == "enable_logging":
				body["logConfig"] = firewallLogPatch(w.Delta)
			case w.Next.Body[field.Wire] != nil:
				body[field.Wire] = w.Next.Body[field.Wire]
			case field.Shape == schema.Scalar:
				body[field.Wire] = ""
			default:
				body[field.Wire] = []any{}
			}
		}
		return []kind.Call{w.call(http.MethodPatch, "", body)}
	}}
}

func firewallLogPatch(d *kind.Delta) wire.Object {
	if !model.Value(d.Next.Model.(*Firewall).EnableLogging) {
		return wire.Object{"enable": false}
	}
	return d.Message("logConfig")
}

func encodeFirewallLogs(f *Firewall, object wire.Object, _ ref.ID) {
	if f.LogConfig != nil {
		wire.Set(object, "logConfig.enable", true)
	}
}

// decodeFirewallLogs says it once, by the block, so that editing a model that was read cannot leave the two at odds.
func decodeFirewallLogs(f *Firewall, _ wire.Object) {
	if !model.Value(f.EnableLogging) {
		f.LogConfig = nil
	}
	f.EnableLogging = nil
}

func prepareFirewall(live, want *Firewall) {
	for _, f := range []*Firewall{live, want} {
		if f.LogConfig != nil {
			f.EnableLogging = new(true)
		}
	}
}

func (f *Firewall) hasSources() bool {
	return len(f.SourceRanges)+len(f.SourceTags)+len(f.SourceServiceAccounts) > 0
}

// peerRanges returns the list that Google fills with every address if the rule names no peer, and whether it names none.
func (f *Firewall) peerRanges() (field string, ranges *[]string, none bool) {
	if f.Direction == FirewallDirectionEgress {
		return "destination_ranges", &f.DestinationRanges, len(f.DestinationRanges) == 0
	}
	return "source_ranges", &f.SourceRanges, !f.hasSources()
}

func settleFirewall(live, want, next *Firewall) {
	// Sources add up, so a list that stayed behind would keep the rule open to more than the model says.
	for _, field := range []string{"source_ranges", "source_tags", "source_service_accounts"} {
		if want.hasSources() && len(*model.At[[]string](want, field)) == 0 {
			*model.At[[]string](next, field) = nil
		}
	}
	_, before, _ := live.peerRanges()
	if _, after, none := next.peerRanges(); none && slices.Equal(*before, []string{everyIPv4Address}) {
		*after = *before
	}

	blockCleared := live.LogConfig != nil && next.LogConfig == nil
	switch {
	case !model.Value(next.EnableLogging):
		next.LogConfig = nil
	case blockCleared && want.EnableLogging == nil:
		next.EnableLogging = new(false)
	case blockCleared:
		next.LogConfig = live.LogConfig
	}
}

func inspectFirewall(d *kind.Delta, live, next *Firewall) {
	_, _, noneBefore := live.peerRanges()
	if field, _, none := next.peerRanges(); none && !noneBefore && !d.Replace {
		d.Refuse(field, "would be left empty, which makes the rule match every address; write %s if you mean that", everyIPv4Address)
	}
}

func firewallRules() []check.Rule {
	return []check.Rule{
		check.On("firewall-one-action", "Terraform provider: firewall allow, deny", "A rule either allows or denies.", func(r check.Report, f *Firewall) {
			r.Exclusive(check.If("allows", len(f.Allows) > 0), check.If("denies", len(f.Denies) > 0))
			if len(f.Allows)+len(f.Denies) == 0 {
				r.Missing("allows", "needs at least one item, unless denies has one").Reads("denies")
			}
		}),
		check.On("firewall-network-project", moduleRepos+"bastion-host/issues/5", "A rule is in the project of its network, which for a Shared VPC is the host project.", func(r check.Report, f *Firewall) {
			if host := ref.Parse(f.Network).Project; f.Project != "" && host != "" && !ref.SameProject(f.Project, host) {
				r.Conflict("network", "is in the project %s, so the rule has to be there too, not in %s", check.Quote(host), check.Quote(f.Project)).Reads("project")
			}
		}),
		check.On("firewall-ports-protocol", "API: Firewall.allowed.ports; gcloud adds SCTP", "Ports go with TCP, UDP and SCTP.", func(r check.Report, t *FirewallTraffic) {
			if len(t.Ports) > 0 && !hasPorts(t.Protocol) {
				r.Conflict("ports", "can be set only if protocol is tcp, udp or sctp, got %s", check.Quote(t.Protocol)).Reads("protocol")
			}
		}),
		check.On("firewall-tags-or-accounts", "API: Firewall.sourceServiceAccounts, targetServiceAccounts", "A rule names machines by tag or by service account, not both.", func(r check.Report, f *Firewall) {
			accounts := []check.Given{check.If("source_service_accounts", len(f.SourceServiceAccounts) > 0), check.If("target_service_accounts", len(f.TargetServiceAccounts) > 0)}
			for _, tags := range []check.Given{check.If("source_tags", len(f.SourceTags) > 0), check.If("target_tags", len(f.TargetTags) > 0)} {
				if tags.Is {
					r.Forbid(tags.Field, "cannot be set together with "+tags.Field+"; use tags or service accounts throughout", accounts...)
				}
			}
		}),
		check.On("firewall-egress-sources", "API: Firewall.direction; Terraform provider: source_service_accounts", "An egress rule has no source tags or source service accounts.", func(r check.Report, f *Firewall) {
			if f.Direction == FirewallDirectionEgress {
				r.Forbid("direction", "cannot be set on an EGRESS rule, whose targets are its sources",
					check.If("source_tags", len(f.SourceTags) > 0), check.If("source_service_accounts", len(f.SourceServiceAccounts) > 0))
			}
		}),
		check.On("firewall-logging-off", "API: FirewallLogConfig.metadata", "Logging is not both configured and turned off.", func(r check.Report, f *Firewall) {
			if f.LogConfig != nil && f.EnableLogging != nil && !*f.EnableLogging {
				r.Conflict("enable_logging", "cannot be false while log_config is set, which turns logging on").Reads("log_config")
			}
		}),
		check.On("firewall-open-ingress", "Terraform provider: firewall source_ranges", "An ingress rule that allows names its sources.", func(r check.Report, f *Firewall) {
			if f.Direction != FirewallDirectionEgress && len(f.Allows) > 0 && !f.hasSources() {
				r.Missing("source_ranges", "is unset and the rule has no other source, so it allows every address; write %s if you mean that", everyIPv4Address).
					Reads("direction", "source_tags", "source_service_accounts")
			}
		}).AtCreation().Warns(),
		check.On("firewall-one-ip-version", "https://github.com/kubernetes/kops/pull/12170", "A rule's ranges are all IPv4 or all IPv6.", checkOneIPVersion).Warns(),
	}
}

func checkOneIPVersion(r check.Report, f *Firewall) {
	var first string
	var version IPVersion
	for _, field := range []string{"source_ranges", "destination_ranges"} {
		for i, block := range *model.At[[]string](f, field) {
			if version == "" {
				first, version = fieldpath.Index(field, i), versionOf(block)
			} else if other := versionOf(block); other != "" && other != version {
				r.Conflict(fieldpath.Index(field, i), "is %s, but %s is %s; make one rule for each version", other, first, version).Reads(first)
				return
			}
		}
	}
}
