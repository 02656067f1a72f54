package container

import "strings"

// What Compute Engine's machines can do. A series, type or size that is not here passes every rule,
// and docs/rules.md says how far each column is trusted.

// machineData is the source of the table: the data by which GKE's autoscaler picks machines.
const machineData = googleRepos + "cluster-autoscaler/blob/7d250507339b3a7583b380349f217ea191ff15ff/pkg/cloudprovider/gke/machinetypes/deprecated_machine_types_config.go"

// series is a row of the table: what holds for all the machine types whose names start alike.
type series struct {
	vendor vendor
	// oldest is the first CPU platform that the series ran on. The newest is left out, since Google adds to it.
	oldest platform
	// boots are the disk types that the series is known to boot from, and refuses those that it is known not to.
	boots, refuses []string
	// confidential are the technologies that it is known to have, on some of its types at least.
	confidential []ConfidentialInstanceType
	lacks        feature
	// tpuAxes is the number of dimensions in the topology of a TPU slice.
	tpuAxes int
}

type vendor string

const (
	intel vendor = "Intel"
	amd   vendor = "AMD"
	arm   vendor = "Arm"
)

// feature is something that a series is known to be refused, not merely unlisted for.
type feature uint16

const (
	gpus feature = 1 << iota
	localSSDs
	// optionalSSDs is local SSDs on a type that does not come with them.
	optionalSSDs
	platformChoice
	// olderPlatforms is a minimum platform before the series' oldest, or from the other vendor.
	olderPlatforms
	confidentiality
	compactPlacement
	gigabytePages
	nestedVirtualization
	// ownPlacement is a placement that GKE makes up, as opposed to a workload policy that the pool names.
	ownPlacement

	// basics is what none of the low-cost series has.
	basics = gpus | localSSDs | confidentiality | compactPlacement | gigabytePages
)

const (
	pdStandard = "pd-standard"
	pdBalanced = "pd-balanced"
	pdSSD      = "pd-ssd"
	hyperdisk  = "hyperdisk-balanced"
)

var (
	persistent    = []string{pdBalanced, pdSSD, pdStandard}
	fastDisks     = []string{pdBalanced, pdSSD}
	fastOrHyper   = []string{pdBalanced, pdSSD, hyperdisk}
	everyDisk     = []string{pdBalanced, pdSSD, pdStandard, hyperdisk}
	hyperdiskOnly = []string{hyperdisk}

	// Each of these is a prefix of the disk types that are refused.
	anyPD        = []string{"pd-"}
	anyHyperdisk = []string{"hyperdisk-"}
	standardPD   = []string{pdStandard}

	sev       = []ConfidentialInstanceType{ConfidentialInstanceTypeSEV}
	sevAndSNP = []ConfidentialInstanceType{ConfidentialInstanceTypeSEV, ConfidentialInstanceTypeSEVSNP}
	tdx       = []ConfidentialInstanceType{ConfidentialInstanceTypeTDX}
)

