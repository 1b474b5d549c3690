"""Checks each matrix instruction's cycles against llvm-mca, which has none for gfx11 and gfx12."""

import itertools
import json
import re
import subprocess
from collections.abc import Iterator
from functools import partial

from .. import llvm
from ..command import Wavetune, scratch
from ..outcomes import Job, Outcome, Row, Status
from ..targets import Target
from ..workload import Launch, Workload

# The clock cycles in one of llvm-mca's.
_CYCLES = {"gfx942": 4, "gfx908": 4, "gfx90a": 4, "gfx950": 4, "gfx1250": 1}
_WIDTHS = (1, 2, 4, 6, 8, 16)
_REPEATS = 16
# Where llvm-mca is not followed: a pattern for the target and opcode, our cycles over its, and why.
_KNOWN = (
    (
        r"gfx950 .*f8f6f4",
        (2,),
        "the CDNA 4 guide doubles these for 8-bit floats, which llvm-mca does not",
    ),
    (r"gfx1250 v_wmma_f32_16x16x4_f32", (16,), "llvm-mca has no rate for it"),
    (
        r"gfx1250 .*_16x16x(16_|32_iu|64_iu4)|gfx1250 v_swmmac.*16x16x32_",
        (0.5, 2),
        "gfx12's opcodes keep the cycles of AMD's Matrix Instruction Calculator",
    ),
)


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    for name in list(_CYCLES)[: 1 if is_sample else None]:
        yield Job(
            Row("matrix-rates", name, is_part=True),
            "matrix-rates",
            partial(_check, wavetune, Target(name)),
        )


def _forms(name: str, target: Target) -> Iterator[str]:
    """The instruction with registers of every size, most of which are wrong."""
    bank = "a" if target.cpu == "gfx908" else "v"
    for sums, a, b in itertools.product((*_WIDTHS, 32), _WIDTHS, _WIDTHS):
        factors = f"v[128:{127 + a}], v[144:{143 + b}]"
        for last in (f"{bank}[0:{sums - 1}]", "0", "v160"):
            for scales in ("", ", v162, v164", ", v[162:163], v[164:165]")[
                : 3 if "scale" in name else 1
            ]:
                yield f"{name} {bank}[0:{sums - 1}], {factors}, {last}{scales}"


def _written(name: str, target: Target) -> str:
    forms = list(_forms(name, target))
    command = ["llvm-mc-22", "-triple=amdgcn", *target.attributes]
    said = subprocess.run(command, input="\n".join(forms), capture_output=True, text=True).stderr
    wrong = {int(line) for line in re.findall(r":(\d+):\d+: error", said)}
    return next(form for line, form in enumerate(forms, 1) if line not in wrong)


def _theirs(text: str, target: Target) -> int:
    command = ["llvm-mca-22", "-mtriple=amdgcn", *target.attributes, "-instruction-tables", "-json"]
    region = json.loads(llvm.call(command, text.encode()))["CodeRegions"][0]
    return int(
        region["InstructionInfoView"]["InstructionList"][0]["RThroughput"] * _CYCLES[target.cpu]
    )


def _ours(wavetune: Wavetune, text: str, target: Target) -> float:
    """The cycles that more of them add to a kernel, with results that none of the next few need."""

    def cycles(count: int) -> int:
        def moved(first: int) -> str:
            return re.sub(r"\[0:(\d+)]", lambda to: f"[{first}:{first + int(to[1])}]", text)

        body = "\n".join(moved(32 * (n % 4)) for n in range(count))
        fields = ".amdhsa_next_free_vgpr 256\n.amdhsa_next_free_sgpr 8"
        with scratch() as folder:
            code = folder / "k.s"
            code.write_text(
                f"k:\n{body}\ns_endpgm\n.amdhsa_kernel k\n{fields}\n.end_amdhsa_kernel\n"
            )
            workload = Workload(code, target, {}, [Launch("k", [target.wave], [target.wave], [])])
            return int(
                json.loads(wavetune.on("run", workload, folder, "--warm", "--json"))["cycles"]
            )

    return (cycles(2 * _REPEATS) - cycles(_REPEATS)) / _REPEATS


def _check(wavetune: Wavetune, target: Target) -> Iterator[Outcome]:
    for row in json.loads(wavetune.call("list", "opcodes", "--target", target.cpu, "--json"))[
        "opcodes"
    ]:
        name = row["name"]
        if (
            re.match(r"v_(mfma|smfmac|wmma|swmmac)_(?!ld_)", name)
            and row["fidelity"] != "unsupported"
        ):
            text = _written(name, target)
            yield _judge(name, target, _ours(wavetune, text, target), _theirs(text, target))


def _judge(name: str, target: Target, ours: float, theirs: int) -> Outcome:
    for pattern, ratios, reason in _KNOWN:
        if re.match(pattern, f"{target.name} {name}") and ours / theirs in ratios:
            return Outcome(name, Status.EXPLAINED, reason)
    return Outcome.of(name, None if ours == theirs else f"{ours:g} cycles for llvm-mca's {theirs}")
