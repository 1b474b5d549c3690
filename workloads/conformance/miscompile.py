"""Checks that `diff` catches a real miscompile of llc 22, and that `opt` does not repeat it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from . import llvm
from .command import FailureError, Wavetune, attempt, scratch
from .outcomes import Job, Outcome, Row
from .targets import Target
from .workload import Argument, Buffer, Launch, Value, Workload

_TARGET = Target("gfx900")


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    yield Job(Row("miscompile", _TARGET.name), "live_scc", lambda: _check(wavetune))


def _check(wavetune: Wavetune) -> list[Outcome]:
    ir = Path(__file__).with_name("live_scc.ll").read_bytes()
    right = llvm.llc_without_peephole("miscompile/live_scc", ir, _TARGET)
    wrong = llvm.llc("miscompile/live_scc", ir, _TARGET)
    arguments: list[Argument] = ["out", *(Value.of(np.int64(n)) for n in (5, 100, 200))]
    launches = [Launch("widths", [64], [64], arguments)]
    want = Buffer.expecting(np.array([100] * 6 + [0] * 2, np.int64))
    # With no expectation, only the comparison of the two builds can make `diff` fail.
    unchecked = Workload(right, _TARGET, {"out": Buffer(want.data)}, launches)

    def diff(other: Path) -> None:
        with scratch() as folder:
            wavetune.on("diff", unchecked, folder, "--code", right, "--code", other)

    def catches() -> None:
        try:
            diff(wrong)
        except FailureError as error:
            if error.code != 1:
                raise
        else:
            raise FailureError("diff finds llc's output equal to the code before the peephole")

    def rewrites() -> None:
        with scratch() as folder:
            ours = folder / "ours.s"
            wavetune.call("opt", right, "--raw", "--model", "llvm", "-o", ours)
            wavetune.run(Workload(ours, _TARGET, {"out": want}, launches))
            diff(ours)

    return [attempt("diff catches llc", catches), attempt("opt avoids it", rewrites)]
