package compute_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"cloud.google.com/go/compute/apiv1/computepb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func certificateOf(pair servicetest.KeyPair) *compute.SSLCertificate {
	return &compute.SSLCertificate{Name: "web", Project: "demo-project", Certificate: pair.Certificate, PrivateKey: config.NewSecret(pair.Key)}
}

func managedFor(name string, domains ...string) *compute.ManagedSSLCertificate {
	return &compute.ManagedSSLCertificate{Name: name, Project: "demo-project", Managed: &compute.ManagedCertificate{Domains: domains}}
}

func TestThePrivateKeyIsSentAndNeverShown(t *testing.T) {
	srv, client := servicetest.Connect(t)
	pair := servicetest.NewKeyPair()
	want, ctx := certificateOf(pair), t.Context()
	var shown bytes.Buffer
	show := func(values ...any) {
		for _, value := range values {
			fmt.Fprintf(&shown, "%v %+v %#v\n", value, value, value)
			require.NoError(t, json.NewEncoder(&shown).Encode(value))
		}
	}
	watch := []gcpspec.Option{
		gcpspec.WithLogger(slog.New(slog.NewTextHandler(&shown, &slog.HandlerOptions{Level: slog.LevelDebug}))),
		gcpspec.WithProgress(func(p gcpspec.Progress) { show(p) }),
	}

	plan, err := gcpspec.PlanFor(ctx, client, want, watch...)
	require.NoError(t, err)
	assert.Contains(t, plan.String(), `+ private_key: "[redacted]"`)
	show(want, plan, plan.Calls[0].Request, string(plan.Calls[0].Body))

	rotated, err := gcpspec.Diff(want, certificateOf(servicetest.NewKeyPair()))
	require.NoError(t, err)
	show(rotated)

	srv.FailNextOperation("Invalid value for field 'resource.privateKey': " + pair.Key)
	_, err = gcpspec.Apply(ctx, client, want, watch...)
	require.ErrorContains(t, err, "resource.privateKey")
	show(err)

	step, err := gcpspec.Reconcile(ctx, client, want, watch...)
	require.NoError(t, err)
	live, err := gcpspec.Apply(ctx, client, want, append(watch, gcpspec.AfterOperation(step.Operation))...)
	require.NoError(t, err)
	assert.True(t, live.PrivateKey.IsZero())
	show(step, live, gcpspec.Export(live))

	for line := range strings.Lines(pair.Key) {
		assert.NotContains(t, shown.String(), strings.TrimSpace(line))
	}
	var sent string
	require.NoError(t, json.Unmarshal([]byte(servicetest.Sent(srv, "privateKey")), &sent))
	assert.Equal(t, pair.Key, sent)
	request, err := want.CreateRequest()
	require.NoError(t, err)
	assert.Equal(t, pair.Key, request.GetSslCertificateResource().GetPrivateKey())
}

func TestANewCertificateReplacesOnlyWithItsKey(t *testing.T) {
	srv, client := servicetest.Connect(t)
	old, next := servicetest.NewKeyPair(), servicetest.NewKeyPair()
	live := servicetest.Create(t, client, certificateOf(old))
	srv.ResetRequests()

	for key, problem := range map[string]string{"": "private_key required", old.Key: "private_key conflict"} {
		_, err := gcpspec.Apply(t.Context(), client, certificateOf(servicetest.KeyPair{Certificate: next.Certificate, Key: key}), gcpspec.AllowReplace())
		assert.Equal(t, []string{problem}, servicetest.Problems(t, err))
	}
	live.Description = "a model that was read has no key either"
	_, err := gcpspec.Apply(t.Context(), client, live, gcpspec.AllowReplace())
	assert.Equal(t, []string{"private_key required"}, servicetest.Problems(t, err))
	_, err = gcpspec.Apply(t.Context(), client, certificateOf(next))
	require.ErrorIs(t, err, gcpspec.ErrReplaceRequired)
	for _, request := range srv.Requests() {
		require.Equal(t, "GET", request.Method)
	}

	live, err = gcpspec.Apply(t.Context(), client, certificateOf(next), gcpspec.AllowReplace())
	require.NoError(t, err)
	assert.Equal(t, next.Certificate, live.Certificate)
}

func TestFilesFromNotepadAreTheSameCertificate(t *testing.T) {
	pair := servicetest.NewKeyPair()
	saved := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	want := certificateOf(servicetest.KeyPair{Certificate: saved(pair.Certificate), Key: saved(pair.Key)})
	request, err := want.CreateRequest()
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(request.GetSslCertificateResource().GetCertificate(), "-----BEGIN"))
	assert.True(t, strings.HasPrefix(request.GetSslCertificateResource().GetPrivateKey(), "-----BEGIN"))

	_, client := servicetest.Connect(t)
	servicetest.Create(t, client, certificateOf(pair))
	plan, err := gcpspec.PlanFor(t.Context(), client, want)
	require.NoError(t, err)
	assert.Equal(t, gcpspec.ActionNone, plan.Action)
}

