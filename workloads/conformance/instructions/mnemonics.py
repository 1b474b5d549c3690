"""Checks that wavetune knows which opcodes each processor has, by asking llvm-mc about each one.

As a program, it writes the simulator's table: `python -m conformance.instructions.mnemonics`.
"""

import functools
import json
import re
import shutil
import subprocess
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..cache import PROJECT
from ..command import Wavetune
from ..outcomes import Job, Outcome, Row
from ..targets import DISTINCT, RELATIVES, Target

_TABLE = PROJECT / "sim/src/gcn/isa/mnemonics.txt"
_HEADING = """\
# The mnemonics that llvm-mc 19 or 22 takes, under the processors that have them. One that is
# not named has those of its family. Written by workloads/conformance/instructions/mnemonics.py.
"""


@functools.cache
def _all(version: int) -> list[str]:
    """No tool lists them, so they are read from the assembler's own table of counted strings."""
    linked = subprocess.check_output(["ldd", shutil.which(f"llvm-mc-{version}") or ""], text=True)
    library = Path(re.findall(r"libLLVM\S* => (\S+)", linked)[0]).read_bytes()
    at, names = library.index(b"\x11buffer_atomic_add\x15"), []
    while re.fullmatch(rb"\w+", name := library[at + 1 : at + 1 + library[at]]):
        names.append(name.decode())
        at += 1 + len(name)
    return [name for name in names if not name.endswith("_e32")]


@functools.cache
def of(processor: str, version: int = 22) -> frozenset[str]:
    """Given no operands, llvm-mc complains of them only if the processor has the opcode."""
    command = [f"llvm-mc-{version}", "-triple=amdgcn", f"-mcpu={processor}"]
    if processor.startswith("gfx12"):
        command.append("-mattr=+real-true16")
    names = _all(version)
    said = subprocess.run(command, input="\n".join(names), capture_output=True, text=True).stderr
    lacking = re.findall(r":(\d+):\d+: error: (?:instruction not supported|invalid instr)", said)
    return frozenset(names) - {names[int(line) - 1] for line in lacking}


def _in_either(processor: str) -> frozenset[str]:
    return of(processor) | of(processor, 19 if Target(processor).is_in_llvm_19 else 22)


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    for processor in ["gfx950"] if is_sample else [each.name for each in DISTINCT + RELATIVES]:
        yield Job(Row("opcodes", processor), "opcodes", partial(_check, wavetune, processor))


def _check(wavetune: Wavetune, processor: str) -> list[Outcome]:
    rows = json.loads(wavetune.call("list", "opcodes", "--target", processor, "--json"))["opcodes"]
    ours, theirs = {row["name"] for row in rows}, _in_either(processor)
    return [
        *(Outcome.of(name, None if name in ours else "not listed") for name in sorted(theirs)),
        *(Outcome.of(name, "listed, but LLVM lacks it") for name in sorted(ours - theirs)),
    ]


def main() -> None:
    having = {each.name: _in_either(each.name) for each in DISTINCT}
    groups = defaultdict(list)
    for name in sorted(frozenset().union(*having.values())):
        groups[" ".join(each for each, names in having.items() if name in names)].append(name)
    sections = (
        f"\n[{key}]\n{textwrap.fill(' '.join(groups[key]), 110)}\n" for key in sorted(groups)
    )
    _TABLE.write_text(_HEADING + "".join(sections))


if __name__ == "__main__":
    main()
