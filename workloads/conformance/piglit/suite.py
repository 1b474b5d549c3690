"""Runs piglit's tests, one process for each program and target."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from .. import llvm, targets
from ..cache import RefusedError
from ..command import Wavetune, together_or_alone
from ..outcomes import Job, Outcome, Row, Status
from ..targets import Target
from ..workload import Workload
from . import cases
from .programs import Program, every_nth

_KNOWN = tomllib.loads(Path(__file__).with_name("known_failures.toml").read_text())["failure"]
_R600_LACKS = {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_int64_base_atomics"}
_R600_LACKS |= {"cl_khr_int64_extended_atomics"}


@dataclass(frozen=True)
class Build:
    """A way to compile the programs, and how many of them to take: every nth."""

    suite: str
    targets: Sequence[Target]
    bar: float
    every: int
    every_in_sample: int
    version: int = 22
    flags: tuple[str, ...] = ()
    binary: str = ""  # The suffix of the binary form to run in place of the assembly.


_BUILDS = (
    Build("piglit", targets.MAIN, 99, 1, 30),
    Build("piglit", targets.R600, 98, 1, 30, version=19),
    Build("piglit-part", targets.OTHER, 99, 16, 160),
    Build("piglit-llvm19", targets.named("gfx900 gfx942 gfx1100 gfx1200"), 99, 16, 160, version=19),
    Build("piglit-O0", targets.named("gfx803 gfx942 gfx1030 gfx1200"), 99, 32, 160, flags=("-O0",)),
    Build("piglit-hsaco", targets.MAIN, 99, 30, 150, binary=".hsaco"),
    Build("piglit-object", targets.MAIN, 99, 30, 150, binary=".o"),
)


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    for build in _BUILDS:
        every = build.every_in_sample if is_sample else build.every
        for number, target in enumerate(build.targets):
            for program in every_nth(every, number):
                row = Row(build.suite, target.name, build.bar, is_part=every > 1)
                yield Job(row, program.name, partial(_run, wavetune, program, target, build))


def _run(wavetune: Wavetune, program: Program, target: Target, build: Build) -> list[Outcome]:
    skipped, runnable = [], []
    compiled = cache(partial(_code, program, target, build))
    for number in range(len(program.tests)):
        try:
            case = cases.case(program, number)
            code = compiled()
            runnable.append(case)
        except cases.NotApplicableError as reason:
            skipped.append(Outcome(cases.title(program, number), Status.SKIPPED, str(reason)))

    def launch(some: Sequence[cases.Case]) -> list[Outcome]:
        buffers = {name: buffer for case in some for name, buffer in case.buffers.items()}
        workload = Workload(code, target, buffers, [case.launch for case in some])
        saved = wavetune.run(workload, [name for case in some for name in case.expected])
        return [Outcome.of(case.name, case.mismatch(saved)) for case in some]

    outcomes = together_or_alone(runnable, lambda case: case.name, launch) if runnable else []
    return skipped + [_explain(outcome, target) for outcome in outcomes]


def _code(program: Program, target: Target, build: Build) -> Path:
    if target.is_r600:
        for extension in program.config.get("require_device_extensions", "").split():
            if extension in _R600_LACKS:
                raise cases.NotApplicableError(f"needs {extension}, which the target lacks")
    if not re.search(program.config.get("device_regex", ""), target.cpu):
        raise cases.NotApplicableError("is written for other processors")
    try:
        code = program.compile(target, build.version, build.flags)
        return llvm.binary(code, target, build.binary) if build.binary else code
    except RefusedError as error:
        # Addresses and value numbers would keep equal causes apart.
        message = re.sub(r"0x\w+: [\w,]+ = (\w+).*", r"\1", str(error))
        raise cases.NotApplicableError(f"LLVM does not compile it: {message}") from None


def _explain(outcome: Outcome, target: Target) -> Outcome:
    if outcome.status is Status.FAILED:
        for known in _KNOWN:
            facts = {"case": outcome.case, "target": target.name, "symptom": outcome.cause}
            if all(re.search(known.get(key, ""), fact) for key, fact in facts.items()):
                return Outcome(outcome.case, Status.EXPLAINED, known["cause"])
    return outcome
