package plan_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/metastore/apiv1/metastorepb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/plan"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/wire"
)

type tier string

type lake struct {
	Name   string        `json:"name,omitzero" validate:"required" spec:"id=name"`
	Tier   tier          `json:"tier,omitzero" validate:"oneof=GOLD IRON" spec:"immutable"`
	Port   *uint32       `json:"port,omitzero" validate:"max=9000"`
	Note   string        `json:"note,omitzero"` // No row updates it.
	Token  config.Secret `json:"token,omitzero"`
	Backup *backup       `json:"backup,omitzero"`
	Tables []table       `json:"tables,omitzero" spec:"key=name"`
	Next   *bool         `json:"next,omitzero" spec:"beta"`

	DeletionPolicy string           `json:"deletion_policy,omitzero" spec:"local"`
	Extra          *json.RawMessage `json:"extra,omitzero"`
	UID            string           `json:"uid,omitzero" spec:"out"`
	SelfLink       string           `json:"self_link,omitzero" spec:"stamp"`
}

type backup struct {
	Days *int32 `json:"days,omitzero"`
}

type table struct {
	Name string `json:"name,omitzero"`
	Rows *int32 `json:"rows,omitzero"`
}

// lakes are updated by a POST to the name of a row, which sends the row's REST keys as they are to be.
var lakes = func() *kind.Def {
	def := kind.Define[lake, *metastorepb.Service](&kind.Service{Version: "/v1/", Beta: "/beta/"}, time.Minute, func(ref.ID) string { return "lakes" })
	def.Mapper, def.Checker, def.Delete = model.NewMapper(nil), check.New(nil), kind.ByName(&metastorepb.DeleteServiceRequest{})
	def.Hooks = kind.Hooks[lake]{Create: kind.Post[lake](def, "", "service", func(ref.ID) proto.Message { return &metastorepb.CreateServiceRequest{} })}
	for _, keys := range [][]string{{"port", "token"}, {"backup"}, {"tables"}} {
		def.Updates = append(def.Updates, kind.Update{Fields: keys, Calls: func(d *kind.Delta) []kind.Call {
			body := wire.Object{}
			for _, key := range keys {
				if value := d.Next.Body[key]; value != nil {
					body[key] = value
				}
			}
			return []kind.Call{{Method: "POST", Path: keys[0], Body: body}}
		}})
	}
	return def
}()

func goalOf(t *testing.T, fields string, opts options.Values) *plan.Goal {
	t.Helper()
	want := &lake{Name: "a"}
	require.NoError(t, json.Unmarshal([]byte(fields), want))
	return plan.NewGoal(lakes, want, nil, &opts)
}

// seen is a read that gave the reply, or found nothing if that is "".
func seen(t *testing.T, reply string) plan.Observed {
	t.Helper()
	if reply == "" {
		return plan.Observed{}
	}
	body, err := wire.Parse([]byte(reply))
	require.NoError(t, err)
	return plan.Observed{State: kind.State{Model: lakes.Decode(body, ref.ID{Name: "a"}), Body: body}}
}

func mustPlan(t *testing.T, goal *plan.Goal, reply string) *plan.Plan {
	t.Helper()
	p, problems := goal.Plan(seen(t, reply))
	require.Empty(t, problems)
	return p
}

// outline gives a plan as "action fields | call | call", or its problems as "field code".
func outline(p *plan.Plan, problems []check.Problem) string {
	var words []string
	for _, problem := range problems {
		words = append(words, problem.Field, problem.Code)
	}
	if p == nil {
		return strings.Join(words, " ")
	}
	words = append(words, string(p.Action))
	for _, change := range p.Changes {
		words = append(words, change.Field)
	}
	for _, call := range p.Calls {
		words = append(words, "|", strings.TrimSpace(call.Method+" "+call.Path+" "+string(call.JSON())))
	}
	return strings.Join(words, " ")
}

