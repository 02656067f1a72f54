package manifest

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/model"
)

// Pulumi's resource options, by what becomes of them when the models are to be applied.
var (
	honouredOptions = []string{"dependsOn", "protect", "retainOnDelete"}
	// These concern Pulumi's own state, plugins and display. A replacement here always deletes first.
	idleOptions    = []string{"additionalSecretOutputs", "aliases", "deleteBeforeReplace", "hideDiffs", "pluginDownloadURL", "version"}
	refusedOptions = []string{
		"customTimeouts", "deletedWith", "envVarMappings", "hooks", "ignoreChanges", "import", "parent", "provider", "providers",
		"replaceOnChanges", "replaceWith", "replacementTrigger",
	}
	optionKeys = slices.Concat(honouredOptions, idleOptions, refusedOptions)
)

const notFromFiles = "sets up the provider, which is not done from a file; remove it, and give the settings to the client"

func (p *program) readOptions(res *resource, options *doctree.Node) {
	if options.Is(doctree.Null) || p.evaluated(res, "options", options) {
		return
	}
	if options.Kind != doctree.Object {
		p.report(res.name, newFault(options.Position, "options", gcpspec.CodeInvalid, "must be an object, got "+describe(options)))
		return
	}
	p.checkKeys(res.name, "options", options, optionKeys)
	for _, key := range refusedOptions {
		if n := lookup(options, key); !p.checkOnly && !isEmpty(n) {
			p.report(res.name, newFault(n.Position, "options."+key, gcpspec.CodeUnsupported, "changes what happens in a way that only Pulumi can carry out; remove it"))
		}
	}
	policy := model.At[gcpspec.DeletionPolicy](res.model, "deletion_policy")
	if p.flag(res, options, "retainOnDelete") && (*policy == "" || *policy == gcpspec.DeletionPolicyDelete) {
		*policy = gcpspec.DeletionPolicyAbandon
	}
	if p.flag(res, options, "protect") {
		*policy = gcpspec.DeletionPolicyPrevent
	}
	p.readDependsOn(res, lookup(options, "dependsOn"))
}

// evaluated reports whether an option is an expression, which is a problem unless only checking.
func (p *program) evaluated(res *resource, path string, n *doctree.Node) bool {
	text, ok := expression(n)
	if ok && hasUnclosedReference(text) {
		p.report(res.name, newFault(n.Position, path, gcpspec.CodeInvalid, unclosedMessage(text)))
	} else if ok && !p.checkOnly {
		p.report(res.name, newFault(n.Position, path, gcpspec.CodeUnsupported, needsPulumi(text)))
	}
	return ok
}

func (p *program) flag(res *resource, options *doctree.Node, key string) bool {
	n := lookup(options, key)
	if n.Is(doctree.Null) || p.evaluated(res, "options."+key, n) {
		return false
	}
	if _, ok := boolText(n.Text); !ok {
		p.report(res.name, newFault(n.Position, "options."+key, gcpspec.CodeInvalid, "must be true or false, got "+describe(n)))
	}
	return isTrue(n)
}

func (p *program) readDependsOn(res *resource, list *doctree.Node) {
	const path, form = "options.dependsOn", "must list resources of this file, each as ${name}; got "
	if list.Is(doctree.Null) || p.evaluated(res, path, list) {
		return
	}
	if list.Kind != doctree.Array {
		p.report(res.name, newFault(list.Position, path, gcpspec.CodeInvalid, form+describe(list)))
		return
	}
	for i := range list.Items {
		item := &list.Items[i]
		name, closed := strings.CutSuffix(item.Text, "}")
		name, opened := strings.CutPrefix(name, "${")
		switch whole := opened && closed; {
		case whole && p.modelled[name] != nil:
			res.dependsOn = append(res.dependsOn, p.modelled[name])
		case whole && p.declared[name] != nil:
			// A skipped resource is someone else's to create.
		case p.evaluated(res, path, item):
		default:
			p.report(res.name, newFault(item.Position, path, gcpspec.CodeInvalid, form+describe(item)))
		}
	}
}

// checkProviderSettings refuses a program's own "gcp:" settings, unless the client has the same.
// To pass over them could send a resource to the wrong project.
func (r *reader) checkProviderSettings(root *doctree.Node) {
	if r.checkOnly {
		return
	}
	current := map[string]string{}
	if cfg := r.config; cfg != nil {
		current = map[string]string{"gcp:project": cfg.Project(), "gcp:region": cfg.Region(), "gcp:zone": cfg.Zone()}
	}
	for _, section := range []string{"config", "configuration"} {
		for _, setting := range lookup(root, section).All() {
			value := setting.Text + lookup(&setting, "value").Value() + lookup(&setting, "default").Value()
			if key := strings.ToLower(setting.Key); strings.HasPrefix(key, "gcp:") && (value == "" || value != current[key]) {
				r.report("", newFault(setting.Position, section+"."+keyInPath(shorten(setting.Key)), gcpspec.CodeUnsupported, notFromFiles))
			}
		}
	}
}

func isEmpty(n *doctree.Node) bool { return n.Value() == "" && len(n.All()) == 0 }