func TestTheTwoSortsOfCertificateAreKeptApart(t *testing.T) {
	_, client := servicetest.Connect(t)
	ctx := t.Context()
	own := servicetest.Create(t, client, certificateOf(servicetest.NewKeyPair()))
	managed := servicetest.Create(t, client, managedFor("shop", "example.com"))

	_, err := gcpspec.Apply(ctx, client, managedFor("web", "example.com"), gcpspec.AllowReplace())
	require.ErrorIs(t, err, gcpspec.ErrConflict)
	require.ErrorIs(t, gcpspec.Delete(ctx, client, managedFor("web")), gcpspec.ErrConflict)
	require.ErrorIs(t, gcpspec.Delete(ctx, client, &compute.SSLCertificate{Name: "shop"}), gcpspec.ErrConflict)

	var listed []string
	for c, err := range gcpspec.List[*compute.SSLCertificate](ctx, client, gcpspec.Scope{}) {
		require.NoError(t, err)
		listed = append(listed, "own "+c.Name)
	}
	for c, err := range gcpspec.List[*compute.ManagedSSLCertificate](ctx, client, gcpspec.Scope{}) {
		require.NoError(t, err)
		listed = append(listed, "managed "+c.Name)
	}
	assert.Equal(t, []string{"own web", "managed shop"}, listed)

	for _, live := range []gcpspec.Resource{own, managed} {
		paths, err := gcpspec.Unmodelled(ctx, client, live)
		require.NoError(t, err)
		assert.Empty(t, paths)
	}

	_, err = compute.SSLCertificateFromProto(&computepb.SslCertificate{Type: new("MANAGED")})
	require.ErrorContains(t, err, "not a compute.SSLCertificate")
	_, err = compute.ManagedSSLCertificateFromProto(&computepb.SslCertificate{Certificate: new("text")})
	require.ErrorContains(t, err, "not a compute.ManagedSSLCertificate")
}

func TestFromProtoReadsTheSelfManagedBlock(t *testing.T) {
	got, err := compute.SSLCertificateFromProto(&computepb.SslCertificate{
		SelfManaged: &computepb.SslCertificateSelfManagedSslCertificate{Certificate: new("chain"), PrivateKey: new("key")},
	})
	require.NoError(t, err)
	assert.Equal(t, "chain", got.Certificate)
	assert.Equal(t, "key", got.PrivateKey.Reveal())
}

func TestOnlyOtherDomainsReplaceAManagedCertificate(t *testing.T) {
	live := managedFor("web", "example.com", "www.example.com")
	for want, action := range map[*compute.ManagedSSLCertificate]gcpspec.Action{
		managedFor("web", "WWW.example.com.", "example.com"): gcpspec.ActionNone,
		managedFor("web", "example.com"):                     gcpspec.ActionReplace,
		managedFor("web", "example.com", "api.example.com"):  gcpspec.ActionReplace,
	} {
		plan, err := gcpspec.Diff(live, want)
		require.NoError(t, err)
		assert.Equal(t, action, plan.Action, want.Managed.Domains)
	}
}

func TestWhatOnlyTerraformCanSupplyValidatesButIsNeverWritten(t *testing.T) {
	c := certificateOf(servicetest.KeyPair{Certificate: servicetest.NewKeyPair().Certificate})
	c.Name, c.NamePrefix, c.PrivateKeyWOVersion = "", "web-", "1"
	require.NoError(t, c.Validate())
	_, err := c.CreateRequest()
	assert.Subset(t, servicetest.Problems(t, err), []string{"name_prefix unsupported", "private_key required"})
}

func TestACertificateInUseOutlastsAReplacement(t *testing.T) {
	_, client := servicetest.Connect(t)
	old := servicetest.Create(t, client, certificateOf(servicetest.NewKeyPair()))
	servicetest.Create(t, client, &compute.TargetHTTPSProxy{Name: "front", URLMap: "routes", SSLCertificates: []string{old.Name}})

	_, err := gcpspec.Apply(t.Context(), client, certificateOf(servicetest.NewKeyPair()), gcpspec.AllowReplace())
	require.ErrorIs(t, err, gcpspec.ErrConflict)
	require.ErrorContains(t, err, "targetHttpsProxies/front")
	live, err := gcpspec.Get(t.Context(), client, old)
	require.NoError(t, err)
	assert.Equal(t, old.Certificate, live.Certificate)
}
