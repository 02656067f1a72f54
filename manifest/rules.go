package manifest

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gcpspec/gcpspec/internal/graph"
)

// RuleInfo describes one of the rules across fields, or between resources, that [Read] applies.
type RuleInfo struct {
	// Name is that in [Problem.Rule].
	Name string `json:"name"`
	// Summary says what has to hold.
	Summary string `json:"summary"`
	// Source says where that is stated or was seen. It may be a URL.
	Source string `json:"source"`
	// Warns says that breaking the rule is a warning, and no problem.
	Warns bool `json:"warns,omitzero"`
	// AtCreation says that a resource that exists need not obey it.
	AtCreation bool `json:"at_creation,omitzero"`
}

// Rules returns this library's rules, in the order of their names.
func Rules(_ ...Option) []RuleInfo {
	return slices.SortedFunc(maps.Values(rulesByName()), func(a, b RuleInfo) int { return strings.Compare(a.Name, b.Name) })
}

var rulesByName = sync.OnceValue(func() map[string]RuleInfo {
	rules := map[string]RuleInfo{protectionRule.Name: protectionRule}
	for _, t := range resourceTypes {
		for _, rule := range t.def().Checker.Rules() {
			rules[rule.Name] = RuleInfo{Name: rule.Name, Summary: rule.Summary, Source: rule.Source, Warns: rule.Warning, AtCreation: rule.Creation}
		}
	}
	for _, rule := range graph.Rules() {
		rules[rule.Name] = RuleInfo{Name: rule.Name, Summary: rule.Summary, Source: rule.Source, Warns: rule.Warning, AtCreation: rule.Creation}
	}
	return rules
})
