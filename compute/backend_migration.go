package compute

import (
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
)

// A classic backend service becomes a managed one in steps, each an update of its own.

func serviceMigrationRule() check.Rule {
	return check.On("backend-migration-percentage", "API: BackendService.externalManagedMigrationTestingPercentage", "A testing percentage is for a classic service in the state TEST_BY_PERCENTAGE.", func(r check.Report, s *BackendService) {
		const field = "external_managed_migration_testing_percentage"
		switch view := s.view(); {
		case !isNonZero(s.ExternalManagedMigrationTestingPercentage):
		case !view.isClassic():
			view.forbid(r, "needs EXTERNAL", check.If(field, true))
		case s.ExternalManagedMigrationState != MigrationStateTestByPercentage:
			clash(r, s.ExternalManagedMigrationState == "")(field, "needs the external_managed_migration_state TEST_BY_PERCENTAGE").Reads("external_managed_migration_state")
		}
	})
}

func settleServiceMigration(live, want, next *BackendService) {
	if want.ExternalManagedMigrationTestingPercentage == nil && next.ExternalManagedMigrationState != live.ExternalManagedMigrationState {
		next.ExternalManagedMigrationTestingPercentage = nil
	}
	// A migration that has ended is past its last state, whether or not Google still reports that.
	ended := live.LoadBalancingScheme == LoadBalancingSchemeExternalManaged && next.LoadBalancingScheme == LoadBalancingSchemeExternalManaged
	if ended && live.ExternalManagedMigrationState == "" && next.ExternalManagedMigrationState == MigrationStateTestAllTraffic {
		next.ExternalManagedMigrationState = ""
	}
}

// guardServiceMigration refuses a change of scheme that skips the steps.
func guardServiceMigration() update {
	return update{calls: func(w writer) []kind.Call {
		live, next := w.Live.Model.(*BackendService), w.Next.Model.(*BackendService)
		switch from, to := live.view().scheme, next.view().scheme; {
		case from == LoadBalancingSchemeExternal && to == LoadBalancingSchemeExternalManaged && live.ExternalManagedMigrationState != MigrationStateTestAllTraffic:
			w.Refuse("load_balancing_scheme", "can become EXTERNAL_MANAGED only after a migration: apply external_managed_migration_state as PREPARE, then as TEST_ALL_TRAFFIC")
		case from == LoadBalancingSchemeExternalManaged && to == LoadBalancingSchemeExternal && next.ExternalManagedMigrationState != MigrationStateTestAllTraffic:
			w.Refuse("load_balancing_scheme", "can go back to EXTERNAL only together with the external_managed_migration_state TEST_ALL_TRAFFIC")
		}
		return nil
	}}
}
