"""Checks that R600 objects decode to what `llc -show-mc-encoding` prints for their bytes."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import llvm, targets
from .cache import RefusedError
from .command import FailureError, Wavetune, attempt, scratch
from .outcomes import Job, Outcome, Row, Status
from .piglit.programs import Program, every_nth
from .targets import Target

_WIDE_STORE = re.compile(r"(STORE_DWORD T\d+)(,.*encoding: \[(?:\w+,){5}0x(\w))")
_LITERAL = re.compile(r"\s*-?\d+\(")


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    every = 150 if is_sample else 10
    for number, target in enumerate(targets.R600):
        for program in every_nth(every, number):
            work = partial(_check, wavetune, program, target)
            yield Job(Row("r600-decoder", target.name), program.name, work)


def _check(wavetune: Wavetune, program: Program, target: Target) -> list[Outcome]:
    stem = f"r600-decoder/{target.name}/{program.name}"
    llc = ["llc-19", "-mtriple", "r600--", f"-mcpu={target.cpu}"]
    try:
        ir = llvm.opencl(f"{stem}.ll", program.source, target).read_bytes()
        text = llvm.pipe(f"{stem}.s", [*llc, "-show-mc-encoding"], ir).read_text()
        binary = llvm.pipe(f"{stem}.o", [*llc, "-filetype=obj"], ir)
    except RefusedError:
        return [Outcome(program.name, Status.SKIPPED, "LLVM does not compile it")]

    # The two forms place constant tables differently, and literals hold their addresses.
    has_tables = "fixup" in text

    def listing(path: Path) -> list[str]:
        printed = wavetune.call("opt", path, "--target", target.name, "--passes", "none")
        lines = printed.split("\t.type .Ltables")[0].splitlines()
        return [line for line in lines if not (has_tables and _LITERAL.match(line))]

    def compare() -> None:
        with scratch() as folder:
            (folder / "k.s").write_text(_WIDE_STORE.sub(_with_channels, text))
            shown, decoded = listing(folder / "k.s"), listing(binary)
        if shown != decoded:
            pairs = (pair for pair in zip(decoded, shown, strict=False) if pair[0] != pair[1])
            raise FailureError(f"decoded and shown differ: {next(pairs, 'in length')}")

    return [attempt(program.name, compare)]


def _with_channels(store: re.Match[str]) -> str:
    """Cayman's text omits the channels of a wide store, which its encoding has."""
    return f"{store[1]}.{'XYZW'[: int(store[3], 16).bit_count()]}{store[2]}"
