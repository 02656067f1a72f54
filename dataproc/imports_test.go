package dataproc_test

import (
	"testing"

	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func TestNoOtherServicesClientIsCompiled(t *testing.T) { servicetest.AssertOnlyClient(t, "metastore") }
