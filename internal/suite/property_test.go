package suite

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/container"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/spectest"
)

// TestNothingHappensUnasked applies random changes under faults, stray replies and a second writer.
// No DELETE may be sent that the consent does not cover for the resource as it then is, and no
// setting may change that the plan did not show.
func TestNothingHappensUnasked(t *testing.T) {
	const seeds = 12
	forEachKind(t, func(t *testing.T, base gcpspec.Resource) {
		t.Parallel()
		ran := 0
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				if s := newScenario(t, base, seed); s != nil {
					s.run()
					ran++
				}
			})
		}
		assert.Greater(t, ran, seeds/3, "too few of the random models are valid")
	})
}

type scenario struct {
	*testing.T
	random        *rand.Rand
	srv           *spectest.Server
	direct        *gcpspec.Client
	start, want   gcpspec.Resource
	opts, consent []gcpspec.Option
	plan          *gcpspec.Plan
	// rivalAt counts down to the read before which a second writer acts.
	rivalAt    int
	rivalActed bool
}

// newScenario returns nil if the fake or the planner refuses the random models.
func newScenario(t *testing.T, base gcpspec.Resource, seed uint64) *scenario {
	s := &scenario{T: t, random: rand.New(rand.NewPCG(seed, 1)), start: clone(base), want: clone(base)}
	s.srv, s.direct = connectWithParents(t, spectest.WithPolls(1))
	s.opts = []gcpspec.Option{noRules(base)}
	all := leaves(defOf(base).Schema, nil)
	fixed := slices.DeleteFunc(slices.Clone(all), func(l leaf) bool {
		return !slices.ContainsFunc(l, func(f *schema.Field) bool { return f.Is(schema.Immutable) })
	})
	pick := func(from []leaf) leaf { return from[s.random.IntN(len(from))] }
	chosen := []leaf{pick(all)}
	if len(fixed) > 0 && seed%2 == 0 {
		chosen = append(chosen, pick(fixed))
	}
	pick(all).set(s.start, first) // a setting that the wanted model leaves to others
	for _, l := range chosen {
		l.set(s.start, first)
		l.set(s.want, func(choices []string) string { return choices[len(choices)-1] })
	}
	if cluster, is := s.start.(*container.Cluster); is && seed%3 == 0 {
		s.start, s.want = inline(t, `{"name": "web"}, {"name": "old"}, {"name": "db"}`), inline(t, `{"name": "web", "node_config": {"spot": true}}, {"name": "db"}`)
		s.start.(*container.Cluster).Name, s.want.(*container.Cluster).Name = cluster.Name, cluster.Name
	}
	if _, err := gcpspec.Apply(t.Context(), s.direct, s.start, s.opts...); err != nil {
		return nil
	}
	plan, err := gcpspec.PlanFor(t.Context(), s.direct, s.want, s.opts...)
	if err != nil {
		return nil
	}
	s.plan, s.rivalAt = plan, s.random.IntN(8)
	s.chooseConsent()
	return s
}

func (s *scenario) chooseConsent() {
	var destructive []string
	for _, change := range s.plan.Changes {
		if change.Replace && s.random.IntN(4) > 0 {
			destructive = append(destructive, change.Field)
		}
	}
	choices := []gcpspec.Option{gcpspec.AllowReplaceFor(), gcpspec.AllowReplaceFor(destructive...), gcpspec.AllowReplace(), gcpspec.Expect(s.plan)}
	s.consent = append(slices.Clip(s.opts), choices[s.random.IntN(len(choices))])
}

func (s *scenario) run() {
	before, err := gcpspec.Get(s.Context(), s.direct, s.start)
	require.NoError(s, err)
	_, err = gcpspec.Apply(s.Context(), behind(s, s.srv, s.interfere), s.want, s.consent...)
	if s.rivalActed || s.plan.Action == gcpspec.ActionReplace {
		return
	}
	if errors.Is(err, gcpspec.ErrPlanStale) {
		s.Errorf("nobody else wrote, and yet: %v", err)
	}
	after, err := gcpspec.Get(s.Context(), s.direct, s.start)
	require.NoError(s, err)
	drift, err := gcpspec.Drift(before, after)
	require.NoError(s, err)
	for _, change := range drift {
		assert.True(s, s.shows(change.Field), "%s is not in the plan\n%s", change, s.plan)
	}
}

func (s *scenario) shows(field string) bool {
	// A read has the default pool's settings under its name, and a plan has each pool by its place.
	unkeyed := func(path string) string {
		if rest, isPool := strings.CutPrefix(path, "node_pools["); isPool {
			_, path, _ = strings.Cut(rest, "]")
		}
		return strings.TrimPrefix(strings.TrimPrefix(fieldpath.WithoutIndexes(strings.TrimPrefix(path, ".")), "."), "node_")
	}
	return slices.ContainsFunc(s.plan.Changes, func(c gcpspec.Change) bool {
		return concerns(unkeyed(c.Field), unkeyed(field)) || concerns(unkeyed(field), unkeyed(c.Field)) || (c.Deletes != "" && fieldpath.Covers(c.Deletes, field))
	})
}

func (s *scenario) interfere(request *http.Request) *http.Response {
	isRead := request.Method == http.MethodGet && !strings.Contains(request.URL.Path, "/operations/")
	if isRead {
		s.rivalAt--
	}
	if isRead && s.rivalAt == 0 && s.isOwn(request) {
		s.rival()
	}
	if request.Method == http.MethodDelete {
		s.assertCovered(request)
	}
	switch s.random.IntN(20) {
	case 0, 1:
		return answer(http.StatusOK, strayBodies[s.random.IntN(len(strayBodies))])
	case 2, 3:
		s.rivalAt = min(s.rivalAt, 1+s.random.IntN(3))
		return answer(http.StatusTooManyRequests, throttled)
	case 4:
		s.srv.DropNextReply()
	}
	return nil
}

func (s *scenario) isOwn(request *http.Request) bool {
	return strings.HasSuffix(request.URL.Path, s.plan.Resource)
}

// rival brings about the wanted state itself, or adds a pool that nobody has agreed to lose.
func (s *scenario) rival() {
	s.rivalActed = true
	if cluster, is := s.want.(*container.Cluster); is && s.random.IntN(2) == 0 {
		_, _ = gcpspec.Apply(s.Context(), s.direct, with(s, gkePool("payments"), fmt.Sprintf(`{"cluster": %q}`, cluster.Name)))
		return
	}
	_, _ = gcpspec.Apply(s.Context(), s.direct, s.want, append(slices.Clip(s.opts), gcpspec.AllowReplace())...)
}

// assertCovered holds a DELETE against a plan that is made, undisturbed, as it is about to arrive.
func (s *scenario) assertCovered(request *http.Request) {
	plan, err := gcpspec.PlanFor(s.Context(), s.direct, s.want, s.consent...)
	if !assert.NoError(s, err) || plan.Action == gcpspec.ActionCreate {
		return // It finds nothing to delete.
	}
	isThis := func(call gcpspec.Call) bool {
		return call.Method == http.MethodDelete && strings.HasSuffix(call.URL, request.URL.Path)
	}
	assert.True(s, slices.ContainsFunc(plan.Calls, isThis), "DELETE %s is not called for by\n%s", request.URL.Path, plan)
	assert.Empty(s, plan.Blockers, "DELETE %s", request.URL.Path)
}
