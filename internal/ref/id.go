// Package ref reads Google's resource names, and says what a reference to a resource may look like,
// how it is sent and when two spellings mean the same.
package ref

import "strings"

// ID is where a resource lives. Parent is the name of the resource that holds it, if one does.
type ID struct{ Project, Location, Parent, Name string }

// Part is one of the fields of an ID.
type Part string

// The parts of an ID, as the spec tag names them.
const (
	Project  Part = "project"
	Location Part = "location"
	Parent   Part = "parent"
	Name     Part = "name"
)

// Parts lists every Part.
var Parts = [...]Part{Project, Location, Parent, Name}

// At returns one part of the id.
func (id *ID) At(part Part) *string {
	switch part {
	case Project:
		return &id.Project
	case Location:
		return &id.Location
	case Parent:
		return &id.Parent
	default:
		return &id.Name
	}
}

// Or returns the id with its empty parts taken from defaults.
func (id ID) Or(defaults ID) ID {
	for _, part := range Parts {
		if *id.At(part) == "" {
			*id.At(part) = *defaults.At(part)
		}
	}
	return id
}

// Region is the location, or its region if it is a zone.
func (id ID) Region() string { return RegionOf(id.Location) }

// IsZone tells a zone (us-central1-a) from a region (us-central1) by its form.
func IsZone(location string) bool { return RegionOf(location) != location }

// RegionOf returns a zone's region, and any other location as it is.
// A region ends in a number; a zone adds a part that starts with a letter.
func RegionOf(location string) string {
	i := strings.LastIndexByte(location, '-')
	if i > 0 && i+1 < len(location) && isDigit(location[i-1]) && !isDigit(location[i+1]) {
		return location[:i]
	}
	return location
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// Parse reads a full name, a URL, or a path within a project such as "regions/r/subnetworks/s".
// For anything else, a bare name included, it returns the zero ID.
func Parse(name string) ID {
	var id ID
	name = Relative(name)
	switch first, _, _ := strings.Cut(name, "/"); first {
	case "projects", "global", "regions", "zones":
	default:
		return id
	}
	parts := strings.Split(name, "/")
	for len(parts) >= 2 {
		switch parts[0] {
		case "global":
			parts = parts[1:]
			continue
		case "projects":
			id.Project = parts[1]
		case "locations", "regions", "zones":
			id.Location = parts[1]
		default:
			id.Parent, id.Name = id.Name, parts[1]
		}
		parts = parts[2:]
	}
	return id
}

// Relative cuts a URL down to its "projects/..." part, and returns anything else as it is.
func Relative(name string) string {
	if i := strings.Index(name, "/projects/"); i >= 0 && !strings.HasPrefix(name, "projects/") {
		return name[i+1:]
	}
	return name
}

// Base returns the last segment of a name.
func Base(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// InLocation respells a full name's "zones" as "locations", which means the same outside Compute.
func InLocation(name string) string { return strings.Replace(name, "/zones/", "/locations/", 1) }

// Matches reports whether a name fits a pattern in which * stands for one segment.
func Matches(name, pattern string) bool {
	if strings.ContainsAny(name, " \t\r\n") {
		return false
	}
	for {
		segment, restOfName, more := strings.Cut(name, "/")
		want, restOfPattern, wantMore := strings.Cut(pattern, "/")
		if more != wantMore || (want != "*" && want != segment) || segment == "" {
			return false
		}
		if !more {
			return true
		}
		name, pattern = restOfName, restOfPattern
	}
}

// Same reports whether two names or URLs can stand for one resource. A bare name matches any path
// that ends in it.
func Same(a, b string) bool {
	as, bs := strings.Split(Relative(a), "/"), strings.Split(Relative(b), "/")
	if len(as) == 1 || len(bs) == 1 {
		return as[len(as)-1] == bs[len(bs)-1]
	}
	if len(as) != len(bs) {
		return false
	}
	for i := range as {
		isProject := i == 1 && as[0] == "projects"
		if as[i] != bs[i] && (!isProject || !SameProject(as[i], bs[i])) {
			return false
		}
	}
	return true
}

// SameProject lets a project number match any project id: telling which id it stands for
// would take a call to another API.
func SameProject(a, b string) bool {
	return a == b || (a != "" && b != "" && IsNumber(a) != IsNumber(b))
}

// IsNumber reports whether text is all digits.
func IsNumber(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
