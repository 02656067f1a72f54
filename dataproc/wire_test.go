package dataproc_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/dataproc"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestFieldsThatTheProtosLack(t *testing.T) {
	type service = dataproc.MetastoreService
	for field, tc := range map[string]struct {
		opt        dataproc.MetastoreServiceOption
		path, wire string
		read       func(*service) any
	}{
		"deletion_protection": {
			dataproc.WithDeletionProtection(true), "deletionProtection", `true`,
			func(s *service) any { return s.DeletionProtection },
		},
		"scheduled_backup": {
			dataproc.WithScheduledBackup("gs://backups/lake", "30 1 * * *", "Europe/Paris"),
			"scheduledBackup", `{"enabled": true, "backupLocation": "gs://backups/lake", "cronSchedule": "30 1 * * *", "timeZone": "Europe/Paris"}`,
			func(s *service) any { return s.ScheduledBackup },
		},
		"metadata_integration": {
			dataproc.WithDataCatalog(true), "metadataIntegration", `{"dataCatalogConfig": {"enabled": true}}`,
			func(s *service) any { return s.MetadataIntegration },
		},
		"scaling_config.autoscaling_config": {
			dataproc.WithAutoscaling(0.1, 2),
			"scalingConfig.autoscalingConfig", `{"autoscalingEnabled": true, "limitConfig": {"minScalingFactor": 0.1, "maxScalingFactor": 2}}`,
			func(s *service) any { return s.ScalingConfig.AutoscalingConfig.LimitConfig },
		},
		"resource_manager_tags": {
			dataproc.WithResourceManagerTags(map[string]string{"tagKeys/1": "tagValues/2"}), "tags", `{"tagKeys/1": "tagValues/2"}`,
			nil, // Google never reports them.
		},
	} {
		t.Run(field, func(t *testing.T) {
			want, err := newService(dataproc.WithProject("demo-project"), dataproc.WithPort(9080), tc.opt)
			require.NoError(t, err)

			srv, client := servicetest.Connect(t)
			live := servicetest.Create(t, client, want)
			assert.JSONEq(t, tc.wire, servicetest.Sent(srv, tc.path))
			if tc.read != nil {
				assert.Equal(t, tc.read(want), tc.read(live))
			}

			_, err = want.CreateRequest()
			require.ErrorIs(t, err, gcpspec.ErrPartialRequest)
			assert.Equal(t, []string{field + " unsupported"}, servicetest.Problems(t, err))

			req, err := want.CreateRequest(gcpspec.AllowPartial())
			require.NoError(t, err)
			assert.EqualValues(t, 9080, req.GetService().GetPort())
		})
	}
}

func TestAServiceIsUnprotectedByDefault(t *testing.T) {
	srv, client := servicetest.Connect(t)
	service := &dataproc.MetastoreService{ServiceID: "lake"}
	servicetest.Create(t, client, service)
	assert.Empty(t, servicetest.Sent(srv, "deletionProtection"))
	require.NoError(t, gcpspec.Delete(t.Context(), client, service))
}