func TestPlan(t *testing.T) {
	for name, tc := range map[string]struct {
		live, want string
		clear      []string
		outline    string
	}{
		"create":            {want: `{"port": 1}`, outline: `create name port | POST lakes {"name":"a","port":1}`},
		"an invalid create": {want: `{"port": 9001}`, outline: "port out_of_range"},
		"no change":         {live: `{"port": 1, "note": "n", "future": 1}`, want: `{"port": 1}`, outline: "none"},
		"rows in their order": {
			live: `{}`, want: `{"backup": {"days": 2}, "port": 1}`, outline: `update port backup.days | POST port {"port":1} | POST backup {"backup":{"days":2}}`,
		},
		"an unmodelled setting stays": {
			live: `{"tables": [{"name": "a", "future": 1}, {"name": "b", "future": 2}]}`, want: `{"tables": [{"name": "b", "rows": 5}]}`,
			outline: `update tables | POST tables {"tables":[{"future":2,"name":"b","rows":5}]}`,
		},
		"it outlasts a clear": {
			live: `{"backup": {"days": 2, "future": 1}}`, want: `{}`, clear: []string{"backup.days"}, outline: `update backup.days | POST backup {"backup":{"future":1}}`,
		},
		"no row for it":          {live: `{}`, want: `{"note": "n"}`, outline: "note unsupported"},
		"what Google took holds": {live: `{"tier": "TIN"}`, want: `{"port": 1}`, outline: `update port | POST port {"port":1}`},
		"a replacement's losses": {
			live: `{"tier": "GOLD", "port": 1, "future": 1, "zero": 0}`, want: `{"tier": "IRON"}`,
			outline: `replace tier port extra.future | DELETE lakes/a | POST lakes {"name":"a","tier":"IRON"}`,
		},

		"extra in a create":    {want: `{"extra": {"future": 1}}`, outline: `create name extra.future | POST lakes {"future":1,"name":"a"}`},
		"extra that holds":     {live: `{"future": "1"}`, want: `{"extra": {"future": 1, "zero": 0, "gone": null}}`, outline: "none"},
		"extra with no call":   {live: `{}`, want: `{"extra": {"future": 1}}`, outline: "extra.future unsupported"},
		"extra, once modelled": {live: `{"port": 1}`, want: `{"extra": {"port": 9999}}`, outline: `update port | POST port {"port":9999}`},
		"extra that clears":    {live: `{"port": 1}`, want: `{"extra": {"port": null}}`, outline: `update port | POST port {}`},
		"extra that replaces":  {live: `{"tier": "GOLD"}`, want: `{"extra": {"tier": "TIN"}}`, outline: `replace tier | DELETE lakes/a | POST lakes {"name":"a","tier":"TIN"}`},
		"extra is not a loss":  {live: `{"tier": "GOLD", "port": 1}`, want: `{"tier": "IRON", "extra": {"port": 1}}`, outline: `replace tier | DELETE lakes/a | POST lakes {"name":"a","port":1,"tier":"IRON"}`},
		"extra shares a call": {
			live: `{"backup": {"days": 1, "old": 1}}`, want: `{"backup": {"days": 2}, "extra": {"backup": {"future": 1, "old": null}}}`,
			outline: `update backup.days extra.backup.future extra.backup.old | POST backup {"backup":{"days":2,"future":1}}`,
		},
		"extra inside an item": {
			live: `{"tables": [{"name": "a"}]}`, want: `{"extra": {"tables": [{"name": "a", "future": 1}]}}`,
			outline: `update extra.tables | POST tables {"tables":[{"future":1,"name":"a"}]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			goal, observed := goalOf(t, tc.want, options.Values{Clear: tc.clear}), seen(t, tc.live)
			before := string(model.JSON([]any{goal.Want, observed}))
			assert.Equal(t, tc.outline, outline(goal.Plan(observed)))
			assert.JSONEq(t, before, string(model.JSON([]any{goal.Want, observed})), "planning changed its input")
		})
	}
}

func TestASecretGoesWithItsRowAndIsInNoPlan(t *testing.T) {
	for _, live := range []string{"", `{"port": 1}`} {
		p := mustPlan(t, goalOf(t, `{"port": 2, "token": "hunter2"}`, options.Values{}), live)
		assert.NotContains(t, outline(p, nil)+string(model.JSON(p.Changes))+p.Calls[0].Key(), "hunter2")
		_, secrets := p.Calls[0].Revealed()
		assert.Equal(t, []string{"hunter2"}, secrets)
	}
}

func TestACallCarriesItsVersion(t *testing.T) {
	for want, version := range map[string]string{`{}`: "/v1/", `{"next": false}`: "/beta/"} {
		assert.Equal(t, version, mustPlan(t, goalOf(t, want, options.Values{}), "").Calls[0].Version)
	}
}

func TestPrecheckLeavesToTheReadWhatItMayExcuse(t *testing.T) {
	problems, doubts := goalOf(t, `{"tier": "TIN"}`, options.Values{}).Precheck()
	assert.Empty(t, problems)
	assert.Equal(t, "tier unknown_enum", outline(nil, doubts))

	problems, _ = goalOf(t, `{"port": 1}`, options.Values{Clear: []string{"port"}}).Precheck()
	assert.Equal(t, "port invalid", outline(nil, problems))
}

func TestBlockers(t *testing.T) {
	const iron, guarded = `{"tier": "IRON"}`, `{"tier": "IRON", "deletion_policy": "PREVENT"}`
	for name, tc := range map[string]struct {
		want    string
		opts    options.Values
		reasons []plan.Reason
	}{
		"no consent":       {iron, options.Values{}, []plan.Reason{plan.NeedsConsent}},
		"any replacement":  {iron, options.Values{AllowReplace: true}, nil},
		"for that field":   {iron, options.Values{Replaceable: []string{"tier"}}, nil},
		"for other fields": {iron, options.Values{Replaceable: []string{"", "tie", "port"}}, []plan.Reason{plan.NeedsConsent}},
		"protected":        {guarded, options.Values{AllowReplace: true}, []plan.Reason{plan.Protected}},
		"an update":        {`{"port": 1, "deletion_policy": "PREVENT"}`, options.Values{}, nil},
	} {
		goal := goalOf(t, tc.want, tc.opts)
		var reasons []plan.Reason
		for _, blocker := range goal.Blockers(mustPlan(t, goal, `{"tier": "GOLD"}`), &plan.Ledger{}) {
			reasons = append(reasons, blocker.Reason)
		}
		assert.Equal(t, tc.reasons, reasons, name)
	}
}

func TestUnmodelled(t *testing.T) {
	reply := seen(t, `{
		"kind": "lake", "uid": "1", "state": "ACTIVE", "port": 1, "future": {"a": 1}, "off": false, "size": 0,
		"backup": {"days": 1, "region": "r"}, "tables": [{"name": "a"}, {"name": "b", "owner": "o"}]
	}`).Body
	var paths []string
	for _, setting := range plan.Unmodelled(lakes, reply) {
		paths = append(paths, setting.Path)
	}
	assert.Equal(t, []string{"backup.region", "future", "tables[1].owner"}, paths)
}