// seriesTable is keyed by the first word of a machine type, or by its first two where those differ from the rest.
var seriesTable = map[string]*series{
	"e2":  {boots: persistent, refuses: anyHyperdisk, lacks: basics | platformChoice | nestedVirtualization},
	"e4":  {vendor: intel, oldest: sapphireRapids, boots: hyperdiskOnly},
	"e4a": {vendor: arm, boots: hyperdiskOnly, refuses: anyPD},
	"t2a": {vendor: arm, boots: persistent, refuses: anyHyperdisk, lacks: basics | nestedVirtualization},
	"t2d": {vendor: amd, oldest: milan, boots: persistent, refuses: anyHyperdisk, lacks: basics},

	"n1":  {vendor: intel, oldest: sandyBridge, boots: persistent, refuses: anyHyperdisk, lacks: olderPlatforms | confidentiality | compactPlacement | gigabytePages},
	"n2":  {vendor: intel, oldest: cascadeLake, boots: persistent, lacks: gpus | olderPlatforms | confidentiality | gigabytePages},
	"n2d": {vendor: amd, oldest: rome, boots: persistent, confidential: sevAndSNP, lacks: gpus | olderPlatforms | gigabytePages},
	"n4":  {vendor: intel, oldest: emeraldRapids, boots: hyperdiskOnly, refuses: anyPD, lacks: localSSDs},
	"n4a": {vendor: arm, boots: hyperdiskOnly, refuses: anyPD, lacks: localSSDs | gigabytePages | nestedVirtualization},
	"n4d": {vendor: amd, oldest: turin, boots: hyperdiskOnly},

	"c2":  {vendor: intel, oldest: cascadeLake, boots: persistent, refuses: anyHyperdisk, lacks: gpus | olderPlatforms | confidentiality},
	"c2d": {vendor: amd, oldest: milan, boots: persistent, refuses: anyHyperdisk, confidential: sev, lacks: gpus | olderPlatforms},
	// Public errors show that these two refuse pd-standard.
	"c3":  {vendor: intel, oldest: sapphireRapids, boots: fastOrHyper, refuses: standardPD, confidential: tdx, lacks: optionalSSDs},
	"c3d": {vendor: amd, oldest: genoa, boots: fastOrHyper, refuses: standardPD, confidential: sev, lacks: optionalSSDs},
	"c4":  {vendor: intel, oldest: emeraldRapids, boots: hyperdiskOnly, refuses: anyPD, confidential: tdx, lacks: optionalSSDs},
	"c4a": {vendor: arm, boots: hyperdiskOnly, refuses: anyPD, lacks: optionalSSDs | nestedVirtualization},
	"c4d": {vendor: amd, oldest: turin, boots: hyperdiskOnly, refuses: anyPD, confidential: sev, lacks: optionalSSDs},
	"c4n": {vendor: intel, oldest: emeraldRapids, boots: hyperdiskOnly, refuses: anyPD},

	"h3":  {vendor: intel, oldest: sapphireRapids, boots: []string{pdBalanced, hyperdisk}},
	"h4d": {vendor: amd, oldest: turin, boots: hyperdiskOnly},
	"m1":  {vendor: intel, oldest: broadwell, boots: everyDisk},
	"m2":  {vendor: intel, boots: everyDisk},
	"m3":  {vendor: intel, boots: everyDisk},
	"m4":  {vendor: intel, oldest: emeraldRapids, boots: hyperdiskOnly, refuses: anyPD},
	"z3":  {vendor: intel, oldest: sapphireRapids, boots: fastOrHyper},
	"z4d": {vendor: amd, oldest: turin, boots: hyperdiskOnly, refuses: anyPD},

	"a2":          {vendor: intel, oldest: cascadeLake, boots: persistent},
	"a3":          {vendor: intel, boots: fastOrHyper, confidential: tdx},
	"a3-ultragpu": {vendor: intel, boots: hyperdiskOnly, refuses: anyPD},
	"a4":          {vendor: intel, oldest: emeraldRapids, boots: hyperdiskOnly, refuses: anyPD},
	"a4x":         {vendor: arm, boots: hyperdiskOnly, refuses: anyPD},
	"g2":          {vendor: intel, oldest: cascadeLake, boots: fastDisks},
	"g4":          {vendor: amd, oldest: turin, boots: hyperdiskOnly, refuses: anyPD, confidential: sev},

	"ct3":   {tpuAxes: 2, boots: persistent},
	"ct3p":  {tpuAxes: 2, boots: persistent},
	"ct4l":  {tpuAxes: 2, boots: everyDisk},
	"ct4p":  {tpuAxes: 3, boots: everyDisk},
	"ct5l":  {tpuAxes: 2, boots: fastDisks},
	"ct5lp": {tpuAxes: 2, boots: fastDisks},
	"ct5p":  {tpuAxes: 3, boots: fastDisks},
	"ct6e":  {tpuAxes: 2, boots: hyperdiskOnly, refuses: anyPD},
	"tpu7":  {tpuAxes: 3, boots: hyperdiskOnly, refuses: anyPD},
	"tpu7x": {tpuAxes: 3, boots: hyperdiskOnly, refuses: anyPD, lacks: ownPlacement},
}

// platform is a generation of CPU. Those of one vendor are in order of age.
type platform int

const (
	sandyBridge platform = iota + 1
	ivyBridge
	haswell
	broadwell
	skylake
	cascadeLake
	iceLake
	sapphireRapids
	emeraldRapids
	graniteRapids
	rome
	milan
	genoa
	turin
)

var platformNames = [...]string{
	sandyBridge: "Sandy Bridge", ivyBridge: "Ivy Bridge", haswell: "Haswell", broadwell: "Broadwell", skylake: "Skylake",
	cascadeLake: "Cascade Lake", iceLake: "Ice Lake", sapphireRapids: "Sapphire Rapids", emeraldRapids: "Emerald Rapids",
	graniteRapids: "Granite Rapids", rome: "Rome", milan: "Milan", genoa: "Genoa", turin: "Turin",
}

// The tables below are keyed by shapes: machine types with * for the size, and perhaps for the class
// before it. Their values go by that size, which counts vCPUs, or GPUs in a name such as a2-highgpu-4g.

