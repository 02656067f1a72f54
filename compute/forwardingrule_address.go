package compute

import (
	"slices"

	api "cloud.google.com/go/compute/apiv1"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// A rule may name its address, but Google reports the number. Only a read of the address tells
// whether they are the same.

const addressLookup = "the rule's address"

func getAddress() method       { return unary((*api.AddressesClient).Get) }
func getGlobalAddress() method { return unary((*api.GlobalAddressesClient).Get) }

func ipAddressOf(rule any) *string { return model.At[string](rule, "ip_address") }

func lookUpNamedAddress[T any](id ref.ID, _, want *T) []kind.Lookup {
	candidates := schema.For[T]().Field("ip_address").Ref.Candidates(id, *ipAddressOf(want))
	if len(candidates) == 0 {
		return nil
	}
	address, get := ref.Parse(candidates[0].Name), getAddress()
	if address.Location == "" {
		get = getGlobalAddress()
	}
	return []kind.Lookup{{Name: addressLookup, Request: get.address(address, nil)}}
}

// matchNamedAddress gives want the live number if that is the named address's. Offline nothing can
// tell, and a guess must not plan a replacement.
func matchNamedAddress[T any](live, want *T, related kind.Related) {
	number, wanted := parseBlock(*ipAddressOf(live)).Addr(), ipAddressOf(want)
	if !number.IsValid() || *wanted == "" || versionOf(*wanted) != "" {
		return
	}
	address, lookedUp := related[addressLookup]
	if !lookedUp || parseBlock(wire.As[string](address, "address")).Addr() == number {
		*wanted = *ipAddressOf(live)
	}
}

// inspectNamedAddress stops at an internal address that is gone. Unlike an external one it can be
// released while a rule uses it, and a replacement would then delete a working rule and fail to make another.
func inspectNamedAddress[T any](d *kind.Delta, live, next *T) {
	address, lookedUp := d.Related[addressLookup]
	if lookedUp && address == nil && isInternalRule(live) && !slices.Contains(d.Provided, "ip_address") {
		d.Refuse("ip_address", "names the address %s, which does not exist; reserve it first, or give the rule's number %s",
			check.Quote(*ipAddressOf(next)), check.Quote(*ipAddressOf(live)))
		d.Halt = true
	}
}
