package compute

import (
	"slices"

	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/ref"
)

// The between_*.go files hold the rules that lie between the members of a stack. A field has room for
// one problem, so the rules that say most come first. None compares members in pairs.

func init() {
	graph.Register(func() []graph.Rule {
		return slices.Concat(referenceRules(), schemeRules(), featureRules(), groupRules(), addressUseRules(), placementRules(), networkRangeRules(), proxyOnlyRules())
	}, func(g *graph.Graph) {
		orderProxySubnetworks(g)
		orderFrontends(g)
	})
}

const (
	balancingDocs = "https://cloud.google.com/load-balancing/docs/"
	moduleRepos   = "https://github.com/terraform-google-modules/terraform-google-"
	fabricRepo    = "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/"
)

// modelAs returns a member's model if it is a T, or nil. The member may be nil, and a file can link
// a field to a member of any kind.
func modelAs[T any](m *graph.Member) *T {
	if m == nil {
		return nil
	}
	own, _ := m.Model.(*T)
	return own
}

// isEither reports whether a member, which may be nil, is of one of two kinds.
func isEither[A, B any](m *graph.Member) bool { return modelAs[A](m) != nil || modelAs[B](m) != nil }

func isRegional(m *graph.Member) bool { return m.Def.Schema.IdentityField(ref.Location) != nil }

// eachOf makes a check of a stack from a check of each member that is of one of two kinds.
func eachOf[A, B any](check func(graph.Report, *graph.Member)) func(graph.Report, *graph.Graph) {
	return func(r graph.Report, g *graph.Graph) {
		for _, m := range g.Members {
			if isEither[A, B](m) {
				check(r, m)
			}
		}
	}
}

// withDefault words a value that may be unset for a message.
func withDefault[S ~string](value, fallback S) string {
	if value == "" {
		return string(fallback) + " by default"
	}
	return string(value)
}
