"""OpenCL's reductions and scans, which the device libraries build from DPP and permutes."""

import numpy as np

from .. import llvm
from ..targets import Target
from ..workload import Buffer, Launch, Workload

_GRID, _GROUP = 384, 192


def workload(target: Target) -> Workload:
    values = np.random.default_rng(1).integers(0, 1000, _GRID)
    waves, groups = values.reshape(-1, target.wave), values.reshape(-1, _GROUP)
    want = {
        "sub_group_reduce_add(x)": waves.sum(1).repeat(target.wave),
        "sub_group_reduce_max((float)x)": waves.max(1).repeat(target.wave),
        "sub_group_scan_inclusive_add((long)x)": waves.cumsum(1),
        "sub_group_scan_exclusive_add(x)": waves.cumsum(1) - waves,
        "sub_group_broadcast(x, 17)": waves[:, 17].repeat(target.wave),
        "work_group_reduce_min((double)x)": groups.min(1).repeat(_GROUP),
        "work_group_scan_inclusive_add(x)": groups.cumsum(1),
    }
    source = "".join(
        f"kernel void f{number}(global int *out, global int *in) {{"
        f"int x = in[get_global_id(0)]; out[get_global_id(0)] = {expression}; }}\n"
        for number, expression in enumerate(want)
    )
    code = llvm.opencl(f"library/{target.name}/collectives.s", source, target, ["-cl-std=CL2.0"])
    buffers = {
        f"f{number}": Buffer.expecting(data.ravel().astype(np.int32))
        for number, data in enumerate(want.values())
    }
    launches = [Launch(name, [_GRID], [_GROUP], [name, "in"]) for name in buffers]
    return Workload(code, target, {**buffers, "in": Buffer(values.astype(np.int32))}, launches)