// laterPlatforms has the types that came after their series' oldest platform.
var laterPlatforms = map[string]map[int]platform{
	"n1-*-*":       {96: skylake},
	"n2-*-*":       {96: iceLake, 128: iceLake},
	"m1-megamem-*": {96: skylake},
	"c4-*-*":       {144: graniteRapids, 288: graniteRapids},
}

var (
	upTo8       = []int{1, 2, 3, 4, 5, 6, 7, 8}
	upTo8OrMore = []int{1, 2, 3, 4, 5, 6, 7, 8, 16, 24}
	from1       = []int{1, 2, 4, 8, 16, 24}
	from2       = from1[1:]
	from4       = from1[2:]
	from8       = from1[3:]
)

// ssdChoices has the numbers of local SSDs that a type can be given.
var ssdChoices = map[string]map[int][]int{
	"n1-*-*":        {1: upTo8OrMore, 2: upTo8OrMore, 4: upTo8OrMore, 8: upTo8OrMore, 16: upTo8OrMore, 32: upTo8OrMore, 64: upTo8OrMore, 96: upTo8OrMore},
	"n2-*-*":        {2: from1, 4: from1, 8: from1, 16: from2, 32: from4, 48: from8, 64: from8, 80: from8, 96: {16, 24}, 128: {16, 24}},
	"n2d-*-*":       {2: from1, 4: from1, 8: from1, 16: from1, 32: from2, 48: from2, 64: from4, 80: from4, 96: from8, 128: from8, 224: from8},
	"c2-*-*":        {4: {1, 2, 4, 8}, 8: {1, 2, 4, 8}, 16: {2, 4, 8}, 30: {4, 8}, 60: {8}},
	"c2d-*-*":       {2: {1, 2, 4, 8}, 4: {1, 2, 4, 8}, 8: {1, 2, 4, 8}, 16: {1, 2, 4, 8}, 32: {2, 4, 8}, 56: {4, 8}, 112: {8}},
	"m1-megamem-*":  {96: upTo8},
	"m3-*-*":        {32: {4, 8}, 64: {4, 8}, 128: {8}},
	"a2-highgpu-*g": {1: {1, 2, 4, 8}, 2: {2, 4, 8}, 4: {4, 8}, 8: {8}},
	"a2-megagpu-*g": {16: {8}},
	"g2-standard-*": {4: {1}, 8: {1}, 12: {1}, 16: {1}, 24: {2}, 32: {1}, 48: {4}, 96: {8}},
	"g4-standard-*": {12: {1}, 24: {2}, 48: {4}, 96: {8}, 192: {16}, 384: {32}},
}

// bundledSSDs has the number of local SSDs that a type comes with.
var bundledSSDs = map[string]map[int]int{
	"c3-standard-*-lssd":        {4: 1, 8: 2, 22: 4, 44: 8, 88: 16, 176: 32},
	"c3d-*-*-lssd":              {8: 1, 16: 1, 30: 2, 60: 4, 90: 8, 180: 16, 360: 32},
	"c3d-standard-*-6TB":        {60: 16},
	"c3d-standard-*-12TB":       {90: 32},
	"c4-*-*-lssd":               {4: 1, 8: 1, 16: 2, 24: 4, 32: 5, 48: 8, 64: 10, 96: 16, 144: 24, 192: 32, 288: 48},
	"c4-*-*-lssd-metal":         {288: 6},
	"c4-*-*-lssd-v1":            {4: 1, 8: 2, 16: 4, 32: 6, 48: 8, 64: 8, 96: 16, 192: 32},
	"c4a-*-*-lssd":              {4: 1, 8: 2, 16: 4, 32: 6, 48: 10, 64: 14, 72: 16},
	"c4d-*-*-lssd":              {8: 1, 16: 1, 32: 2, 48: 4, 64: 6, 96: 8, 192: 16, 384: 32},
	"c4n-*-*-lssd":              {4: 1, 8: 1, 16: 2, 24: 4, 32: 5, 48: 8, 96: 16, 192: 32},
	"h4d-highmem-*-lssd":        {192: 10},
	"h4d-megamem-*-lssd":        {192: 32},
	"z3-highmem-*":              {8: 1, 14: 2, 22: 3, 30: 4, 36: 5, 44: 6, 88: 12, 176: 12},
	"z3-highmem-*-highlssd":     {8: 1, 16: 2, 22: 3, 32: 4, 44: 6, 88: 12},
	"z3-highmem-*-standardlssd": {14: 1, 22: 2, 44: 3, 88: 6, 176: 12},
	"z4d-*-*-standardlssd":      {8: 1, 16: 1, 32: 2, 48: 3, 64: 4, 96: 6, 192: 12, 384: 24},
	"z4d-highmem-*-highlssd":    {8: 1, 16: 2, 24: 3, 32: 4, 48: 6, 64: 8, 96: 12, 192: 24},
	"a2-ultragpu-*g":            {1: 1, 2: 2, 4: 4, 8: 8},
	"a3-highgpu-*g":             {1: 2, 2: 4, 4: 8, 8: 16},
	"a3-megagpu-*g":             {8: 16},
	"a3-edgegpu-*g":             {8: 16},
	"a3-ultragpu-*g":            {8: 32},
	"a4-highgpu-*g":             {8: 32},
	"a4x-highgpu-*g":            {4: 4},
	"a4x-maxgpu-*g-metal":       {4: 4},
}

