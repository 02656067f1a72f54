// Package stack checks many resources together, and applies them in the order that their references call for.
//
//	site := stack.New(pool, cluster, subnetwork, network)
//	err := site.Validate()
//	plan, err := site.PlanFor(ctx, client)
//	result, err := site.Apply(ctx, client, stack.Expect(plan))
//
// There is no state file. To remove settings and members, pass the stack that was last applied to [Previous].
//
// # Errors
//
// What is wrong with the models is returned as [Problems]. Any other error joins those of the members
// that failed, and matches package gcpspec's errors with [errors.Is].
package stack
