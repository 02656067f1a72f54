package ref_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/internal/ref"
)

const computeURL = "https://www.googleapis.com/compute/v1/"

func TestParse(t *testing.T) {
	for name, want := range map[string]ref.ID{
		"projects/p/locations/l/clusters/c/nodePools/n":   {Project: "p", Location: "l", Parent: "c", Name: "n"},
		computeURL + "projects/p/regions/r/subnetworks/s": {Project: "p", Location: "r", Name: "s"},
		"projects/p/global/networks/global":               {Project: "p", Name: "global"},
		"projects/projects/global/networks/regions":       {Project: "projects", Name: "regions"},
		"zones/z/instanceGroups/g":                        {Location: "z", Name: "g"},
		"bare":                                            {},
		"some/other/path":                                 {},
		"":                                                {},
	} {
		assert.Equal(t, want, ref.Parse(name), name)
	}
}

func TestOrFillsOnlyWhatIsEmpty(t *testing.T) {
	assert.Equal(t, ref.ID{Project: "p", Location: "own", Name: "n"}, ref.ID{Location: "own", Name: "n"}.Or(ref.ID{Project: "p", Location: "default"}))
}

func TestRegionOf(t *testing.T) {
	for location, region := range map[string]string{
		"us-central1-a": "us-central1", "us-central1-ai1a": "us-central1", "europe-west10": "europe-west10", "global": "global", "-": "-", "": "",
	} {
		assert.Equal(t, region, ref.RegionOf(location))
		assert.Equal(t, region != location, ref.IsZone(location))
	}
}

func TestMatches(t *testing.T) {
	for name, matches := range map[string]bool{
		"projects/p/topics/t": true, "projects/p/topics": false, "projects/p/topics/t/x": false,
		"projects//topics/t": false, "projects/p/queues/t": false, "projects/p/topics/t\n": false,
	} {
		assert.Equal(t, matches, ref.Matches(name, "projects/*/topics/*"), name)
	}
}

func TestSame(t *testing.T) {
	const web = "projects/shop/global/networks/web"
	for other, same := range map[string]bool{
		computeURL + web: true, "web": true, "projects/123/global/networks/web": true,
		"api": false, "projects/other/global/networks/web": false, "projects/shop/global/firewalls/web": false,
	} {
		assert.Equal(t, same, ref.Same(web, other), other)
		assert.Equal(t, same, ref.Same(other, web), other)
	}
	assert.False(t, ref.SameProject("123", "456"))
	assert.False(t, ref.SameProject("123", ""))
}
