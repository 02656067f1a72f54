package manifest

import (
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/doctree"
)

// configuration indexes the part of a plan that shows the expressions as they were written.
type configuration struct {
	modules map[string]*module // by the address of an instance
	indexed map[*doctree.Node]map[string]*doctree.Node
	// instances holds the resources by their address, with and without the key of count or for_each.
	instances map[string][]*resource
}

// module is one instance of a module. Its nodes are nil if the plan does not show them.
type module struct {
	address    string
	parent     *module
	call, body *doctree.Node
	resources  map[string]*doctree.Node // by "type.name"
}

func newConfiguration(root *doctree.Node) *configuration {
	c := &configuration{modules: map[string]*module{}, indexed: map[*doctree.Node]map[string]*doctree.Node{}, instances: map[string][]*resource{}}
	c.modules[""] = &module{body: root, resources: c.index(root)}
	return c
}

func (c *configuration) index(body *doctree.Node) map[string]*doctree.Node {
	if c.indexed[body] == nil {
		c.indexed[body] = map[string]*doctree.Node{}
		resources := body.Get("resources")
		for i := range resources.All() {
			c.indexed[body][resources.At(i).Get("address").Value()] = resources.At(i)
		}
	}
	return c.indexed[body]
}

// module returns the instance at an address such as module.gke.module.probe["api"].
func (c *configuration) module(address string) *module {
	m := c.modules[""]
	for steps := splitAddress(address); len(steps) >= 2 && m.body != nil; steps = steps[2:] {
		m = c.child(m, steps[1])
	}
	return m
}

func (c *configuration) child(parent *module, step string) *module {
	address := parent.prefix() + "module." + step
	if c.modules[address] == nil {
		call := parent.body.Get("module_calls", withoutKey(step))
		c.modules[address] = &module{address, parent, call, call.Get("module"), c.index(call.Get("module"))}
	}
	return c.modules[address]
}

func (m *module) prefix() string {
	if m.address == "" {
		return ""
	}
	return m.address + "."
}

// splitAddress splits at the dots that are not inside a quoted key.
func splitAddress(address string) []string {
	var steps []string
	start := 0
	for i := 0; i < len(address); i++ {
		switch address[i] {
		case '"':
			quoted, err := strconv.QuotedPrefix(address[i:])
			if err != nil {
				return append(steps, address[start:])
			}
			i += len(quoted) - 1
		case '.':
			steps, start = append(steps, address[start:i]), i+1
		}
	}
	return append(steps, address[start:])
}

func withoutKey(step string) string {
	name, _, _ := strings.Cut(step, "[")
	return name
}

// behind returns the expression that gives a module's variable or output its value, and the module
// that holds it. Both are nil for any other reference.
func (c *configuration) behind(m *module, steps []string) (*module, *doctree.Node) {
	switch {
	case steps[0] == "var" && len(steps) > 1 && m.parent != nil:
		return m.parent, m.call.Get("expressions", withoutKey(steps[1]))
	case steps[0] == "module" && len(steps) > 2:
		child := c.child(m, steps[1])
		return child, child.body.Get("outputs", withoutKey(steps[2]), "expression")
	default:
		return nil, nil
	}
}

// register makes a resource, whose address in its module is local, a target for references.
func (c *configuration) register(res *resource, local string) {
	c.instances[res.name] = append(c.instances[res.name], res)
	if whole := c.module(res.change.module).prefix() + local; whole != res.name {
		c.instances[whole] = append(c.instances[whole], res)
	}
}

// referredCluster returns the cluster that a resource's "cluster" expression leads to, through
// variables and outputs too. It returns nil unless that can only be one cluster.
func (c *configuration) referredCluster(res *resource) *resource {
	s := search{configuration: c, typeName: res.typ.parent, seen: map[[2]any]bool{}}
	if !s.follow(c.module(res.change.module), res.change.expressions.Get("cluster")) {
		return nil
	}
	return s.found
}

type search struct {
	*configuration
	typeName string
	seen     map[[2]any]bool // modules and expressions
	found    *resource
}

// follow reports whether all that an expression refers to is understood, and agrees with s.found.
func (s *search) follow(m *module, expression *doctree.Node) bool {
	if expression == nil || s.seen[[2]any{m, expression}] {
		return expression != nil
	}
	s.seen[[2]any{m, expression}] = true
	previous := ""
	for _, reference := range expression.Get("references").All() {
		// Terraform lists each reference, and then its shorter forms.
		shorter := strings.HasPrefix(previous, reference.Text+".") || strings.HasPrefix(previous, reference.Text+"[")
		if previous = reference.Text; !shorter && !s.reach(m, splitAddress(reference.Text)) {
			return false
		}
	}
	return true
}

func (s *search) reach(m *module, steps []string) bool {
	switch {
	case len(steps) < 2:
		return false
	case steps[0] == "each" || steps[0] == "count":
		return true
	case steps[0] == "var" && m.parent == nil:
		return true
	case steps[0] == s.typeName:
		instances := s.instances[m.prefix()+steps[0]+"."+steps[1]]
		if len(instances) != 1 || instances[0].typ.terraform != s.typeName || (s.found != nil && s.found != instances[0]) {
			return false
		}
		s.found = instances[0]
		return true
	default:
		return s.follow(s.behind(m, steps))
	}
}
