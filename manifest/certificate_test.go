package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/compute"
	"github.com/gcpspec/gcpspec/internal/servicetest"
	"github.com/gcpspec/gcpspec/manifest"
)

const certificateType = "google_compute_ssl_certificate"

func TestAPrivateKeyIsReadUnderEachNameAndNeverWritten(t *testing.T) {
	pair := servicetest.NewKeyPair()
	for _, name := range []string{"private_key", "privateKey", "private_key_wo", "privateKeyWo"} {
		file := readValid(t, manifestOf(certificateType, fmt.Appendf(nil, `{"name": "web", "certificate": %q, %q: %q}`, pair.Certificate, name, pair.Key)))
		assert.Equal(t, pair.Key, file.Entries[0].Resource.(*compute.SSLCertificate).PrivateKey.Reveal())

		text := written(t, file.Entries)
		assert.NotContains(t, text, strings.Split(pair.Key, "\n")[1])
		_, problems := read(t, text)
		require.Len(t, problems, 1)
		assert.Equal(t, "private_key", problems[0].Field)
	}
}

func TestCertificatesInATerraformPlan(t *testing.T) {
	pair, other := servicetest.NewKeyPair(), servicetest.NewKeyPair()
	for name, tc := range map[string]struct{ after, unknown, field string }{
		"a key":            {after: fmt.Sprintf(`"private_key": %q, "private_key_wo": null`, pair.Key)},
		"a write-only key": {after: `"private_key": null, "private_key_wo": null, "private_key_wo_version": "1"`},
		"a key to be made": {after: `"private_key_wo": null`, unknown: `, "private_key": true`},
		"no key":           {after: `"private_key": null, "private_key_wo": null`, field: "private_key"},
		"another's key":    {after: fmt.Sprintf(`"private_key": %q`, other.Key), field: "private_key"},
	} {
		t.Run(name, func(t *testing.T) {
			change := fmt.Sprintf(`"actions": ["create"], "after": {"name_prefix": "web-", "certificate": %q, %s}, "after_unknown": {"name": true%s}`,
				pair.Certificate, tc.after, tc.unknown)
			_, problems := read(t, planOf(certificateType, change, `"name_prefix": {}, "certificate": {}, "private_key": {}`), manifest.CheckOnly())
			var fields []string
			for _, problem := range problems {
				fields = append(fields, problem.Field)
			}
			assert.Equal(t, tc.field, strings.Join(fields, " "), "%v", problems)
		})
	}
}
