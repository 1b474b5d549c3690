"""Checks the waves that fit on a SIMD against llc's count, for kernels limited in each way."""

import json
import re
from collections.abc import Iterator
from functools import partial

from . import llvm
from .command import Wavetune, scratch
from .outcomes import Job, Outcome, Row, Status
from .targets import DISTINCT, RELATIVES, Target, named
from .workload import Launch, Workload

# VGPRs, SGPRs and bytes of LDS.
_NEEDS = (
    *((vgprs, 8, 0) for vgprs in (24, 25, 33, 49, 65, 73, 85, 97, 121, 129, 169, 256)),
    *((8, sgprs, 0) for sgprs in (74, 76, 84, 90, 96)),
    *((8, 8, lds) for lds in (8192, 10240, 16384, 20480, 32768, 65536)),
)


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    every = DISTINCT + RELATIVES + named("gfx1030-w64 gfx1100-w64")
    for target in named("gfx1100") if is_sample else every:
        row = Row("occupancy", target.name, is_part=True)
        yield Job(row, "occupancy", partial(_check, wavetune, target))


def _kernel(name: str, vgprs: int, sgprs: int, lds: int, items: int) -> str:
    return f"""
        define amdgpu_kernel void @{name}() "amdgpu-flat-work-group-size"="{items},{items}"
            "amdgpu-lds-size"="{lds}" {{
          call void asm sideeffect "", "~{{v{vgprs - 1}}},~{{s{sgprs - 1}}}"()
          ret void
        }}"""


def _check(wavetune: Wavetune, target: Target) -> Iterator[Outcome]:
    items, names = 4 * target.wave, ["v{}_s{}_lds{}".format(*needs) for needs in _NEEDS]
    kernels = (_kernel(name, *needs, items) for name, needs in zip(names, _NEEDS, strict=True))
    ir = f'target triple = "{llvm.TRIPLE}"{"".join(kernels)}'
    code = llvm.llc(f"occupancy/{target.name}", ir.encode(), target)
    for name, theirs in zip(
        names, re.findall(r"; Occupancy: (\d+)", code.read_text()), strict=True
    ):
        workload = Workload(code, target, {}, [Launch(name, [64 * items], [items], [])])
        with scratch() as folder:
            report = json.loads(wavetune.on("run", workload, folder, "--slice", "2", "--json"))
        ours = report["timing"]["occupancy"]["waves"]
        if (target.name, name, ours) == ("gfx950", "v8_s8_lds32768", 4):
            yield Outcome(
                name, Status.EXPLAINED, "llc does not round LDS up to its granule of 1,280 bytes"
            )
        else:
            yield Outcome.of(
                name, None if ours == int(theirs) else f"{ours} waves for llc's {theirs}"
            )
