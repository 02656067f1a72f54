package spectest

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec/config"
)

var computeName = regexp.MustCompile(`^projects/[^/]+/(global|(regions|zones)/[^/]+)/[^/]+/[^/]+$`)

// computeLink returns a reference in the form that Compute reads it back.
func computeLink(owner, ref string) (string, error) {
	name := ref
	if first := segment(ref, 0); first == "global" || first == "regions" || first == "zones" {
		name = firstSegments(owner, 2) + "/" + ref
	}
	name = name[max(strings.Index(name, "projects/"), 0):]
	switch {
	case computeName.MatchString(name):
		return computeURL + name, nil
	case segment(name, 2) == "locations" && strings.HasPrefix(collectionOf(name), "certificate"):
		return "//certificatemanager.googleapis.com/" + name, nil
	default:
		return "", fmt.Errorf("%q is not a resource's path or URL", ref)
	}
}

// linkReferences rewrites the references in doc as URLs, and drops empty ones.
func (col *collection) linkReferences(name string, doc object) error {
	for _, message := range col.message().messagesIn(doc) {
		for _, field := range col.references {
			if err := linkField(name, message, field); err != nil {
				return fmt.Errorf("%s: %w", field, err)
			}
		}
	}
	return nil
}

func linkField(owner string, message object, field string) (err error) {
	switch value := message[field].(type) {
	case string:
		if value == "" {
			delete(message, field)
		} else if field != "target" || !isAPIBundle(value) {
			message[field], err = computeLink(owner, value)
		}
	case []any:
		for i, element := range value {
			value[i], err = computeLink(owner, textOf(element))
			if err != nil {
				break
			}
		}
	}
	return err
}

// referent returns the document that a field's URL points to, or nil if the fake does not hold it.
func (s *Server) referent(doc object, field string) object {
	if r := s.records[key{config.Compute, strings.TrimPrefix(text(doc, field), computeURL)}]; r != nil {
		return r.doc
	}
	return nil
}

// A use is one resource's reference to a Compute resource. Both are full names.
type use struct{ user, target string }

// Where the resources of other services name a network or a subnetwork.
var (
	clusterNetworks = []string{
		"networkConfig.network", "networkConfig.subnetwork", ipEndpoints + ".privateEndpointSubnetwork",
		"ipAllocationPolicy.additionalIpRangesConfigs.subnetwork",
	}
	poolNetworks = []string{
		"networkConfig.subnetwork", "networkConfig.additionalNodeNetworkConfigs.network",
		"networkConfig.additionalNodeNetworkConfigs.subnetwork", "networkConfig.additionalPodNetworkConfigs.subnetwork",
	}
	metastoreNetworks = []string{"network", "networkConfig.consumers.subnetwork"}
)

// usesOf returns the references that r would have with doc as its document.
func usesOf(r *record, doc object) []use {
	switch r.kind.service {
	case config.Compute:
		return r.kind.compute.uses(r.name, doc)
	case config.Container:
		uses := networkUses(r.name, doc, clusterNetworks)
		for _, pool := range pools(doc) {
			uses = append(uses, networkUses(r.name+"/nodePools/"+text(pool, "name"), pool, poolNetworks)...)
		}
		return uses
	case config.DataprocMetastore:
		return networkUses(r.name, doc, metastoreNetworks)
	default:
		return nil
	}
}

func (col *collection) uses(name string, doc object) []use {
	var uses []use
	for _, message := range col.message().messagesIn(doc) {
		for _, field := range col.references {
			for _, link := range valuesAt[string](message, field) {
				if target, ok := strings.CutPrefix(link, computeURL); ok {
					uses = append(uses, use{name, target})
				}
			}
		}
	}
	return uses
}

func networkUses(name string, doc object, paths []string) []use {
	var uses []use
	for _, path := range paths {
		resolve := networkPath
		if strings.HasSuffix(path, "subnetwork") || strings.HasSuffix(path, "Subnetwork") {
			resolve = subnetworkPath
		}
		for _, ref := range valuesAt[string](doc, path) {
			uses = append(uses, use{name, resolve(name, ref)})
		}
	}
	return uses
}

// checkUnused refuses to delete a resource that another refers to.
func (s *Server) checkUnused(r *record) error {
	if r.kind.service != config.Compute {
		return nil
	}
	users := s.usersOf(r)
	if len(users) == 0 {
		return nil
	}
	// With no timers, a user that is on its way out would never go for a client that only retries.
	if op := users[0].record.op; op != nil {
		op.advance()
	}
	e := refusal(http.StatusBadRequest, "The %s resource '%s' is already being used by '%s'", snakeCase(r.kind.compute.resource), r.name, users[0].name)
	e.reason = "resourceInUseByAnotherResource"
	return e
}

// checkReferences checks the references that doc has and r does not have yet.
func (s *Server) checkReferences(r *record, doc object) error {
	present := map[string]bool{}
	for _, u := range r.uses {
		present[u.target] = true
	}
	for _, u := range usesOf(r, doc) {
		if present[u.target] {
			continue
		}
		if err := s.checkTarget(r.kind.service, u.target); err != nil {
			return err
		}
	}
	return nil
}

// checkTarget refuses a service's reference to a resource that is still being
// created or deleted and, with WithReferenceChecks, to one that is missing.
func (s *Server) checkTarget(from config.Service, name string) error {
	if target, err := s.lookup(config.Compute, name); err == nil {
		if target.op != nil && (target.op.verb == "insert" || target.op.verb == "delete") {
			return busy(target.op)
		}
		return nil
	}
	switch {
	case !s.settings.checkReferences || !s.serves(name) || s.existsImplicitly(name):
		return nil
	case from == config.Compute:
		return notFound(name)
	default:
		return fmt.Errorf("%s does not exist", name)
	}
}

// serves reports whether the fake could hold a Compute resource of this name.
func (s *Server) serves(name string) bool {
	k := s.computeKinds[collectionOf(name)]
	scope := map[string]string{"global": globalPath, "regions": regionalPath}[segment(name, 2)]
	return k != nil && slices.Contains(k.compute.scopes, scope)
}

// existsImplicitly reports whether Google makes the resource unasked. An auto
// mode network has a subnetwork of its own name in every region.
func (s *Server) existsImplicitly(name string) bool {
	id := lastSegment(name)
	switch collectionOf(name) {
	case "networks":
		return id == "default"
	case "subnetworks":
		network := s.records[key{config.Compute, networkPath(name, id)}]
		return id == "default" || network != nil && isTrue(network.doc, "autoCreateSubnetworks")
	default:
		return false
	}
}
