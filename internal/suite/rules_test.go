package suite

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/resource"
)

type ruleFile struct {
	Kind, Under string
	Rules       map[string][][]any
}

func TestEachRuleAtItsBoundary(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/rules/*.yaml")
	require.NoError(t, err)
	tested := map[string]bool{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var file ruleFile
		require.NoError(t, yaml.Unmarshal(data, &file))
		for rule, cases := range file.Rules {
			tested[rule] = true
			for _, c := range cases {
				t.Run(fmt.Sprint(rule, "/", c[0]), func(t *testing.T) { testBoundary(t, file, strings.TrimPrefix(rule, "tags"), c) })
			}
		}
	}
	for _, group := range rulesByService() {
		for _, rule := range group.rules {
			assert.True(t, tested[rule.Name], "rule %s has no case", rule.Name)
		}
	}
}

func testBoundary(t *testing.T, file ruleFile, rule string, c []any) {
	all := smallest("subject")
	base := all[slices.IndexFunc(all, func(r gcpspec.Resource) bool { return r.ResourceKind().String() == file.Kind })]
	lay := func(r gcpspec.Resource, fields any) gcpspec.Resource {
		if file.Under != "" {
			fields = map[string]any{file.Under: fields}
		}
		return with(t, r, generatedTexts().Replace(jsonOf(t, fields)))
	}
	// Strict and applied, so that every rule runs.
	everyRule := options.Func(func(s *options.Values) { s.Check.Warnings, s.Check.Applied = true, true })
	within := []gcpspec.Option{everyRule}
	if len(c) > 4 {
		within = append(within, gcpspec.Within(with(t, gkeCluster(parent), jsonOf(t, c[4]))))
	}
	field, bad := fieldpath.Child(file.Under, c[0].(string)), lay(lay(base, c[1]), c[2])

	problems := problemsOf(t, gcpspec.Validate(bad, within...))
	require.Equal(t, []string{field}, fieldsOf(problems), "one mistake gives one problem:\n%s", problems)
	assert.Equal(t, rule, problems[0].Rule)
	assert.NotContains(t, problems[0].Message, "%!")
	assert.NoError(t, gcpspec.Validate(bad, append(within, gcpspec.Unknown(field))...))
	// A rule that only warns must never keep a model from being written.
	blocks := !slices.ContainsFunc(defOf(bad).Checker.Rules(), func(r check.Rule) bool { return r.Name == rule && r.Warning })
	lenient := append(slices.Clone(within), options.Func(func(s *options.Values) { s.Check.Warnings = false }))
	assert.Equal(t, blocks, gcpspec.Validate(bad, lenient...) != nil)
	if rule != "" {
		for _, problem := range problemsIn(gcpspec.Validate(bad, append(within, gcpspec.SkipRules(rule))...)) {
			assert.NotEqual(t, rule, problem.Rule)
		}
	}
	if c[3] == nil { // The mistake lies in the cluster alone.
		within = []gcpspec.Option{everyRule, gcpspec.Within(gkeCluster(parent))}
	}
	assert.NoError(t, gcpspec.Validate(lay(lay(base, c[1]), c[3]), within...), "the valid twin is refused")
}

type serviceRules struct {
	title string
	rules []check.Rule
}

func rulesByService() []serviceRules {
	groups := []serviceRules{{title: "GKE"}, {title: "Compute"}, {title: "Edge Container"}, {title: "Dataproc Metastore"}}
	hosts := []string{"container", "compute", "edgecontainer", "metastore"}
	for _, k := range resource.Kinds() {
		def := resource.Def(k)
		group := &groups[slices.Index(hosts, def.Service.Host)]
		for _, rule := range def.Checker.Rules() {
			if !slices.ContainsFunc(group.rules, func(other check.Rule) bool { return other.Name == rule.Name }) {
				group.rules = append(group.rules, rule)
			}
		}
	}
	return groups
}

func rulesBetweenResources() serviceRules {
	group := serviceRules{title: "Between resources"}
	for _, rule := range graph.Rules() {
		group.rules = append(group.rules, check.Rule{Name: rule.Name, Source: rule.Source, Summary: rule.Summary, Creation: rule.Creation, Warning: rule.Warning})
	}
	return group
}

func TestRulesPageListsEveryRule(t *testing.T) {
	const page, mark = "../../docs/rules.md", "<!-- A test writes the rest of this page. -->\n"
	data, err := os.ReadFile(page)
	require.NoError(t, err)
	text, _, found := strings.Cut(string(data), mark)
	require.True(t, found)
	text += mark
	for _, group := range append(rulesByService(), rulesBetweenResources()) {
		text += "\n### " + group.title + "\n\n| Rule | What has to hold | Source |\n|---|---|---|\n"
		for _, rule := range group.rules {
			require.NotEmpty(t, rule.Source, rule.Name)
			if rule.Creation {
				rule.Summary += " *At creation only.*"
			}
			if rule.Warning {
				rule.Summary += " *Only warns.*"
			}
			if rest, isURL := strings.CutPrefix(rule.Source, "https://"); isURL {
				label := "Google's documentation"
				if parts := strings.Split(rest, "/"); parts[0] == "github.com" {
					label = parts[2]
				}
				rule.Source = "[" + label + "](" + rule.Source + ")"
			}
			text += fmt.Sprintf("| `%s` | %s | %s |\n", rule.Name, rule.Summary, rule.Source)
		}
	}
	requireGolden(t, page, text)
}

// Callers name rules in SkipRules, so a rule may come to warn, but its name stays.
func TestReleasedRulesKeepTheirNames(t *testing.T) {
	var names []string
	for _, group := range append(rulesByService(), rulesBetweenResources()) {
		for _, rule := range group.rules {
			names = append(names, rule.Name)
		}
	}
	assert.Subset(t, names, reasons(t, "released-rules.txt"))
}
