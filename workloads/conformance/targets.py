"""The targets that the suites run on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    """A processor, by wavetune's name for it: `gfx900`, `gfx1030-w64`, `cypress`."""

    name: str

    @property
    def cpu(self) -> str:
        return self.name.removesuffix("-w64")

    @property
    def is_r600(self) -> bool:
        return not self.name.startswith("gfx")

    @property
    def is_in_llvm_19(self) -> bool:
        return self.cpu not in ("gfx9-4-generic", "gfx950", "gfx1250", "gfx1251")

    @property
    def forces_wave64(self) -> bool:
        return self.name.endswith("-w64")

    @property
    def wave(self) -> int:
        is_rdna = self.cpu.startswith("gfx1")
        return 32 if is_rdna and not self.forces_wave64 else 64

    @property
    def attributes(self) -> list[str]:
        """The flags that select this target in llc and llvm-mc."""
        wide = ["-mattr=+wavefrontsize64"] if self.forces_wave64 else []
        return [f"-mcpu={self.cpu}", *wide]


def named(names: str) -> tuple[Target, ...]:
    return tuple(Target(name) for name in names.split())


MAIN = named("gfx803 gfx900 gfx942 gfx1030 gfx1030-w64 gfx1100 gfx1200")
OTHER = named("gfx906 gfx908 gfx90a gfx950 gfx1010 gfx1100-w64 gfx1151 gfx1200-w64 gfx1201 gfx1250")
PARITY = named("gfx900 gfx942 gfx1030 gfx1100 gfx1200")
TRITON = named("gfx942 gfx1100 gfx1200")
TRITON_OTHER = named("gfx90a gfx950 gfx1201")
SMALL_FLOATS = named("gfx942 gfx950 gfx1201 gfx1250")
HAZARDS = named(
    "gfx803 gfx900 gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1010-w64 gfx1030 gfx1100 gfx1100-w64"
    " gfx1151-w64 gfx1200 gfx1200-w64 gfx1250"
)
R600 = named("cypress cayman")
# One processor for each set of opcodes, and some that share a set.
DISTINCT = named(
    "gfx803 gfx900 gfx904 gfx9-generic gfx906 gfx908 gfx90a gfx942 gfx9-4-generic gfx950"
    " gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 gfx1100 gfx1151 gfx1200 gfx1250"
)
RELATIVES = named("gfx801 gfx90c gfx10-1-generic gfx1036 gfx1103 gfx1150 gfx1201 gfx1251")
