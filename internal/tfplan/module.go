package tfplan

import (
	"strings"

	"github.com/gcpspec/gcpspec/internal/doctree"
)

const forEach = "for_each_expression"

// module is one instance of a module. Its nodes are nil if the Terraform plan does not show them.
type module struct {
	*memory
	parent     *module
	key        string // such as ["held"], or "" for a call without count or for_each
	call, body *doctree.Node
	children   map[string]*module // by name and key, such as pool["held"]
	// keyless is the module at the same address without any keys. It stands for all the instances,
	// and holds their declarations by "type.name".
	keyless      *module
	declarations map[string]*doctree.Node
	// instances holds the resources that remain, by their address in the module with and without its key.
	instances map[string][]*Resource
	// eachMayBeUnknown says that the for_each of this module, or of one around it, may hold an unknown value.
	eachMayBeUnknown bool
}

// expression is a node of the configuration, with the module in which its names have their meaning.
type expression struct {
	in   *module
	node *doctree.Node
}

// memory is what the modules of one Terraform plan share, so that no expression is followed twice.
type memory struct {
	origins           map[expression]Origin
	moreThanVariables map[expression]bool
	followed          int
}

func newRootModule(body *doctree.Node) *module {
	m := &module{memory: &memory{origins: map[expression]Origin{}, moreThanVariables: map[expression]bool{}}, body: body}
	m.declare()
	return m
}

// declare makes m a keyless module.
func (m *module) declare() {
	m.keyless = m
	resources := m.body.Get("resources")
	m.declarations = make(map[string]*doctree.Node, len(resources.All()))
	for i := range resources.All() {
		m.declarations[resources.At(i).Get("address").Value()] = resources.At(i)
	}
}

func (m *module) child(nameAndKey string) *module {
	if known := m.children[nameAndKey]; known != nil {
		return known
	}
	name := withoutKey(nameAndKey)
	call := m.body.Get("module_calls", name)
	child := &module{memory: m.memory, parent: m, key: nameAndKey[len(name):], call: call, body: call.Get("module")}
	child.eachMayBeUnknown = m.eachMayBeUnknown || m.keyless.isMoreThanVariables(call.Get(forEach))
	if m == m.keyless && name == nameAndKey {
		child.declare()
	} else {
		child.keyless = m.keyless.child(name)
	}
	if m.children == nil {
		m.children = map[string]*module{}
	}
	m.children[nameAndKey] = child
	return child
}

// locate returns the module that holds an address, and the rest of the address.
func (m *module) locate(address []string) (*module, []string) {
	for len(address) > 2 && address[0] == "module" {
		m, address = m.child(address[1]), address[2:]
	}
	return m, address
}

// declaration returns the configuration of a resource, by its address in the module.
func (m *module) declaration(local []string) *doctree.Node {
	return m.keyless.declarations[withoutKeys(local)]
}

func (m *module) register(r *Resource, local []string) {
	if m.instances == nil {
		m.instances = map[string][]*Resource{}
	}
	exact, all := strings.Join(local, "."), withoutKeys(local)
	r.declared, r.key = all, strings.TrimPrefix(exact, all)
	m.instances[exact] = append(m.instances[exact], r)
	if all != exact {
		m.instances[all] = append(m.instances[all], r)
	}
}

// behind returns the expression that gives a module's variable or output its value. For any other
// reference, ok is false.
func (m *module) behind(reference []string) (e expression, ok bool) {
	switch {
	case reference[0] == "var" && len(reference) > 1 && m.parent != nil:
		return expression{m.parent, m.call.Get("expressions", withoutKey(reference[1]))}, true
	case reference[0] == "module" && len(reference) > 2:
		// The instances that hold no resource are all alike, and to tell them apart could take
		// exponential time. One without a key stands for them.
		child := m.children[reference[1]]
		if child == nil {
			child = m.child(withoutKey(reference[1]))
		}
		return expression{child, child.body.Get("outputs", withoutKey(reference[2]), "expression")}, true
	default:
		return expression{}, false
	}
}