// gpuModel is an accelerator type.
type gpuModel struct {
	series string // the one that offers it
	// builtIn has, by shape and size, how many a type comes with.
	builtIn map[string]map[int]int
	// attached has the numbers that an N1 can be given, each with the most vCPUs that go with it.
	attached   map[int]int
	partitions []string
}

var h100Partitions = strings.Fields("1g.10gb 1g.20gb 2g.20gb 3g.40gb 7g.80gb")

var gpuModels = map[string]gpuModel{
	"nvidia-tesla-t4":   {series: "n1", attached: map[int]int{1: 48, 2: 48, 4: 96}},
	"nvidia-tesla-p4":   {series: "n1", attached: map[int]int{1: 24, 2: 48, 4: 96}},
	"nvidia-tesla-v100": {series: "n1", attached: map[int]int{1: 12, 2: 24, 4: 48, 8: 96}},
	"nvidia-tesla-p100": {series: "n1", attached: map[int]int{1: 16, 2: 32, 4: 96}}, // 64 in some zones
	"nvidia-tesla-k80":  {series: "n1", attached: map[int]int{1: 8, 2: 16, 4: 32, 8: 64}},
	"nvidia-l4": {
		series:  "g2",
		builtIn: map[string]map[int]int{"g2-standard-*": {4: 1, 8: 1, 12: 1, 16: 1, 24: 2, 32: 1, 48: 4, 96: 8}},
	},
	"nvidia-rtx-pro-6000": {
		series: "g4", partitions: strings.Fields("1g.24gb 2g.48gb 4g.96gb"),
		builtIn: map[string]map[int]int{"g4-standard-*": {6: 1, 12: 1, 24: 1, 48: 1, 96: 2, 192: 4, 384: 8}},
	},
	"nvidia-tesla-a100": {
		series: "a2", partitions: strings.Fields("1g.5gb 2g.10gb 3g.20gb 7g.40gb"),
		builtIn: map[string]map[int]int{"a2-highgpu-*g": {1: 1, 2: 2, 4: 4, 8: 8}, "a2-megagpu-*g": {16: 16}},
	},
	"nvidia-a100-80gb": {
		series: "a2", partitions: strings.Fields("1g.10gb 2g.20gb 3g.40gb 7g.80gb"),
		builtIn: map[string]map[int]int{"a2-ultragpu-*g": {1: 1, 2: 2, 4: 4, 8: 8}},
	},
	"nvidia-h100-80gb": {
		series: "a3", partitions: h100Partitions,
		builtIn: map[string]map[int]int{"a3-highgpu-*g": {1: 1, 2: 2, 4: 4, 8: 8}, "a3-edgegpu-*g": {8: 8}},
	},
	"nvidia-h100-mega-80gb": {
		series: "a3", partitions: h100Partitions,
		builtIn: map[string]map[int]int{"a3-megagpu-*g": {8: 8}},
	},
	"nvidia-h200-141gb": {
		series: "a3", partitions: strings.Fields("1g.18gb 1g.35gb 2g.35gb 3g.71gb 7g.141gb"),
		builtIn: map[string]map[int]int{"a3-ultragpu-*g": {8: 8}},
	},
	"nvidia-b200": {
		series: "a4", partitions: strings.Fields("1g.23gb 1g.45gb 2g.45gb 3g.90gb 7g.180gb"),
		builtIn: map[string]map[int]int{"a4-highgpu-*g": {8: 8}},
	},
	"nvidia-gb200": {
		series: "a4x", partitions: strings.Fields("1g.23gb 1g.47gb 2g.47gb 3g.93gb 7g.186gb"),
		builtIn: map[string]map[int]int{"a4x-highgpu-*g": {4: 4}},
	},
	"nvidia-gb300": {
		series:  "a4x",
		builtIn: map[string]map[int]int{"a4x-maxgpu-*g-metal": {4: 4}},
	},
}
