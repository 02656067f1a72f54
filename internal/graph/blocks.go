package graph

import (
	"iter"
	"net/netip"

	"github.com/gcpspec/gcpspec/internal/check"
)

// Block is a range of addresses that a field of a member takes from a network. What is its name in
// a message, such as "the pod range".
type Block struct {
	Member      *Member
	Field, What string
	Prefix      netip.Prefix
}

// Blocks gathers the ranges of any number of networks. The zero value is empty.
type Blocks struct {
	networks []Referent
	in       map[Referent][]Block
}

// Add puts blocks in a network. Those of an unknown network overlap nothing.
func (bs *Blocks) Add(network Referent, blocks ...Block) {
	if !network.Known() || len(blocks) == 0 {
		return
	}
	if bs.in == nil {
		bs.in = map[Referent][]Block{}
	}
	if bs.in[network] == nil {
		bs.networks = append(bs.networks, network)
	}
	bs.in[network] = append(bs.in[network], blocks...)
}

// Overlaps yields each block that overlaps an earlier one of its network, with the first such. It
// leaves an overlap within one member to that member's own rules, and takes the time of one sort.
func (bs *Blocks) Overlaps() iter.Seq2[Block, Block] {
	return func(yield func(Block, Block) bool) {
		for _, network := range bs.networks {
			blocks := bs.in[network]
			prefixes := make([]netip.Prefix, len(blocks))
			for i, block := range blocks {
				prefixes[i] = block.Prefix
			}
			for i, j := range check.Overlaps(prefixes) {
				if blocks[i].Member != blocks[j].Member && !yield(blocks[i], blocks[j]) {
					return
				}
			}
		}
	}
}

// Overlap records that one block overlaps another.
func (r Report) Overlap(block, other Block) {
	r.Conflict(block.Member, block.Field, other.Member, "%s overlaps %s, %s of %s, in the same network", block.Prefix, other.Prefix, other.What, other.Member.Label).
		Reads(other.Member, other.Field)
}
