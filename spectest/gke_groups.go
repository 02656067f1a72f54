package spectest

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
)

// A node pool has no field for its current size. Clients read it from the pool's
// instance group managers, one for each zone, through the Compute API.

func (s *Server) instanceGroupRoutes(add router) {
	const collection = "projects/{project}/zones/{zone}/instanceGroupManagers"
	add(http.MethodGet, collection, func(c *call) (object, error) {
		return object{"items": s.instanceGroups(c.name)}, nil
	})
	add(http.MethodGet, collection+"/{id}", func(c *call) (object, error) {
		if groups := s.instanceGroups(c.name); len(groups) > 0 {
			return groups[0], nil
		}
		return nil, notFound(c.name)
	})
}

// groupMark returns the part of its groups' names that tells a pool from an earlier one of its name.
func groupMark(pool object) string {
	if urls := items[string](pool, "instanceGroupUrls"); len(urls) > 0 {
		name := strings.TrimSuffix(urls[0], "-grp")
		return name[strings.LastIndexByte(name, '-')+1:]
	}
	return digest(object{"mark": rand.Text()})
}

func instanceGroupURL(cluster, pool, zone, mark string) string {
	return fmt.Sprintf("%sprojects/%s/zones/%s/instanceGroupManagers/gke-%.16s-%.16s-%.8s-grp",
		computeURL, projectOf(cluster), zone, lastSegment(cluster), pool, mark)
}

// instanceGroups returns the managers at or under a path.
func (s *Server) instanceGroups(path string) []object {
	groups := []object{}
	for _, r := range s.find(gkeCluster, firstSegments(path, 2)) {
		for _, pool := range pools(r.doc) {
			for _, url := range items[string](pool, "instanceGroupUrls") {
				if !within(strings.TrimPrefix(url, computeURL), path) {
					continue
				}
				groups = append(groups, object{
					"kind":          "compute#instanceGroupManager",
					"name":          lastSegment(url),
					"selfLink":      url,
					"zone":          computeURL + scopeOf(path),
					"instanceGroup": strings.Replace(url, "/instanceGroupManagers/", "/instanceGroups/", 1),
					"targetSize":    integer(pool, "initialNodeCount"),
					"status":        object{"isStable": true},
				})
			}
		}
	}
	return groups
}
