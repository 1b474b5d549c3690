"""The inputs of the generated kernels, and what PoCL computes from them on the CPU."""

import os
import random
import threading

import numpy as np
from numpy.typing import NDArray

from ..cache import cached
from .batches import Batch
from .grammar import GRID, INPUTS, SLOTS

UNIFORM = 0x9E3779B3
_ONE_AT_A_TIME = threading.Lock()


def inputs() -> NDArray[np.uint32]:
    """Equal for the first 64 work-items, alike for the next 32 and random for the rest, so that
    waves meet branches which none, some and all of their lanes enter."""
    source = random.Random(1)
    values = np.array([source.getrandbits(32) for _ in range(INPUTS)], np.uint32)
    for start in (0, GRID):
        values[start : start + 96] = values[start]
        values[start + 64 : start + 96 : 11] += 4
    return values


def results(batch: Batch) -> NDArray[np.uint32]:
    """One row of output per kernel."""
    # PoCL takes long over each kernel that is launched, so one kernel calls all the others.
    calls = (f"{name}(out + {n * SLOTS * GRID}, in, u);" for n, name in enumerate(batch.kernels))
    source = batch.source + "kernel void each(global uint *out, global const uint *in, uint u)"
    source += "{" + "".join(calls) + "}"
    path = cached(
        f"generated/pocl/{batch.name}.bin",
        [source, inputs().tobytes(), str(UNIFORM)],
        lambda: _run(source, len(batch.kernels) * SLOTS * GRID),
    )
    return np.fromfile(path, np.uint32).reshape(len(batch.kernels), -1)


def _run(source: str, count: int) -> bytes:
    os.environ.update(POCL_KERNEL_CACHE="0", POCL_WORK_GROUP_METHOD="loops", PYOPENCL_NO_CACHE="1")
    import pyopencl as cl

    with _ONE_AT_A_TIME:
        platforms = [p for p in cl.get_platforms() if "Portable Computing Language" in p.name]
        if not platforms:
            raise OSError("PoCL is not installed: run setup.sh")
        context = cl.Context(platforms[0].get_devices()[:1])
        queue = cl.CommandQueue(context)
        out = np.zeros(count, np.uint32)
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        buffers = [cl.Buffer(context, flags, hostbuf=data) for data in (out, inputs())]
        # Unoptimized, the reference shares as little as it can with the code under test.
        program = cl.Program(context, source).build("-w -cl-opt-disable")
        cl.Kernel(program, "each")(queue, (GRID,), (1,), *buffers, np.uint32(UNIFORM))
        cl.enqueue_copy(queue, out, buffers[0])
        return out.tobytes()
