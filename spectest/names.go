package spectest

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	locationPath = "projects/{project}/locations/{location}"
	computeURL   = "https://www.googleapis.com/compute/v1/"
	// projectNumber stands for every project where Google would give a number.
	projectNumber = "123456789012"
)

var idPattern = regexp.MustCompile(`^[A-Za-z0-9][-\w]{0,62}$`)

// checkID refuses only what could not be a segment of a resource name. Each
// service's own naming rules are for the models to check.
func checkID(id string) error {
	if !idPattern.MatchString(id) {
		return fmt.Errorf("a name must be 1 to 63 letters, digits, hyphens or underscores, got %q", id)
	}
	return nil
}

func segment(name string, i int) string {
	for part := range strings.SplitSeq(name, "/") {
		if i == 0 {
			return part
		}
		i--
	}
	return ""
}

func lastSegment(name string) string { return name[strings.LastIndex(name, "/")+1:] }

func projectOf(name string) string { return segment(name, 1) }

// locationOf returns a name's region or zone, or "global".
func locationOf(name string) string {
	if segment(name, 2) == "global" {
		return "global"
	}
	return segment(name, 3)
}

// scopeOf cuts a name after its location.
func scopeOf(name string) string {
	if segment(name, 2) == "global" {
		return firstSegments(name, 3)
	}
	return firstSegments(name, 4)
}

func firstSegments(name string, n int) string {
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		if n == 1 {
			return name[:i]
		}
		n--
	}
	return name
}

func isZone(location string) bool {
	last := len(location) - 1
	return last > 0 && location[last-1] == '-' && 'a' <= location[last] && location[last] <= 'z'
}

func regionOf(location string) string {
	if isZone(location) {
		return location[:len(location)-len("-a")]
	}
	return location
}

// networkPath and subnetworkPath turn a short name or a URL into "projects/…",
// as seen from the resource called owner.
func networkPath(owner, ref string) string {
	return relativePath(ref, firstSegments(owner, 2)+"/global/networks/")
}

func subnetworkPath(owner, ref string) string {
	return relativePath(ref, firstSegments(owner, 2)+"/regions/"+regionOf(locationOf(owner))+"/subnetworks/")
}

func relativePath(ref, collection string) string {
	if i := strings.Index(ref, "projects/"); i >= 0 {
		return ref[i:]
	}
	if ref == "" {
		return ""
	}
	return collection + lastSegment(ref)
}

func camelCase(s string) string {
	words := strings.Split(s, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

var capital = regexp.MustCompile(`[A-Z]`)

func snakeCase(s string) string { return strings.ToLower(capital.ReplaceAllString(s, "_$0")) }

// collectionOf returns the segment before the last of a name or URL, or "" for a bare name.
func collectionOf(name string) string {
	return lastSegment(name[:max(strings.LastIndex(name, "/"), 0)])
}
