package stack_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/spectest"
	"github.com/gcpspec/gcpspec/stack"
)

func onlyProblem(t *testing.T, err error) stack.Problem {
	t.Helper()
	var problems stack.Problems
	require.ErrorAs(t, err, &problems)
	require.Len(t, problems, 1, "%s", problems)
	return problems[0]
}

func TestAReferenceFindsItsMemberInAnySpelling(t *testing.T) {
	const path = "projects/demo-project/global/healthChecks/check"
	c := newCloud(t)
	for spelling, needs := range map[string][]int{
		"check": {0}, "global/healthChecks/check": {0}, path: {0}, "https://www.googleapis.com/compute/v1/" + path: {0},
		"projects/123456/global/healthChecks/check": {0}, "other": nil, "projects/other-project/global/healthChecks/check": nil,
	} {
		s := newSite()
		s.web.HealthChecks = []string{spelling}
		assert.Equal(t, needs, c.plan(stack.New(s.check, s.web)).Members[1].Needs, spelling)
	}
}

func TestABareNameFindsAMemberOfAnyKindThatTheFieldTakes(t *testing.T) {
	bucket, routes := must(compute.NewBackendBucket("assets", "assets")), must(compute.NewURLMap("routes", compute.WithDefaultService("assets")))
	live := newCloud(t).mustApply(stack.New(routes, bucket)).Of(routes).Live.(*compute.URLMap)
	assert.Contains(t, live.DefaultService, "/backendBuckets/assets")
}

func TestTwoMembersWithOneIdentityAreAProblem(t *testing.T) {
	a, b := newSite().check, newSite().check
	problem := onlyProblem(t, stack.New(a, b).Validate())
	assert.Same(t, b, problem.Member)
	assert.Same(t, a, problem.Other)
	assert.Equal(t, gcpspec.CodeDuplicate, problem.Code)

	b.Project = "demo-project"
	assert.NoError(t, stack.New(a, b).Validate())
	assert.Equal(t, "name", onlyProblem(t, errOf(newCloud(t).apply(stack.New(a, b)))).Field)
}

func TestACycleIsAProblem(t *testing.T) {
	s := newSite()
	assert.Contains(t, onlyProblem(t, s.stack().Validate(stack.After(s.check, s.rule))).Message, "neither can be made first")
}

func TestAPoolIsCheckedAgainstItsCluster(t *testing.T) {
	cluster, pool := clusterWithPool()
	pool.NodeConfig = &container.NodeConfig{WorkloadMetadataConfig: &container.WorkloadMetadataConfig{Mode: "GKE_METADATA"}}
	s := stack.New(pool, cluster)
	problem := onlyProblem(t, s.Validate())
	assert.Same(t, pool, problem.Member)
	assert.Same(t, cluster, problem.Other)
	spectest.AssertField(t, s.Validate(), "node_config.workload_metadata_config.mode")

	assert.NoError(t, stack.New(pool).Validate())
	assert.NoError(t, s.Validate(stack.With(gcpspec.SkipRules(problem.Rule))))
	assert.NoError(t, s.Validate(stack.For(cluster, gcpspec.Unknown("workload_identity_config"))))
}

func TestAUsersRuleRunsOnMembers(t *testing.T) {
	s := newSite()
	rules := stack.With(gcpspec.WithRules(gcpspec.NewRule("logs", func(_ *compute.BackendService, report *gcpspec.Report) {
		report.Warn("log_config", "should be on")
	})))
	assert.NoError(t, s.stack().Validate(rules))
	assert.Len(t, s.stack().Warnings(rules), 2+len(s.stack().Warnings()))
	assert.ErrorContains(t, errOf(newCloud(t).apply(s.stack(), rules, stack.With(gcpspec.Strict()))), "should be on")
}

func TestMisuseIsAnError(t *testing.T) {
	s, c := newSite(), newCloud(t)
	var none *compute.HealthCheck
	for text, err := range map[string]error{
		"member 1: the resource is nil": stack.New(s.check, none).Validate(),
		"an option is nil":              s.stack().Validate(nil),
		"at least 1":                    s.stack().Validate(stack.Parallel(0)),
		"After was given":               s.stack(s.check).Validate(stack.After(s.web, s.check)),
		"For was given":                 errOf(c.apply(s.stack(), stack.For(newSite().check))),
		"no format_version":             errOf(c.apply(s.stack(), stack.Expect(&stack.Plan{}))),
		"format_version 2":              errOf(c.apply(s.stack(), stack.Expect(&stack.Plan{FormatVersion: 2}))),
		"member with no plan":           errOf(c.apply(s.stack(), stack.Expect(&stack.Plan{FormatVersion: 1, Members: []stack.MemberPlan{{}}}))),
		"the previous stack":            errOf(c.apply(s.stack(), stack.Previous(stack.New(nil)))),
		"the client is nil":             errOf(s.stack().Apply(t.Context(), nil)),
	} {
		assert.ErrorContains(t, err, text)
	}
	assert.Empty(t, c.Requests())

	var empty *stack.Stack
	assert.NoError(t, empty.Validate())
	assert.Empty(t, c.mustApply(empty, stack.Previous(nil)).Members)
}

func TestItImportsNoService(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(out), "gcpspec/internal/graph")
	assert.NotRegexp(t, `/(compute|container|edgecontainer|metastore)/apiv1`, string(out))
}
