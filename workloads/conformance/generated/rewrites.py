"""Checks that the code of every model assembles and gives PoCL's results."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .. import targets
from ..command import FailureError, Wavetune, scratch
from ..outcomes import Job, Outcome, Row
from ..printing import assemble
from ..targets import Target
from . import suite
from .batches import SIZE, Batch, batches

_MODELS = ("threshold", "llvm", "llvm-pgo", "aco", "measured")


def jobs(wavetune: Wavetune, is_sample: bool) -> Iterator[Job]:
    nested = batches("nested", SIZE if is_sample else 500)
    for name, check in (("rewrite", _optimize), ("rewrite-search", _search)):
        for target in targets.PARITY[-1:] if is_sample and check is _search else targets.PARITY:
            for batch in nested:
                yield Job(
                    Row(name, target.name), batch.name, partial(check, wavetune, batch, target)
                )


def _optimize(wavetune: Wavetune, batch: Batch, target: Target) -> list[Outcome]:
    """Each model on code from before llc's peephole, and the default on llc's ordinary output."""
    raw, ordinary = batch.raw_assembly(target), batch.assembly(target)
    variants = {model: (raw, ["--raw", "--model", model]) for model in _MODELS}
    variants["strict"] = (raw, ["--raw", "--safety", "strict"])
    variants["after llc"] = (ordinary, [])
    outcomes = []
    with scratch() as folder:
        for variant, (code, flags) in variants.items():
            profile, output = folder / f"{code.stem}.json", folder / "rewritten.s"
            try:
                if not profile.exists():
                    workload = suite.workload(batch, batch.kernels, code, target)
                    wavetune.on("profile", workload, folder, "-o", profile)
                wavetune.call("opt", code, *flags, "--profile", profile, "-o", output)
                results = _verify(wavetune, batch, output, target)
            except FailureError as error:
                results = [Outcome.of(kernel, str(error)) for kernel in batch.kernels]
            outcomes += [Outcome(f"{r.case} {variant}", r.status, r.cause) for r in results]
    return outcomes


def _search(wavetune: Wavetune, batch: Batch, target: Target) -> list[Outcome]:
    """`search` needs inputs, so it is reached through `compare`."""
    workload = suite.workload(batch, batch.kernels, batch.raw_assembly(target), target)
    with scratch() as folder:
        try:
            out = folder / "out"
            wavetune.on("compare", workload, folder, "--raw", "--model", "search", "--out", out)
            outputs = list(out.rglob("*search*.s"))
            if len(outputs) != 1:
                raise FailureError(f"compare wrote {len(outputs)} assembly files for search")
            return _verify(wavetune, batch, outputs[0], target)
        except FailureError as error:
            return [Outcome.of(kernel, str(error)) for kernel in batch.kernels]


def _verify(wavetune: Wavetune, batch: Batch, code: Path, target: Target) -> list[Outcome]:
    assemble(code.read_text(), target)
    return suite.run(wavetune, batch, code, target)
