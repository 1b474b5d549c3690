"""Runs the generated kernels against PoCL's results."""

import csv
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from .. import targets
from ..command import FailureError, Wavetune, scratch, together_or_alone
from ..outcomes import Job, Outcome, Row
from ..targets import Target
from ..workload import Buffer, Launch, Value, Workload
from . import pocl
from .batches import SIZE, Batch, batches
from .grammar import GRID, GROUP

_STRATEGIES = {"guards", "clone", "flags", "profile"}


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    nested = batches("nested", SIZE if is_sample else 500)
    arithmetic = batches("arithmetic", SIZE // 2 if is_sample else 100)
    for suite, where, some, version in (
        ("generated", targets.MAIN, nested, 22),
        ("generated-part", targets.OTHER, nested[:2], 22),
        ("generated-llvm19", targets.PARITY, nested[:5], 19),
        ("arithmetic", targets.MAIN + targets.OTHER, arithmetic, 22),
    ):
        for target in where:
            for batch in some:
                work = partial(_run_compiled, wavetune, batch, target, version)
                yield Job(Row(suite, target.name), batch.name, work)
    gotos = batches("gotos", 2 * SIZE if is_sample else 1000)
    for target in targets.R600:
        for batch in gotos:
            work = partial(_structurize, wavetune, batch, target)
            yield Job(Row("structurize", target.name), batch.name, work)


def workload(batch: Batch, kernels: Sequence[str], code: Path, target: Target) -> Workload:
    want = dict(zip(batch.kernels, pocl.results(batch), strict=True))
    buffers = {"in": Buffer(pocl.inputs()), **{k: Buffer.expecting(want[k]) for k in kernels}}
    uniform = Value.of(np.uint32(pocl.UNIFORM))
    launches = [Launch(kernel, [GRID], [GROUP], [kernel, "in", uniform]) for kernel in kernels]
    return Workload(code, target, buffers, launches)


def run(wavetune: Wavetune, batch: Batch, code: Path, target: Target) -> list[Outcome]:
    def launch(kernels: Sequence[str]) -> list[Outcome]:
        wavetune.run(workload(batch, kernels, code, target))
        return list(map(Outcome, kernels))

    return together_or_alone(batch.kernels, str, launch)


def _run_compiled(wavetune: Wavetune, batch: Batch, target: Target, version: int) -> list[Outcome]:
    return run(wavetune, batch, batch.assembly(target, version), target)


def _structurize(wavetune: Wavetune, batch: Batch, target: Target) -> list[Outcome]:
    def compare(kernels: Sequence[str]) -> list[Outcome]:
        with scratch() as folder:
            launches = workload(batch, kernels, batch.unstructured(target), target)
            wavetune.on("compare", launches, folder, "--out", folder / "out")
            rows = csv.DictReader((folder / "out/results.csv").read_text().splitlines())
            passed = {row["variant"] for row in rows if row["check"] == "passed"}
        if wrong := (_STRATEGIES | {"input"}) - passed:
            raise FailureError(f"no passed row for {', '.join(sorted(wrong))}")
        return list(map(Outcome, kernels))

    return together_or_alone(batch.kernels, str, compare)
