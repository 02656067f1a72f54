# See gke-cluster.yaml for the form.
kind: container.NodePool
under: node_config
rules:
  disk-machine-family:
    - [disk_type, {disk_type: pd-ssd}, {machine_type: a3-ultragpu-8g}, {machine_type: a3-megagpu-8g}]
    - [disk_type, {disk_type: pd-balanced}, {machine_type: ct6e-standard-4t}, {machine_type: ct9-standard-4t}]
    - [disk_type, {disk_type: hyperdisk-balanced}, {machine_type: custom-4-8192}, {machine_type: m3-ultramem-32}]
    - [disk_type, {disk_type: hyperdisk-balanced}, {}, {machine_type: n4-standard-2}]
  disk-listed-for-machine:
    - [disk_type, {machine_type: g2-standard-4}, {disk_type: pd-standard}, {disk_type: pd-future}]
    - [disk_type, {machine_type: n4d-standard-4}, {disk_type: pd-ssd}, {disk_type: hyperdisk-balanced}]
    - [disk_type, {machine_type: n2d-standard-4, disk_type: hyperdisk-balanced}, {}, {enable_confidential_storage: true}]
  local-ssd-machine-family:
    - [local_nvme_ssd_block_config.local_ssd_count, {local_nvme_ssd_block_config: {local_ssd_count: 1}}, {machine_type: c4a-standard-4}, {machine_type: c4a-standard-4-lssd}]
    - [local_ssd_count, {local_ssd_count: 1}, {machine_type: c3-standard-4}, {machine_type: c3-standard-4-newssd}]
  local-ssd-count:
    - [local_ssd_count, {machine_type: n1-highmem-8}, {local_ssd_count: 9}, {local_ssd_count: 7}]
    - [local_ssd_count, {local_ssd_count: 1}, {machine_type: n2-standard-16}, {machine_type: n2-custom-16-65536}]
    - [local_ssd_count, {local_ssd_count: 1}, {machine_type: n2-standard-128}, {machine_type: n2-standard-256}]
    - [local_nvme_ssd_block_config.local_ssd_count, {machine_type: a3-highgpu-4g}, {local_nvme_ssd_block_config: {local_ssd_count: 4}}, {local_nvme_ssd_block_config: {local_ssd_count: 0}}]
    - [local_nvme_ssd_block_config.local_ssd_count, {local_nvme_ssd_block_config: {local_ssd_count: 6}}, {machine_type: c4-standard-288-lssd}, {machine_type: c4-standard-288-lssd-metal}]
    - [ephemeral_storage_local_ssd_config.local_ssd_count, {machine_type: n2-standard-32, ephemeral_storage_local_ssd_config: {local_ssd_count: 2}}, {}, {ephemeral_storage_local_ssd_config: {data_cache_count: 2}}]
    - [ephemeral_storage_local_ssd_config.local_ssd_count, {machine_type: n2-standard-32, ephemeral_storage_local_ssd_config: {local_ssd_count: 3}}, {}, {linux_node_config: {swap_config: {dedicated_local_ssd_profile: {disk_count: 1}}}}]
  gpu-machine-family:
    - ['guest_accelerators[0].type', {guest_accelerators: [{type: nvidia-tesla-a100, count: 1}]}, {machine_type: a2-ultragpu-1g}, {machine_type: a2-highgpu-1g}]
    - ['guest_accelerators[0].type', {guest_accelerators: [{type: nvidia-b200, count: 8}]}, {machine_type: m3-ultramem-32}, {machine_type: a4-newgpu-8g}]
  gpu-count:
    - ['guest_accelerators[0].count', {guest_accelerators: [{type: zones/us-central1-a/acceleratorTypes/nvidia-l4-vws, count: 2}]}, {machine_type: g2-standard-32}, {machine_type: g2-standard-24}]
    - ['guest_accelerators[0].count', {machine_type: n1-standard-4}, {guest_accelerators: [{type: nvidia-tesla-t4, count: 3}]}, {guest_accelerators: [{type: nvidia-new, count: 3}]}]
    - ['guest_accelerators[0].count', {guest_accelerators: [{type: nvidia-tesla-v100, count: 1}]}, {machine_type: custom-14-14336}, {machine_type: custom-12-12288}]
    - ['guest_accelerators[0].type', {machine_type: n1-standard-96}, {guest_accelerators: [{type: nvidia-tesla-k80, count: 8}]}, {guest_accelerators: [{type: nvidia-tesla-p100, count: 4}]}]
  gpu-listed-for-machine:
    - ['guest_accelerators[0].type', {machine_type: g2-standard-4}, {guest_accelerators: [{type: nvidia-tesla-l4, count: 1}]}, {guest_accelerators: [{type: nvidia-l4, count: 1}]}]
    - ['guest_accelerators[0].gpu_partition_size', {machine_type: g4-standard-48}, {guest_accelerators: [{type: nvidia-rtx-pro-6000, count: 1, gpu_partition_size: 1g.5gb}]}, {guest_accelerators: [{type: nvidia-rtx-pro-6000, count: 1, gpu_partition_size: 1g.24gb+gfx}]}]
  cpu-platform:
    - [min_cpu_platform, {machine_type: n2-standard-4}, {min_cpu_platform: intel-skylake}, {min_cpu_platform: Intel Granite Rapids}]
    - [min_cpu_platform, {machine_type: n2-standard-4}, {min_cpu_platform: Amd Milan}, {min_cpu_platform: Intel Future Lake}]
    - [min_cpu_platform, {machine_type: c2d-standard-4}, {min_cpu_platform: AMD Rome}, {min_cpu_platform: AMD Milan}]
    - [min_cpu_platform, {min_cpu_platform: Intel Cascade Lake}, {machine_type: n2-standard-96}, {machine_type: n2-standard-80}]
    - [min_cpu_platform, {machine_type: e2-medium}, {min_cpu_platform: Intel Icelake}, {min_cpu_platform: Automatic}]
    - [min_cpu_platform, {min_cpu_platform: Intel Haswell}, {machine_type: e2-medium}, {}]
  cpu-platform-listed:
    - [min_cpu_platform, {machine_type: c3-standard-4}, {min_cpu_platform: Intel Ice Lake}, {min_cpu_platform: Intel Sapphire Rapids}]
    - [min_cpu_platform, {min_cpu_platform: AMD Milan}, {machine_type: t2a-standard-4}, {machine_type: t2d-standard-4}]
  confidential-machine-family:
    - [confidential_nodes.confidential_instance_type, {confidential_nodes: {enabled: true}}, {machine_type: c4-standard-4}, {machine_type: c4d-standard-4}]
    - [machine_type, {confidential_nodes: {enabled: true, confidential_instance_type: TDX}}, {machine_type: g4-standard-48}, {machine_type: c9-standard-4}]
    - [machine_type, {confidential_nodes: {enabled: true}}, {machine_type: a4x-highgpu-4g}, {machine_type: ct6e-standard-4t}]
  confidential-listed-for-machine:
    - [machine_type, {confidential_nodes: {enabled: true, confidential_instance_type: SEV_SNP}}, {machine_type: c3d-standard-4}, {machine_type: n2d-standard-4}]
  windows-not-on-arm: [[image_type, {image_type: WINDOWS_LTSC_CONTAINERD}, {machine_type: e4a-standard-4}, {machine_type: e4-standard-4}]]
