"""The HIP kernels' launches, with what numpy says that they give."""

from pathlib import Path

import numpy as np

from .. import llvm
from ..targets import Target
from ..workload import Buffer, Launch, Workload

_GRID, _GROUP = 512, 128


def workload(target: Target, version: int = 22, level: str = "-O2") -> Workload:
    clang = [f"clang-{version}", "-x", "hip", "--cuda-device-only", f"--offload-arch={target.cpu}"]
    clang += ["-mwavefrontsize64"] if target.forces_wave64 else []
    if target.cpu.startswith("gfx8"):
        # From version 5 on, LLVM has a gfx8 function read the apertures through a null pointer.
        clang += ["-mcode-object-version=4"]
    clang += ["-nogpuinc", "-nogpulib", level, "-S", "-", "-o", "-"]
    source = Path(__file__).with_name("wave_ops.hip").read_bytes()
    code = llvm.pipe(f"hip/{target.name}/wave_ops.s", clang, source)

    values = np.random.default_rng(1).integers(0, 1000, _GRID)
    weights = np.array([3, 1, 4, 1, 5, 9, 2, 6])
    bump = values * weights[values % 8]
    real = values - 300
    want = {
        "generic_pointers": 3 + 1 * 5 + 2 * 7 + bump * np.array([5, 7, 1])[values % 3],
        "histogram": np.bincount(values % _GROUP, minlength=_GROUP),
        "shuffles": (values + values % 2).reshape(-1, 32).sum(1).repeat(32),
        "calls": np.array([[0, 1, 1, 2, 3, 5, 8], np.arange(7) ** 2, weights[:7]])[
            values % 3, values % 7
        ],
    }
    buffers = {name: Buffer.expecting(data.astype(np.uint32)) for name, data in want.items()}
    buffers["float_atomics"] = Buffer.expecting(
        np.array([real.sum(), real.max(), real.min()], np.float32)
    )
    fractions, exponents = np.frexp(values)
    rounded = np.ldexp(np.rint(fractions * 256) / 256, exponents)
    buffers["double_atomics"] = Buffer.expecting(np.array([rounded.sum(), rounded.max()]))
    launches = [
        Launch(name, [_GRID], [_GROUP], [name, "in"], 4 * _GROUP if name == "histogram" else 0)
        for name in buffers
    ]
    return Workload(code, target, {**buffers, "in": Buffer(values.astype(np.uint32))}, launches)
