package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/graph"
	"github.com/gcpspec/gcpspec/internal/model"
)

var everyFinding = check.Options{Warnings: true}

func TestEachRuleBetweenResourcesAtItsBoundary(t *testing.T) {
	rules := map[string]graph.Rule{}
	for _, rule := range graph.Rules() {
		require.NotContains(t, rules, rule.Name)
		rules[rule.Name] = rule
	}
	for _, group := range rulesByService() {
		for _, rule := range group.rules {
			require.NotContains(t, rules, rule.Name, "SkipRules could not tell the two apart")
		}
	}
	tested := map[string]bool{}
	for _, file := range betweenFiles(t) {
		for name := range file.Stacks {
			t.Run(name, func(t *testing.T) { testAccepted(t, file.sketch(t, name)) })
		}
		for name, cases := range file.Rules {
			for _, c := range cases {
				tested[name] = true
				t.Run(name+"/"+c[1].Value, func(t *testing.T) {
					require.Greater(t, len(c), 4, "a case needs a twin that passes")
					testRefused(t, file.sketch(t, c[0].Value, c[3]), rules[name], c[1].Value, c[2].Value)
					for _, twin := range c[4:] {
						testAccepted(t, file.sketch(t, c[0].Value, c[3], twin))
					}
				})
			}
		}
	}
	for name := range rules {
		assert.True(t, tested[name], "rule %s has no case", name)
	}
}

func summaries(problems []graph.Problem) []string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("%s.%s against %s [%s]", p.Member.Label, p.Field, p.Other.Label, p.Rule))
	}
	return lines
}

// spellings returns a stack as it is written, as a read has it, and as a Terraform plan has it.
func spellings(t *testing.T, s sketch) map[string][]*graph.Member {
	for _, m := range s.members(t) {
		require.NoError(t, gcpspec.Validate(m.Model.(gcpspec.Resource), gcpspec.Unknown(m.Doubtful...)), "%s is wrong by itself", m.Label)
	}
	return map[string][]*graph.Member{
		"as written":       s.members(t),
		"with URLs":        respell(s.members(t), asURL),
		"with expressions": respell(s.members(t), asExpression),
	}
}

func testRefused(t *testing.T, s sketch, rule graph.Rule, at, other string) {
	want := []string{fmt.Sprintf("%s against %s [%s]", at, other, rule.Name)}
	for spelling, members := range spellings(t, s) {
		problems := findings(members, everyFinding)
		require.Equal(t, want, summaries(problems), spelling)
		assert.Contains(t, problems[0].Message, other)
		assert.NotContains(t, problems[0].Message, "%!")
	}

	reversed := s.members(t)
	slices.Reverse(reversed)
	assert.Contains(t, strings.Join(summaries(findings(reversed, everyFinding)), "\n"), "["+rule.Name+"]", "in reverse")

	stands := func(opts check.Options) bool {
		return slices.Contains(summaries(findings(s.members(t), opts)), want[0])
	}
	assert.Equal(t, !rule.Warning, stands(check.Options{}))
	assert.Equal(t, !rule.Creation, stands(check.Options{Warnings: true, Existing: true}))
	assert.False(t, stands(check.Options{Warnings: true, SkipRules: []string{rule.Name}}))
}

// testAccepted also makes each field unknown in turn: what passes must not fail for want of a value.
func testAccepted(t *testing.T, s sketch) {
	for spelling, members := range spellings(t, s) {
		assert.Empty(t, summaries(findings(members, everyFinding)), "%s: %v", spelling, s.fields)
	}
	whole := s.members(t)
	for i, m := range whole {
		for _, f := range m.Def.Schema.Fields {
			if _, set := model.ValueAt(m.Model, f.Name); set {
				members := copyMembers(whole)
				forget(members[i], f.Name)
				assert.Empty(t, summaries(findings(members, everyFinding)), "with %s.%s unknown: %v", m.Label, f.Name, s.fields)
			}
		}
	}
}

func copyMembers(members []*graph.Member) []*graph.Member {
	copies := make([]*graph.Member, len(members))
	for i, m := range members {
		copies[i] = &graph.Member{Model: model.CloneAny(m.Model), Def: m.Def, Label: m.Label, Doubtful: slices.Clone(m.Doubtful)}
	}
	for i, m := range members {
		for _, link := range m.Links {
			copies[i].Links = append(copies[i].Links, graph.Link{Field: link.Field, To: copies[slices.Index(members, link.To)]})
		}
	}
	return copies
}

func TestOrderThatNoFieldNames(t *testing.T) {
	for _, file := range betweenFiles(t) {
		for _, c := range file.Orders {
			s := file.sketch(t, c[0].Value, c[1])
			want := []string{}
			require.NoError(t, c[3].Decode(&want))
			for spelling, members := range spellings(t, s) {
				require.Empty(t, graph.New(members).Problems)
				m, got := members[slices.Index(s.labels, c[2].Value)], []string{}
				for _, needed := range m.Needs() {
					if !slices.ContainsFunc(m.Links, func(link graph.Link) bool { return link.To == needed }) {
						got = append(got, needed.Label)
					}
				}
				assert.Equal(t, want, got, "line %d, %s", c[0].Line, spelling)
			}
		}
	}
}

// A file can give any field an expression for any member.
func TestALinkToAnyKindIsSurvived(t *testing.T) {
	for _, file := range betweenFiles(t) {
		for name := range file.Stacks {
			whole := file.sketch(t, name).members(t)
			for i, m := range whole {
				for _, reference := range model.References(m.Model) {
					for j := range whole {
						members := copyMembers(whole)
						asExpression(members[i], graph.Link{Field: reference.Path, To: members[j]})
						assert.NotPanics(t, func() { findings(members, everyFinding) }, "%s.%s to %s", m.Label, reference.Path, whole[j].Label)
					}
				}
			}
		}
	}
}
