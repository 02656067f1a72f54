package manifest

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/doctree"
)

// hiddenUnknowns tells where a dynamic block with an unknown for_each may be. A plan's
// configuration omits dynamic blocks, so such a block looks just like one that was left to Google.
// But the plan lists the attributes that it depends on: if every unknown one is used by an
// expression that the plan shows, there is no sign of such a block.
type hiddenUnknowns struct {
	unlisted bool            // the plan is from before Terraform 1.2, which brought the list
	sources  map[string]bool // the resources that have an unknown attribute in hidden use
}

// mayReach reports whether a resource may have a dynamic block that is unknown as a whole.
func (h hiddenUnknowns) mayReach(address string) bool {
	return h.unlisted || len(h.sources) > 1 || (len(h.sources) == 1 && !h.sources[address])
}

func findHiddenUnknowns(plan *doctree.Node, config *configuration) hiddenUnknowns {
	version := plan.Get("format_version").Value()
	hidden := hiddenUnknowns{unlisted: version == "1.0" || strings.HasPrefix(version, "0."), sources: map[string]bool{}}
	relevant := plan.Get("relevant_attributes").All()
	if len(relevant) == 0 {
		return hidden
	}
	shown := uses{config, map[string]bool{}}
	shown.add(config.module(""), config.module("").body.Get("outputs"))
	masks := map[string][]*doctree.Node{}
	for _, n := range plan.Get("resource_changes").All() {
		address := withoutKeys(n.Get("address").Value())
		masks[address] = append(masks[address], n.Get("change", "after_unknown"))
		if len(masks[address]) == 1 {
			m := config.module(n.Get("module_address").Value())
			shown.add(m, m.resources[strings.TrimPrefix(address, withoutKeys(m.prefix()))].Get("expressions"))
		}
	}
	for _, n := range relevant {
		source := n.Get("resource").Value()
		resource, attribute := withoutKeys(source), n.Get("attribute").At(0).Value()
		reference := strings.TrimSuffix(resource+"."+attribute, ".")
		unknown := func(mask *doctree.Node) bool {
			if attribute != "" {
				mask = mask.Get(attribute)
			}
			return anyTrue(mask)
		}
		if !shown.references[reference] && slices.ContainsFunc(masks[resource], unknown) {
			hidden.sources[source] = true
		}
	}
	return hidden
}

// eachMayBeUnknown reports whether the for_each of a resource, or of a module around it, is made of
// more than variables. The plan's list misses what reaches a resource by way of each.value.
func (c *configuration) eachMayBeUnknown(m *module, declaration *doctree.Node) bool {
	const key = "for_each_expression"
	used := uses{c, map[string]bool{}}
	for used.add(m, declaration.Get(key)); m.parent != nil; m = m.parent {
		used.add(m.parent, m.call.Get(key))
	}
	for address := range used.references {
		if !strings.Contains("."+address, ".var.") {
			return true
		}
	}
	return false
}

func anyTrue(mask *doctree.Node) bool {
	return isTrue(mask) || slices.ContainsFunc(mask.All(), func(inner doctree.Node) bool { return anyTrue(&inner) })
}

// withoutKeys drops the keys of count and for_each from an address.
func withoutKeys(address string) string {
	steps := splitAddress(address)
	for i, step := range steps {
		steps[i] = withoutKey(step)
	}
	return strings.Join(steps, ".")
}

// uses gathers what expressions refer to, through variables and outputs too.
type uses struct {
	*configuration
	references map[string]bool // whole addresses, without keys
}

func (u uses) add(m *module, expressions *doctree.Node) {
	for _, member := range expressions.All() {
		switch member.Key {
		case "constant_value":
		case "references":
			for _, reference := range member.Items {
				u.addReference(m, reference.Text)
			}
		default:
			u.add(m, &member)
		}
	}
}

func (u uses) addReference(m *module, reference string) {
	address := withoutKeys(m.prefix() + reference)
	if u.references[address] {
		return
	}
	u.references[address] = true
	if other, expression := u.behind(m, splitAddress(reference)); other != nil {
		u.add(other, expression)
	}
}
