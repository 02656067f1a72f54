package dataproc_test

import (
	"errors"
	"fmt"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/dataproc"
)

func ExampleNewMetastoreService() {
	service, err := dataproc.NewMetastoreService("lake", "us-central1",
		dataproc.WithProject("demo-project"),
		dataproc.WithHiveVersion("3.1.2"),
		dataproc.WithAutoscaling(0.1, 2),
		dataproc.WithScheduledBackup("gs://backups/lake", "30 1 * * *", "Europe/Paris"),
	)
	if err != nil {
		panic(err)
	}
	plan, err := gcpspec.Diff(nil, service)
	if err != nil {
		panic(err)
	}
	fmt.Println(plan.Calls[0].Method, plan.Calls[0].URL)
	// Output: POST https://metastore.googleapis.com/v1/projects/demo-project/locations/us-central1/services?serviceId=lake
}

// Google's protos have no field for deletion protection, so only a gcpspec.Client can send it.
func ExampleMetastoreService_CreateRequest() {
	service := &dataproc.MetastoreService{
		ServiceID: "lake", Project: "demo-project", Location: "us-central1",
		DeletionProtection: new(true),
	}
	_, err := service.CreateRequest()
	var left gcpspec.FieldErrors
	if errors.Is(err, gcpspec.ErrPartialRequest) && errors.As(err, &left) {
		fmt.Println("left out:", left[0].Field)
	}

	req, err := service.CreateRequest(gcpspec.AllowPartial())
	if err != nil {
		panic(err)
	}
	fmt.Println(req.GetParent(), req.GetServiceId())
	// Output:
	// left out: deletion_protection
	// projects/demo-project/locations/us-central1 lake
}
