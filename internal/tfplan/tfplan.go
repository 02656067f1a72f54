// Package tfplan reads a Terraform plan, as "terraform show -json" prints it: what is to happen to
// each resource, its values before and after, and what its configuration refers to.
//
// It knows no resource type. The caller brings the schema by which values become properties.
package tfplan

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
)

// Unread are the top-level members that only repeat the resources, so a parser may skip them.
var Unread = []string{"planned_values", "prior_state", "resource_drift"}

// Resource is one instance of a resource or data source. The resources of one Terraform plan share
// what they learn, so they are not safe for concurrent use.
type Resource struct {
	// Address is such as module.pool["held"].google_container_node_pool.this.
	Address string
	Type    string
	Data    bool
	// Actions are Terraform's words, in its order. A replacement has both "create" and "delete".
	Actions []string
	// Provider names the provider configuration whose defaults apply. It is "" if that is not shown.
	Provider string
	// Before is the prior state, and After the planned values. Either may be nil or null.
	// What Terraform marks as sensitive is marked in them.
	Before, After *doctree.Node
	doctree.Position

	module *module
	// declared is its address in the module without the key, and key is such as [0] or ["held"].
	declared, key string
	// unknown has the shape of After, and is true where a value is known only after apply.
	unknown *doctree.Node
	// expressions is the resource's block in the configuration, or nil if that is not shown.
	expressions *doctree.Node
	// each is the expression of its for_each, if it has one.
	each *doctree.Node
	// dynamic says that a block may be a dynamic one whose for_each is not known.
	dynamic bool
}

// Creates reports whether the resource is to be created, be it new or a replacement.
func (r *Resource) Creates() bool { return slices.Contains(r.Actions, "create") }

// Deletes reports whether the resource is to be deleted, be it for good or for a replacement.
func (r *Resource) Deletes() bool { return slices.Contains(r.Actions, "delete") }

// Stays reports whether the resource exists, and is to be left as it is.
func (r *Resource) Stays() bool { return slices.Equal(r.Actions, []string{"no-op"}) }

// Remains reports whether Terraform will still have the resource after apply.
func (r *Resource) Remains() bool {
	return r.Creates() || (!r.Deletes() && !slices.Contains(r.Actions, "forget"))
}

// Is reports whether a document claims to come from "terraform show -json".
func Is(root *doctree.Node) bool { return root.Get("format_version") != nil }

// Read returns the resources of a Terraform plan in its order. It sorts the document's large objects.
func Read(root *doctree.Node) ([]*Resource, error) {
	root.SortLargeObjects()
	if err := checkHead(root); err != nil {
		return nil, err
	}
	top := newRootModule(root.Get("configuration", "root_module"))
	changes := root.Get("resource_changes")
	resources := make([]*Resource, len(changes.All()))
	for i := range resources {
		r, err := readResource(changes.At(i), top)
		if err != nil {
			return nil, err
		}
		resources[i] = r
	}
	hidden := findHiddenUnknowns(root, top, resources)
	for _, r := range resources {
		r.dynamic = r.dynamic || hidden.mayReach(r.Address)
	}
	return resources, nil
}

func checkHead(root *doctree.Node) error {
	version, changes, errored := root.Get("format_version"), root.Get("resource_changes"), root.Get("errored")
	major, _, _ := strings.Cut(version.Value(), ".")
	switch {
	case version != nil && major != "0" && major != "1":
		return doctree.Errorf(version.Position, "a Terraform plan's format_version must be 1.x, got %s", check.Quote(version.Text))
	case changes == nil && root.Get("planned_values") == nil:
		return doctree.Errorf(root.Position, "this is not a Terraform plan; name the saved one, as in terraform show -json plan.bin")
	case isTrue(errored):
		return doctree.Errorf(errored.Position, "Terraform failed to finish this plan, so it lacks resources; fix what Terraform reported")
	case !changes.Is(doctree.Array) && !changes.Is(doctree.Null):
		return doctree.Errorf(changes.Position, "resource_changes must be a list")
	}
	return nil
}

func readResource(n *doctree.Node, top *module) (*Resource, error) {
	change := n.Get("change")
	r := &Resource{
		Address:  n.Get("address").Value(),
		Type:     n.Get("type").Value(),
		Data:     n.Get("mode").Value() == "data",
		Before:   change.Get("before"),
		After:    change.Get("after"),
		Position: n.Position,
		unknown:  change.Get("after_unknown"),
	}
	markSensitive(r.Before, change.Get("before_sensitive"))
	markSensitive(r.After, change.Get("after_sensitive"))
	for _, action := range change.Get("actions").All() {
		r.Actions = append(r.Actions, action.Text)
	}
	if r.Address == "" || r.Type == "" || len(r.Actions) == 0 {
		return nil, doctree.Errorf(n.Position, "an item of resource_changes must have an address, a type and a change with actions")
	}
	m, local := top.locate(splitAddress(r.Address))
	declaration := m.declaration(local)
	r.module = m
	r.expressions = declaration.Get("expressions")
	r.Provider = declaration.Get("provider_config_key").Value()
	r.each = declaration.Get(forEach)
	r.dynamic = m.eachMayBeUnknown || m.keyless.isMoreThanVariables(r.each)
	if r.Remains() {
		m.register(r, local)
	}
	return r, nil
}

func isTrue(n *doctree.Node) bool { return n.Value() == "true" }
