package suite

import (
	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
)

func init() {
	moreKinds = append(moreKinds, func(name string) []gcpspec.Resource {
		return []gcpspec.Resource{
			&compute.URLMap{Name: name, Project: project, DefaultService: "web"},
			&compute.RegionURLMap{Name: name, Project: project, Region: region, DefaultService: "web"},
		}
	})
	fromProto["compute.URLMap"] = adapt(compute.URLMapFromProto)
	fromProto["compute.RegionURLMap"] = adapt(compute.RegionURLMapFromProto)
	listers["compute.URLMap"] = listUntilError[*compute.URLMap]
	listers["compute.RegionURLMap"] = listUntilError[*compute.RegionURLMap]
	for format, sample := range map[string]string{
		"pathpattern": "/path#/*", "pathprefix": "/path#", "pathtemplate": "/path#/{name}", "errorstatus": "50#", "errorpage": "/error#.html",
	} {
		formatSamples[format] = sample
	}
}
