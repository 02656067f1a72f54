package container

import (
	"reflect"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/model"
)

// ClusterOption configures [NewCluster].
type ClusterOption interface{ applyCluster(*Cluster) }

// NodePoolOption configures [NewNodePool] and [WithNodePool].
type NodePoolOption interface{ applyNodePool(*NodePool) }

// Option suits both a cluster and a node pool. On a cluster, an option about nodes configures the default pool.
type Option interface {
	ClusterOption
	NodePoolOption
}

type (
	clusterOption func(*Cluster)
	poolOption    func(*NodePool)
	nodeOption    func(*NodeConfig)
	eitherOption  struct {
		clusterOption
		poolOption
	}
)

func (o clusterOption) applyCluster(c *Cluster) { o(c) }
func (o poolOption) applyNodePool(p *NodePool)  { o(p) }
func (o nodeOption) applyNodePool(p *NodePool)  { o(model.Ensure(&p.NodeConfig)) }

func (o nodeOption) applyCluster(c *Cluster) {
	o(model.Ensure(&c.NodeConfig))
	moveToAutopilot(c)
}

// moveToAutopilot puts the node settings that Autopilot has where it reads them, since it has no default pool.
func moveToAutopilot(c *Cluster) {
	n := c.NodeConfig
	if n == nil || !c.autopilot() {
		return
	}
	if n.ServiceAccount != "" {
		defaults := model.Ensure(&model.Ensure(&c.ClusterAutoscaling).AutoProvisioningDefaults)
		defaults.ServiceAccount, defaults.OAuthScopes = n.ServiceAccount, n.OAuthScopes
		n.ServiceAccount, n.OAuthScopes = "", nil
	}
	if n.Tags != nil {
		model.Ensure(&c.NodePoolAutoConfig).NetworkTags, n.Tags = &NetworkTags{Tags: n.Tags}, nil
	}
	if reflect.ValueOf(n).Elem().IsZero() {
		c.NodeConfig = nil
	}
}

// WithProject sets the project. Without it, the config's is used.
func WithProject(project string) Option {
	return eitherOption{func(c *Cluster) { c.Project = project }, func(p *NodePool) { p.Project = project }}
}

// WithLabels adds Google Cloud resource labels: to a cluster, or to a pool's VMs. See also [WithNodeLabels].
func WithLabels(labels map[string]string) Option {
	return eitherOption{
		func(c *Cluster) { model.MergeInto(&c.ResourceLabels, labels) },
		func(p *NodePool) { model.MergeInto(&model.Ensure(&p.NodeConfig).ResourceLabels, labels) },
	}
}

// WithDeletionPolicy says what a delete may do.
func WithDeletionPolicy(policy gcpspec.DeletionPolicy) Option {
	return eitherOption{func(c *Cluster) { c.DeletionPolicy = policy }, func(p *NodePool) { p.DeletionPolicy = policy }}
}

// WithTimeouts limits how long the verbs work on the resource.
func WithTimeouts(timeouts gcpspec.Timeouts) Option {
	return eitherOption{func(c *Cluster) { c.Timeouts = new(timeouts) }, func(p *NodePool) { p.Timeouts = new(timeouts) }}
}
