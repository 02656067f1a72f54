// Package gcpspec checks typed Google Cloud configs offline and applies them through one client.
//
// The models live in the service packages: container (GKE), compute (networks and load balancing),
// edgecontainer and dataproc (Metastore). This package holds what they share, for one resource at
// a time; package stack does the same for many. [Validate], [Warnings], [Resolve], [Merge], [Diff],
// [Drift] and [Export] need no network. [Create], [Get], [List], [PlanFor], [Apply], [Reconcile]
// and [Delete] take a [Client]. None of them changes its argument, and all are safe for concurrent
// use. [NewRule] adds a check of your own.
//
// There is no state file: Google is the state. A field that is unset is left as it is, an empty
// list or map removes what was there, and [Clear] removes anything else. What you remember, you
// pass in: a reviewed plan to [Expect], and the model that was last applied to [Previous].
//
// # Errors
//
// A config that is wrong gives [FieldErrors], with every problem and its path. A call that Google
// refuses matches [ErrNotFound], [ErrAlreadyExists], [ErrConflict] or [ErrBusy] under [errors.Is]
// where one of them fits, and Google's own *googleapi.Error and *apierror.APIError stay reachable
// by [errors.As]. An operation that fails, or that is still running when the context ends, gives
// an [*OperationError].
package gcpspec
