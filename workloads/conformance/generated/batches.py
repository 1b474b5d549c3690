"""Generated kernels, several to a file to spare process start-ups, and their compiled forms."""

import re
from dataclasses import dataclass
from pathlib import Path

from .. import llvm
from ..targets import Target
from . import arithmetic, grammar

SIZE = 20
# For wave64, llc 19 and 22 reuse a comparison from inside a divergent loop after it, when its mask
# has lost the lanes that left early. The batches with these kernels get llc's CSE turned off.
_MISCOMPILED_BY_CSE = {"nested_64"}


@dataclass(frozen=True)
class Batch:
    name: str
    kernels: tuple[str, ...]
    source: str

    def ir(self, version: int) -> bytes:
        """LLVM IR for no processor in particular, so that one run of clang serves them all."""
        clang = [f"clang-{version}", "-target", llvm.TRIPLE, "-nogpulib", "-O2", "-w"]
        clang += ["-S", "-emit-llvm", "-x", "cl", "-", "-o", "-"]
        whole = llvm.pipe(f"generated/ir/{self.name}.all{version}.ll", clang, self.source.encode())
        # Clang 22 writes each kernel a second time, as a function that nothing here calls.
        prune = [f"opt-{version}", "-S", "-passes=internalize,globaldce"]
        prune += [f"-internalize-public-api-list={','.join(self.kernels)}"]
        name = f"generated/ir/{self.name}.llvm{version}.ll"
        return llvm.pipe(name, prune, whole.read_bytes()).read_bytes()

    def stem(self, target: Target) -> str:
        return f"generated/{target.name}/{self.name}"

    def _flags(self, target: Target) -> list[str]:
        is_miscompiled = target.wave == 64 and _MISCOMPILED_BY_CSE.intersection(self.kernels)
        return ["-disable-machine-cse"] if is_miscompiled else []

    def assembly(self, target: Target, version: int = 22) -> Path:
        return llvm.llc(self.stem(target), self.ir(version), target, version, self._flags(target))

    def raw_assembly(self, target: Target, version: int = 22) -> Path:
        return llvm.llc_without_peephole(
            self.stem(target), self.ir(version), target, version, self._flags(target)
        )

    def unstructured(self, target: Target) -> Path:
        """R600 MIR in which the control flow is still an arbitrary graph."""
        clang = ["clang-19", "-target", "r600--", "-O2", "-w", "-S", "-emit-llvm"]
        clang += ["-x", "cl", "-", "-o", "-"]
        ir = llvm.pipe(f"generated/ir/{self.name}.r600.ll", clang, self.source.encode())
        generic = re.sub(rb'"target-cpu"="\w+"', b"", ir.read_bytes())
        llc = ["llc-19", *target.attributes, "-r600-ir-structurize=false", "-r600-if-convert=false"]
        llc += ["-stop-after=block-placement"]
        return llvm.pipe(f"{self.stem(target)}.mir", llc, generic)


def batches(family: str, kernels: int) -> list[Batch]:
    """The first `kernels` kernels of the family `nested`, `gotos` or `arithmetic`."""
    write = {"nested": grammar.nested, "gotos": grammar.gotos, "arithmetic": arithmetic.kernel}[
        family
    ]
    result = []
    for first in range(0, kernels, SIZE):
        names = tuple(f"{family}_{n}" for n in range(first, min(first + SIZE, kernels)))
        result.append(Batch(names[0], names, grammar.PRELUDE + "".join(map(write, names))))
    return result
