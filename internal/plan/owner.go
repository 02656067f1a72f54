package plan

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// labelsField is the name of the field that holds the resource's own labels, or "".
func (g *Goal) labelsField() string {
	fields := g.Def.Schema.Fields
	if at := slices.IndexFunc(fields, func(f *schema.Field) bool { return f.Is(schema.Labels) }); at >= 0 {
		return fields[at].Name
	}
	return ""
}

// addOwner gives the model the owner's label, unless it has that key.
func (g *Goal) addOwner() {
	owner := g.Options.Owner
	if owner == nil || g.labelsField() == "" {
		return
	}
	labels := model.At[map[string]string](g.Want, g.labelsField())
	if *labels != nil && len(*labels) == 0 {
		// An empty map asks for the removal of every other label, and has to go on doing so.
		g.Options.Clear = append(g.Options.Clear, g.labelsField())
	}
	if _, has := (*labels)[owner.Key]; !has {
		model.MergeInto(labels, map[string]string{owner.Key: owner.Value})
	}
}

// CheckOwnable finds an owner given for a kind that cannot show one.
func (g *Goal) CheckOwnable() []check.Problem {
	if g.Options.Owner == nil || g.labelsField() != "" {
		return nil
	}
	return []check.Problem{{Code: check.Unsupported, Message: "OwnedBy needs a label, and a " + g.Def.Name + " has none"}}
}

func (g *Goal) checkOwner() []check.Problem {
	owner := g.Options.Owner
	if owner == nil || g.labelsField() == "" {
		return g.CheckOwnable()
	}
	if value := (*model.At[map[string]string](g.Want, g.labelsField()))[owner.Key]; value != owner.Value {
		return []check.Problem{{Field: fieldpath.Key(g.labelsField(), owner.Key), Code: check.Conflict,
			Message: "must be " + check.Quote(owner.Value) + ", as given to OwnedBy; got " + check.Quote(value)}}
	}
	return nil
}

// ownership refuses any write to a stranger's resource. Some kinds get their labels only after the create.
func (g *Goal) ownership(p *Plan, ledger *Ledger) *Refusal {
	owner := g.Options.Owner
	if owner == nil || p.Live.Model == nil || p.Action == None || ledger.Made() {
		return nil
	}
	switch value, has := (*model.At[map[string]string](p.Live.Model, g.labelsField()))[owner.Key]; {
	case !has:
		return refuse(NotOwned, "the live resource has no label %s", check.Quote(owner.Key))
	case value != owner.Value:
		return refuse(NotOwned, "the live resource's label %s is %s, not %s", check.Quote(owner.Key), check.Quote(value), check.Quote(owner.Value))
	}
	return nil
}
