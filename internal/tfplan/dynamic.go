package tfplan

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/doctree"
)

// hiddenUnknowns tells where a dynamic block with an unknown for_each may be. A Terraform plan's
// configuration omits dynamic blocks, so such a block looks just like one that was left to Google.
// But it lists the attributes that it depends on: if every unknown one is used by an expression that
// it shows, there is no sign of such a block.
type hiddenUnknowns struct {
	unlisted bool            // the file is from before Terraform 1.2, which brought the list
	sources  map[string]bool // the resources that have an unknown attribute in hidden use
}

// mayReach reports whether a resource may have a dynamic block that is unknown as a whole.
func (h hiddenUnknowns) mayReach(address string) bool {
	return h.unlisted || len(h.sources) > 1 || (len(h.sources) == 1 && !h.sources[address])
}

// name is a reference without its keys, in a keyless module.
type name struct {
	in   *module
	text string
}

func findHiddenUnknowns(root *doctree.Node, top *module, resources []*Resource) hiddenUnknowns {
	version := root.Get("format_version").Value()
	hidden := hiddenUnknowns{unlisted: version == "1.0" || strings.HasPrefix(version, "0."), sources: map[string]bool{}}
	relevant := root.Get("relevant_attributes").All()
	if len(relevant) == 0 {
		return hidden
	}
	type attribute struct {
		resource name
		key      string // "" for the resource as a whole
	}
	nameOf := func(address string) name {
		m, local := top.locate(splitAddress(address))
		return name{m.keyless, withoutKeys(local)}
	}
	unknown := map[attribute]bool{}
	written := []expression{{top, top.body.Get("outputs")}}
	for _, r := range resources {
		written = append(written, expression{r.module.keyless, r.expressions})
		resource := nameOf(r.Address)
		for _, member := range r.unknown.All() {
			if anyTrue(&member) {
				unknown[attribute{resource, member.Key}] = true
				unknown[attribute{resource, ""}] = true
			}
		}
	}
	shown := namesIn(written)
	for _, n := range relevant {
		source := n.Get("resource").Value()
		a := attribute{nameOf(source), n.Get("attribute").At(0).Value()}
		if unknown[a] && !shown[name{a.resource.in, strings.TrimSuffix(a.resource.text+"."+a.key, ".")}] {
			hidden.sources[source] = true
		}
	}
	return hidden
}

// namesIn returns all that expressions, or blocks of them, refer to, through variables and outputs too.
func namesIn(queue []expression) map[name]bool {
	names, seen := map[name]bool{}, map[expression]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		if seen[e] {
			continue
		}
		seen[e] = true
		for i, member := range e.node.All() {
			switch member.Key {
			case "constant_value":
			case "references":
				for _, reference := range member.Items {
					parts := splitAddress(reference.Text)
					names[name{e.in, withoutKeys(parts)}] = true
					if next, ok := e.in.behind(parts); ok {
						queue = append(queue, expression{next.in.keyless, next.node})
					}
				}
			default:
				queue = append(queue, expression{e.in, &e.node.Items[i]})
			}
		}
	}
	return names
}

// isMoreThanVariables reports whether an expression draws on anything but the root module's
// variables. If a for_each does, an unknown value may reach a resource by way of each.value, which
// the list of relevant attributes misses.
func (m *module) isMoreThanVariables(node *doctree.Node) bool {
	if node == nil {
		return false
	}
	if more, known := m.moreThanVariables[expression{m, node}]; known {
		return more
	}
	more := slices.ContainsFunc(node.Get("references").All(), func(reference doctree.Node) bool {
		if !strings.HasPrefix(reference.Text, "var.") {
			return true
		}
		given, ok := m.behind(splitAddress(reference.Text))
		return ok && given.in.isMoreThanVariables(given.node)
	})
	m.moreThanVariables[expression{m, node}] = more
	return more
}

func anyTrue(mask *doctree.Node) bool {
	return isTrue(mask) || slices.ContainsFunc(mask.All(), func(inner doctree.Node) bool { return anyTrue(&inner) })
}
