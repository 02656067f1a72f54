package manifest

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// The keys of a Pulumi YAML program, with those of the project file that it shares, and of a resource.
var (
	programKeys = []string{
		"resources", "name", "runtime", "description", "config", "configuration", "variables", "outputs",
		"author", "backend", "components", "license", "main", "namespace", "options", "packages", "plugins",
		"pulumi", "requiredPulumiVersion", "stackConfigDir", "template", "website", "$schema",
	}
	resourceKeys = []string{"type", "properties", "options", "get", "name", "defaultProvider"}
)

// program is a manifest being read.
type program struct {
	*reader
	variables *scope
	declared  map[string]*doctree.Node
	modelled  map[string]*resource
	nearTypes map[string]string
	facts     facts
}

func (r *reader) readProgram(root *doctree.Node) error {
	resources, singular := lookup(root, "resources"), lookup(root, "resource")
	switch {
	case resources == nil && singular != nil:
		return doctree.Errorf(singular.Position, `a manifest has "resources", not "resource"; for a Terraform configuration, give its plan from terraform show -json`)
	case resources == nil:
		return doctree.Errorf(root.Position, `this is neither a manifest, which has "resources" at the top, nor a plan from terraform show -json`)
	case !resources.Is(doctree.Object) && !resources.Is(doctree.Null):
		return doctree.Errorf(resources.Position, "resources must be a map of names to resources, got %s", describe(resources))
	}
	if err := checkResourceCount(resources); err != nil {
		return err
	}
	// Keys that hold anchors are the usual place for shared settings.
	top := *root
	top.Items = slices.DeleteFunc(slices.Clone(root.Items), func(member doctree.Node) bool {
		return (member.Anchors || strings.HasPrefix(strings.ToLower(member.Key), "x-")) && indexOfKey(programKeys, member.Key) < 0
	})
	r.checkKeys("", "", &top, programKeys)
	r.checkProviderSettings(root)

	p := &program{r, newScope(r, root, resources), map[string]*doctree.Node{}, map[string]*resource{}, map[string]string{}, newFacts()}
	for i := range resources.Items {
		p.declare(&resources.Items[i])
	}
	for _, res := range r.resources {
		declaration := p.declared[res.name]
		from := &referrer{p, res}
		r.fill(res, decoding{referrer: from})
		from.joinCluster()
		p.nameAutomatically(res, lookup(declaration, "type").Text)
		p.readOptions(res, p.variables.resolve(lookup(declaration, "options")))
	}
	return p.variables.err
}

// checkKeys reports the keys of an object that are unknown or repeated, and whether there were none.
func (r *reader) checkKeys(resource, path string, object *doctree.Node, known []string) bool {
	before := len(r.problems)
	first := make([]*doctree.Node, len(known))
	for i := range object.Items {
		member := &object.Items[i]
		key, code, message := keyInPath(shorten(member.Key)), gcpspec.CodeUnknownField, "is not a known key here"
		switch at := indexOfKey(known, member.Key); {
		case at < 0:
			if nearest := r.nearest(member.Key, known); nearest != "" {
				message += " (did you mean " + nearest + "?)"
			}
		case first[at] != nil:
			key, code, message = known[at], gcpspec.CodeDuplicate, givenTwice(first[at], member.Key)
		default:
			first[at] = member
			continue
		}
		r.report(resource, newFault(member.Position, fieldpath.Child(path, key), code, message))
	}
	return len(r.problems) == before
}

func (p *program) declare(n *doctree.Node) {
	name := n.Key
	fail := func(at *doctree.Node, field string, code gcpspec.Code, message string) {
		p.report(name, newFault(at.Position, field, code, message))
	}
	if first := p.declared[name]; first != nil {
		fail(n, "", gcpspec.CodeDuplicate, givenTwice(first, name))
		return
	}
	p.declared[name] = n
	if n.Kind != doctree.Object {
		fail(n, "", gcpspec.CodeInvalid, "must be an object with a type and properties, got "+describe(n))
		return
	}
	keysRight := p.checkKeys(name, "", n, resourceKeys)
	typeName, properties, get := lookup(n, "type"), lookup(n, "properties"), lookup(n, "get")
	switch t := typeNamed(typeName.Value()); {
	case typeName.Value() == "":
		if keysRight {
			fail(n, "type", gcpspec.CodeRequired, "is required: a name such as google_container_cluster or gcp:container:Cluster")
		}
	case t == nil && p.nearType(typeName.Text) != "":
		fail(typeName, "type", gcpspec.CodeInvalid, "there is no type "+check.Quote(typeName.Text)+" (did you mean "+p.nearType(typeName.Text)+"?)")
	case t == nil || (!get.Is(doctree.Null) && properties.Is(doctree.Null)):
		p.skipped = append(p.skipped, name)
		if flag := lookup(n, "defaultProvider"); strings.EqualFold(typeName.Text, "pulumi:providers:gcp") && isTrue(flag) && !p.checkOnly {
			fail(flag, "defaultProvider", gcpspec.CodeUnsupported, notFromFiles)
		}
	case !get.Is(doctree.Null):
		fail(get, "get", gcpspec.CodeConflict, "cannot be set together with properties; keep one of them")
	case properties == nil && !keysRight:
		// The properties are under a wrong key, which has been reported.
	default:
		res, options := p.add(name, t, n.Position, p.variables.resolve(properties)), p.variables.resolve(lookup(n, "options"))
		res.provider = lookup(options, "provider").Value() + lookup(options, "parent").Value()
		p.modelled[name] = res
	}
}

func (p *program) nearType(name string) string {
	near, ok := p.nearTypes[name]
	if !ok && len(p.nearTypes) < maxSuggestions {
		near = nearType(name)
		p.nearTypes[name] = near
	}
	return near
}

func isTrue(n *doctree.Node) bool {
	text, _ := boolText(n.Value())
	return text == "true"
}

// nameAutomatically allows for the name that Pulumi makes up for a resource that has none.
func (r *reader) nameAutomatically(res *resource, typeName string) {
	plan, v := schema.Open(res.model)
	name, prefix := plan.Field("name"), plan.Field("name_prefix")
	switch {
	case !strings.Contains(typeName, ":"), name == nil, name.ID == "", res.doubts("name"):
	case name.In(v).Len() > 0:
	case prefix != nil && (prefix.In(v).Len() > 0 || res.doubts(prefix.Name)):
	default:
		res.unknown = append(res.unknown, "name")
		if !r.checkOnly {
			res.faults = append(res.faults, newFault(res.at, "name", gcpspec.CodeRequired, "is required, because only Pulumi can make up a name and remember it"))
		}
	}
}
