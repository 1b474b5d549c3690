"""Checks that assembly which wavetune reads and prints back assembles to the same bytes."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from . import llvm, targets
from .cache import RefusedError
from .command import FailureError, Wavetune, attempt
from .frontends import hip
from .generated.batches import SIZE, batches
from .outcomes import Job, Outcome, Row, Status
from .piglit.programs import every_nth
from .targets import Target


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    batch = batches("nested", SIZE)[0]
    every = 150 if is_sample else 30
    for number, target in enumerate(targets.MAIN):
        files: dict[str, Callable[[Target], Path]] = {
            batch.name: batch.assembly,
            "hip": lambda target: hip.workload(target).code,
            **{program.name: program.compile for program in every_nth(every, number)},
        }
        for name, make in files.items():
            yield Job(
                Row("print-back", target.name), name, partial(_check, wavetune, name, make, target)
            )


def _check(
    wavetune: Wavetune, name: str, make: Callable[[Target], Path], target: Target
) -> list[Outcome]:
    try:
        original = make(target)
        want = llvm.binary(original, target, ".o").read_bytes()
    except RefusedError as error:
        return [Outcome(name, Status.SKIPPED, f"LLVM does not compile it: {error}")]

    def compare() -> None:
        if assemble(wavetune.call("opt", original, "--passes", "none"), target) != want:
            raise FailureError("the printed file assembles to other bytes")

    return [attempt(name, compare)]


def assemble(text: str, target: Target) -> bytes:
    """Assembles what wavetune printed."""
    try:
        return llvm.assemble(text.encode(), target)
    except RefusedError as error:
        raise FailureError(f"llvm-mc refuses the output: {error}") from None
