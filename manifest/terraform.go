package manifest

import (
	"cmp"
	"slices"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/tfplan"
)

// change is what a Terraform plan says about one resource.
type change struct {
	*tfplan.Resource
	prior *decoded // the resource as Google has it, or nil if it is new
}

func (r *reader) readTerraformPlan(root *doctree.Node) error {
	if err := checkResourceCount(root.Get("resource_changes")); err != nil {
		return err
	}
	all, err := tfplan.Read(root)
	if err != nil {
		return err
	}
	modelled := map[*tfplan.Resource]*resource{}
	for _, planned := range all {
		t := typeNamed(planned.Type)
		if t != nil && r.checkOnly {
			r.checkProtection(planned)
		}
		if t == nil || planned.Data || !planned.Remains() {
			r.skipped = append(r.skipped, planned.Address)
			continue
		}
		properties, err := planned.Properties(t.schema(), fieldNamed)
		if err != nil {
			return err
		}
		res := r.add(planned.Address, t, planned.Position, properties)
		r.fill(res, decoding{})
		res.change, res.exists = &change{Resource: planned}, !planned.Creates()
		if prior := planned.PriorProperties(t.schema(), fieldNamed); prior != nil {
			res.change.prior = new(r.decode(t, prior, decoding{}))
		}
		// Without the configuration, any two resources may have different defaults.
		res.provider = cmp.Or(planned.Provider, planned.Address)
		modelled[planned] = res
	}
	return r.followSources(modelled)
}

var protectionRule = RuleInfo{
	Name:    "terraform-deletion-protection",
	Summary: "A Terraform plan deletes or replaces nothing whose state has deletion_protection on.",
	Source:  "Terraform provider: container_cluster",
}

// checkProtection reports a delete that will fail, after the plan's other deletes may have been made.
// It goes by the prior state, because that is what the provider reads when it deletes.
func (r *reader) checkProtection(planned *tfplan.Resource) {
	protection := planned.Before.Get("deletion_protection")
	abandons := planned.Before.Get("deletion_policy").Value() == string(gcpspec.DeletionPolicyAbandon)
	if !planned.Deletes() || !isTrue(protection) || abandons || r.skips(protectionRule.Name) {
		return
	}
	verb := "deletes"
	if planned.Creates() {
		verb = "replaces"
	}
	f := newFault(protection.Position, protection.Key, gcpspec.CodeConflict,
		"is on in Terraform's state, so the apply will fail where it "+verb+" this resource; if that is meant, apply deletion_protection = false by itself first")
	f.Rule = protectionRule.Name
	r.report(planned.Address, f)
}

// followSources gives each resource the mentions that the plan's configuration shows.
func (r *reader) followSources(modelled map[*tfplan.Resource]*resource) error {
	for _, res := range r.resources {
		sources, err := res.change.Sources(res.typ.schema(), fieldNamed)
		if err != nil {
			return err
		}
		for _, source := range sources {
			if to := modelled[source.From]; to != nil && to != res {
				res.noteSource(source, to)
			}
		}
	}
	return nil
}

func (res *resource) noteSource(source tfplan.Source, to *resource) {
	spec, property := source.Field.Ref, identifierNamed(source.Attribute)
	m := mention{path: source.Path, to: to}
	switch {
	case source.Known != "":
		// Terraform shows "${a.name}-b" as it shows a.name, so the value has to bear the reference out.
		if source.Known != model.IDOf(to.model).Name || (property != byName && source.Attribute != "") || sharesNames(spec, to.typ) {
			return
		}
		m.bond = namesake
	case source.Attribute == "" && to.typ.def().IsTargetOf(spec), property.identifies(spec, to.typ):
		m.bond = pointer
	default:
		return
	}
	res.mentions = append(res.mentions, m)
}

// newFaults narrows the faults of a resource that exists to those that Terraform is to bring about.
// The findings of a user's own rules all stand, since Google's having accepted a value says nothing of them.
func (r *reader) newFaults(res *resource, faults []fault) ([]fault, error) {
	before := res.change.prior
	if before == nil {
		return faults, nil
	}
	isPolicy := func(f fault) bool { return f.Code == gcpspec.CodePolicy }
	policies := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return !isPolicy(f) })
	if filled := res.change.FilledIn(res.typ.schema(), fieldNamed); len(filled) > 0 {
		var err error
		faults, err = r.faultsOf(res, filled...)
		if err != nil {
			return nil, err
		}
	}
	var clusterBefore *decoded
	if res.cluster != nil {
		clusterBefore = res.cluster.change.prior
	}
	accepted, err := r.validate(before, clusterBefore, true, nil)
	// An item may have moved in its list.
	faults = without(slices.DeleteFunc(faults, isPolicy), slices.Concat(before.faults, accepted), func(f fault) string {
		return fieldpath.WithoutIndexes(f.Field) + ": " + f.Message
	})
	return append(faults, policies...), err
}
