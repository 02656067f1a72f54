package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
)

// follow plans for each read in turn, and makes the call that the ledger picks. It says what came of each.
func follow(t *testing.T, ledger *plan.Ledger, want string, reads ...string) string {
	t.Helper()
	goal := goalOf(t, want, options.Values{AllowReplace: true})
	var steps []string
	for _, reply := range reads {
		p := mustPlan(t, goal, reply)
		var call *kind.Call
		refusal := ledger.Admit(p)
		if refusal == nil {
			call, refusal = ledger.Next(p)
		}
		switch {
		case refusal != nil:
			steps = append(steps, string(refusal.Reason))
		case call == nil:
			steps = append(steps, "done")
		default:
			ledger.Succeeded(*call)
			steps = append(steps, call.Method+" "+call.Path)
		}
	}
	return strings.Join(steps, ", ")
}

const (
	wantIron = `{"tier": "IRON"}`
	gold     = `{"uid": "1", "tier": "GOLD"}`
	newGold  = `{"uid": "2", "tier": "GOLD"}`
)

func TestLedger(t *testing.T) {
	const both = `{"port": 1, "backup": {"days": 1}}`
	for name, tc := range map[string]struct {
		want  string
		reads []string
		steps string
	}{
		"a replacement":              {wantIron, []string{gold, "", `{"uid": "2", "tier": "IRON"}`}, "DELETE lakes/a, POST lakes, done"},
		"a delete with no effect":    {wantIron, []string{gold, gold}, "DELETE lakes/a, not_converged"},
		"another writer's resource":  {wantIron, []string{gold, newGold}, "DELETE lakes/a, conflict"},
		"our own is never replaced":  {wantIron, []string{"", newGold}, "POST lakes, not_converged"},
		"another's in place of ours": {both, []string{"", `{"uid": "1"}`, `{"uid": "2"}`}, "POST lakes, POST port, conflict"},
		"a create with no effect":    {wantIron, []string{"", ""}, "POST lakes, not_converged"},
		"a stubborn setting is left": {both, []string{`{}`, `{}`, `{"backup": {"days": 1}}`}, "POST port, POST backup, not_converged"},
		"an undone call is repeated": {both, []string{`{}`, `{"port": 1}`, `{"backup": {"days": 1}}`, both}, "POST port, POST backup, POST port, done"},
	} {
		assert.Equal(t, tc.steps, follow(t, &plan.Ledger{}, tc.want, tc.reads...), name)
	}
}

func TestAValueThatChangesAtEveryWriteEndsTheVerb(t *testing.T) {
	var reads []string
	for i := range 11 {
		reads = append(reads, fmt.Sprintf(`{"backup": {"days": 2, "revision": %d}}`, i))
	}
	assert.Equal(t, strings.Repeat("POST backup, ", 10)+"not_converged", follow(t, &plan.Ledger{}, `{"backup": {"days": 1}}`, reads...))
}

func TestGapsLastFromTheDeleteToTheCreate(t *testing.T) {
	ledger := &plan.Ledger{}
	follow(t, ledger, wantIron, gold)
	assert.Equal(t, []string{"resource"}, ledger.Gaps())
	follow(t, ledger, wantIron, "")
	assert.Empty(t, ledger.Gaps())
	assert.True(t, ledger.Made())
}

func TestADeleteThatNoChangeShowsIsRefused(t *testing.T) {
	refusal := new(plan.Ledger).Admit(&plan.Plan{Action: plan.Update, Calls: []kind.Call{{Method: "DELETE", Part: `tables["a"]`}}})
	require.NotNil(t, refusal)
	assert.Equal(t, plan.NeedsConsent, refusal.Reason)
}
