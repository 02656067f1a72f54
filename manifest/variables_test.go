package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/manifest"
)

const definitions = `config:
  env: prod
  size: {type: integer, default: 3}
  raw: {value: "${not-a-reference}"}
  needed: {type: string}
  token: {default: hunter, secret: true}
variables:
  name: web-${env}
  zones: [us-central1-a, us-central1-b]
  team: {labels: {team: shop, "${env}": "yes"}, a.b: dotted}
  dollar: $
  brace: "{x}"
  joined: {fn::join: [-, [a, b]]}
  mixed: ${env}-${vpc.id}
`

func TestLiteralsResolve(t *testing.T) {
	for reference, want := range map[string]string{
		"${env}": "prod", "${name}": "web-prod", "${size} of ${zones[1]}": "3 of us-central1-b", `${team["a.b"]}`: "dotted",
		"${raw}": "${not-a-reference}", "$${env}": "${env}", "$$${env}": "$prod", "${dollar}${brace}${dollar}${dollar}": "${x}$$",
	} {
		file := readValid(t, definitions+probe+"      description: '"+reference+"'")
		assert.Equal(t, want, file.Entries[0].Resource.(*compute.HealthCheck).Description, reference)
	}
	file := readValid(t, definitions+`  keep: true
resources:
  c:
    type: gcp:container:Cluster
    properties: {name: "${name}", initialNodeCount: "${size}", nodeLocations: "${zones}", resourceLabels: "${team.labels}"}
    options: {protect: "${keep}"}`)
	assert.Equal(t, &container.Cluster{
		Name: "web-prod", InitialNodeCount: new(int32(3)), NodeLocations: []string{"us-central1-a", "us-central1-b"},
		ResourceLabels: map[string]string{"team": "shop", "prod": "yes"}, DeletionPolicy: gcpspec.DeletionPolicyPrevent,
	}, file.Entries[0].Resource)
}

func TestWhatIsNoLiteralStaysUnknown(t *testing.T) {
	for _, reference := range []string{"${needed}", "${token}", "${joined}", "${mixed}", "${zones[2]}", "a ${zones}", "${team.nope}", "${}"} {
		file := readValid(t, definitions+probe+"      description: '"+reference+"'", manifest.CheckOnly())
		assert.Equal(t, []string{"description"}, file.Entries[0].Unknown, reference)
	}
}

func TestMistakesInReferences(t *testing.T) {
	runReads(t, []problemCase{
		{"value is checked", "variables: {n: 99}\n" + probe + "      healthy_threshold: ${n}", []string{"8:7 web healthy_threshold out_of_range"}, "got 99"},
		{"circle", "variables: {a: '${b}', b: '${a}'}\n" + probe + "      description: ${a}", []string{"1:13 variables.a conflict"}, "itself"},
		{"twice", "config: {a: 1}\nvariables: {a: 2}\n" + probe, []string{"2:13 variables.a duplicate"}, ""},
		{"name of a resource", "variables: {web: 1}\n" + probe, []string{"3:3 web duplicate"}, ""},
		{"unclosed", probe + "      description: ${vpc.id", []string{"7:7 web description invalid"}, "no } closes"},
		{"second is unclosed", probe + "      description: ${a} ${b", []string{"7:7 web description invalid"}, ""},
		{"first is unclosed", probe + "      description: ${a ${b}", []string{"7:7 web description invalid"}, ""},
		{"unclosed in a variable", "variables: {a: '${b'}\n" + probe + "      description: x${a}", []string{"8:7 web description invalid"}, ""},
		{"unclosed in an option", probe + "    options: {dependsOn: ['${web']}", []string{"7:27 web options.dependsOn invalid"}, "no } closes"},
		{"escaped", probe + "      description: $${open", nil, ""},
	}, manifest.CheckOnly())
}

func TestVariablesAreLimited(t *testing.T) {
	chain := func(length int, link string) error {
		text := "variables:\n  v0: text\n"
		for i := range length {
			text += fmt.Sprintf("  v%d: %s\n", i+1, strings.ReplaceAll(link, "@", fmt.Sprintf("${v%d}", i)))
		}
		_, err := manifest.Read(strings.NewReader(text + probe + fmt.Sprintf("      description: ${v%d}", length)))
		return err
	}
	require.NoError(t, chain(150, "'@'"))
	require.ErrorContains(t, chain(300, "'@'"), "deeper than the limit of 200")
	require.ErrorContains(t, chain(150, "[['@']]"), "deeper than the limit of 200")
	require.ErrorContains(t, chain(60, "['@', '@']"), "more values than the limit of 2000000")
	require.ErrorContains(t, chain(60, "'@@'"), "more values than the limit of 2000000")
}
