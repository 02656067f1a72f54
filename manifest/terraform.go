package manifest

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// change is what a plan says about one resource.
type change struct {
	*doctree.Node
	module string // the address of the module's instance, or "" for the root
	// expressions is the resource's block in the configuration, or nil if the plan lacks it.
	expressions *doctree.Node
	before      *decoded // decoded on first use
}

func (r *reader) readPlan(root *doctree.Node) error {
	version, changes := root.Get("format_version"), root.Get("resource_changes")
	switch major, _, _ := strings.Cut(version.Text, "."); {
	case major != "0" && major != "1":
		return doctree.Errorf(version.Position, "a plan's format_version must be 1.x, got %s", describe(version))
	case changes == nil && root.Get("planned_values") == nil:
		return doctree.Errorf(root.Position, "this is not a plan; name the saved plan, as in terraform show -json plan.bin")
	case isTrue(root.Get("errored")):
		return doctree.Errorf(root.Get("errored").Position, "Terraform failed to finish this plan, so it lacks resources; fix what Terraform reported")
	case !changes.Is(doctree.Array) && !changes.Is(doctree.Null):
		return doctree.Errorf(changes.Position, "resource_changes must be a list, got %s", describe(changes))
	}
	config := newConfiguration(root.Get("configuration", "root_module"))
	hidden := findHiddenUnknowns(root, config)
	for i := range changes.All() {
		if err := r.readChange(changes.At(i), config, hidden); err != nil {
			return err
		}
	}
	for _, res := range r.resources {
		if res.typ.parent != "" && res.doubts("cluster") {
			res.cluster = config.referredCluster(res)
		}
	}
	return nil
}

func (r *reader) readChange(n *doctree.Node, config *configuration, hidden hiddenUnknowns) error {
	address, typeName, body := n.Get("address").Value(), n.Get("type").Value(), n.Get("change")
	actions := body.Get("actions").All()
	if address == "" || typeName == "" || len(actions) == 0 {
		return doctree.Errorf(n.Position, "an item of resource_changes must have an address, a type and a change with actions")
	}
	does := func(action string) bool {
		return slices.ContainsFunc(actions, func(n doctree.Node) bool { return n.Text == action })
	}
	t, creates := typeNamed(typeName), does("create")
	if t == nil || n.Get("mode").Value() == "data" || (!creates && (does("delete") || does("forget"))) {
		r.skipped = append(r.skipped, address)
		return nil
	}
	after := body.Get("after")
	if !after.Is(doctree.Object) {
		return doctree.Errorf(body.Position, "the change to %s must have the values after it", check.Quote(address))
	}
	c := &change{Node: body, module: n.Get("module_address").Value()}
	local := typeName + "." + n.Get("name").Value()
	m := config.module(c.module)
	declaration := m.resources[local]
	c.expressions = declaration.Get("expressions")

	dynamic := hidden.mayReach(address) || config.eachMayBeUnknown(m, declaration)
	properties := settler{state: !creates, dynamic: dynamic}.object(t.plan(), after, body.Get("after_unknown"), c.expressions)
	res := r.add(address, t, n.Position, &properties)
	res.change, res.exists = c, !creates
	// Without the configuration, any two resources may have different defaults.
	if res.provider = declaration.Get("provider_config_key").Value(); res.provider == "" {
		res.provider = address
	}
	config.register(res, local)
	return nil
}

// newFaults narrows the faults of a resource that exists to those that the plan brings about.
func (r *reader) newFaults(res *resource, faults []fault) ([]fault, error) {
	before := r.before(res)
	if before == nil {
		return faults, nil
	}
	if filled := filledIn(res.typ.plan(), "", res.change.Get("after"), res.change.Get("before"), res.change.expressions); len(filled) > 0 {
		var err error
		if faults, err = r.faultsOf(res, filled...); err != nil {
			return nil, err
		}
	}
	accepted, err := r.validate(before, r.before(res.cluster), true, nil)
	// An item may have moved in its list.
	return without(faults, slices.Concat(before.faults, accepted), func(f fault) string {
		return fieldpath.WithoutIndexes(f.Field) + ": " + f.Message
	}), err
}

// before returns a resource as Google has it, or nil if it is new.
func (r *reader) before(res *resource) *decoded {
	if res == nil || !res.change.Get("before").Is(doctree.Object) {
		return nil
	}
	if c := res.change; c.before == nil {
		properties := settler{state: true}.object(res.typ.plan(), c.Get("before"), nil, c.expressions)
		c.before = new(r.decode(res.typ, &properties, nil))
	}
	return res.change.before
}
