"""Cached calls of clang, llc, llvm-mc and lld."""

import contextlib
import functools
import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from .cache import ROOT, RefusedError, cached
from .targets import Target

DEVICE_LIBS = Path(os.environ.get("ROCM_DEVICE_LIB_PATH", ROOT / "rocm/lib/amdgcn/bitcode"))
LIBCLC = Path("/usr/lib/clc")
TRIPLE = "amdgcn-amd-amdhsa"
_TIME_LIMIT_S = 600
_MEMORY_LIMIT = 768 << 20  # On some programs the R600 back end allocates without end.
_CRASHES = (signal.SIGSEGV, signal.SIGABRT, signal.SIGILL, signal.SIGTRAP, signal.SIGFPE)


@functools.cache
def _version(tool: str) -> str:
    text = subprocess.run([tool, "--version"], capture_output=True, text=True, check=True).stdout
    return next(line for line in text.splitlines() if re.search(r"\d+\.\d+", line))


def call(command: Sequence[str], data: bytes) -> bytes:
    """Pipes `data` through a tool."""
    environment = {
        **os.environ,
        "LLVM_DISABLE_SYMBOLIZATION": "1",
        "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # Fewer page faults.
    }
    cap = [f"--as={_MEMORY_LIMIT}"] if "r600--" in command else []
    limited = ["prlimit", "--core=0", *cap, *command]
    done = subprocess.run(
        limited, input=data, capture_output=True, env=environment, timeout=_TIME_LIMIT_S
    )
    if done.returncode == 0:
        return done.stdout
    message = done.stderr.decode(errors="replace")
    # Neither of these says anything about the input, so they must not be cached as refusals.
    if "ROCm device library" in message:
        raise OSError(f"no ROCm device libraries in {DEVICE_LIBS}: run setup.sh")
    if done.returncode < 0 and -done.returncode not in _CRASHES:
        raise OSError(f"{command[0]} was stopped by signal {-done.returncode}")
    errors = re.findall(r"(?:error|LLVM ERROR): (.*)", message)
    raise RefusedError(errors[0][:160] if errors else f"{command[0]} crashed")


def pipe(name: str, command: Sequence[str], data: bytes) -> Path:
    """The cached output of `call`."""
    return cached(name, [_version(command[0]), *command, data], lambda: call(command, data))


@functools.cache
def _built_ins() -> list[tuple[str, str]]:
    """Each symbol of the OpenCL library, with its name in OpenCL C."""
    library = (DEVICE_LIBS / "opencl.bc").read_bytes()
    listing = call(["llvm-nm-22", "--extern-only", "--defined-only", "-j", "-"], library)
    symbols = []
    for symbol in listing.decode().split():
        mangled = re.match(r"_Z(\d+)(.*)", symbol)
        symbols.append((symbol, mangled[2][: int(mangled[1])] if mangled else symbol))
    return symbols


@contextlib.contextmanager
def _libraries_for(source: str, version: int) -> Iterator[str]:
    """The device libraries, less the built-in functions that `source` never names.

    Loading all 12,000 of those would be more than half of clang's work.
    """
    words = set(re.findall(r"\w+", source))
    wanted = "".join(
        f"declare void @{symbol}()\n@use.{symbol} = addrspace(1) global ptr @{symbol}\n"
        for symbol, name in _built_ins()
        if name in words
    )
    link = [f"llvm-link-{version}", "--only-needed", "-", str(DEVICE_LIBS / "opencl.bc")]
    part = pipe("libraries/opencl.bc", link, wanted.encode())
    with tempfile.TemporaryDirectory() as folder:
        for library in DEVICE_LIBS.iterdir():
            Path(folder, library.name).symlink_to(part if library.name == "opencl.bc" else library)
        yield folder


def opencl(
    name: str, source: str, target: Target, flags: Sequence[str] = (), version: int = 22
) -> Path:
    """Compiles OpenCL C. The suffix of `name` picks the output: `.s`, `.ll` or `.o`."""
    output = {".s": ["-S"], ".ll": ["-S", "-emit-llvm"], ".o": ["-c"]}[Path(name).suffix]
    if target.is_r600:
        library = LIBCLC / f"{target.cpu}-r600--.bc"
        machine = ["clang-19", "-target", "r600--", "-Xclang", "-mlink-builtin-bitcode"]
        machine += ["-Xclang", str(library)]
    else:
        machine = [f"clang-{version}", "-target", TRIPLE]
        machine += ["-mwavefrontsize64"] if target.forces_wave64 else []
    common = [f"-mcpu={target.cpu}", "-O2", "-w", "-fno-crash-diagnostics", *flags, *output]
    command = [*machine, *common, "-x", "cl", "-", "-o", "-"]

    def make() -> bytes:
        if target.is_r600:
            return call(command, source.encode())
        with _libraries_for(source, version) as folder:
            return call([*command, f"--rocm-device-lib-path={folder}"], source.encode())

    return cached(name, [_version(command[0]), *command, source], make)


def llc(stem: str, ir: bytes, target: Target, version: int = 22, flags: Sequence[str] = ()) -> Path:
    """What llc ordinarily emits."""
    return pipe(
        f"{stem}.llvm{version}.s", [f"llc-{version}", "-O2", *target.attributes, *flags], ir
    )


def llc_without_peephole(
    stem: str, ir: bytes, target: Target, version: int = 22, flags: Sequence[str] = ()
) -> Path:
    """What llc emits when only its pre-emit peephole is left out."""
    command = [f"llc-{version}", "-O2", *target.attributes, *flags]

    def make() -> bytes:
        mir = call([*command, "-stop-before=si-pre-emit-peephole"], ir)
        # llc cannot read these two things back as it prints them.
        mir = re.sub(rb"(implicit(?:-def)?(?: [a-z]+)* \$vcc)_lo", rb"\1", mir)
        mir = re.sub(rb"(?m)^ *scavengeFI:.*\n", b"", mir)
        return call([*command, "-x", "mir", "-start-after=si-pre-emit-peephole"], mir)

    resumed = cached(f"{stem}.raw{version}.s", [_version(command[0]), *command, ir], make)
    # Resumed from MIR, llc forgets the padding of gfx1100's user SGPRs, which the code relies on.
    count = re.compile(rb"\.amdhsa_user_sgpr_count \d+")
    counts = iter(count.findall(llc(stem, ir, target, version, flags).read_bytes()))
    mended = count.sub(lambda _: next(counts), resumed.read_bytes())
    return cached(f"{stem}.before{version}.s", [mended], lambda: mended)


def _assembler(target: Target) -> list[str]:
    return ["llvm-mc-22", f"-triple={TRIPLE}", *target.attributes, "-filetype=obj"]


def assemble(text: bytes, target: Target) -> bytes:
    return call(_assembler(target), text)


def binary(assembly: Path, target: Target, suffix: str) -> Path:
    """An object (`.o`) or a linked code object (`.hsaco`) from assembly in the cache."""
    name = str(assembly.relative_to(ROOT).with_suffix(suffix))
    if suffix == ".o":
        return pipe(name, _assembler(target), assembly.read_bytes())
    unlinked = binary(assembly, target, ".o")
    return pipe(name, ["ld.lld-22", "-shared", str(unlinked), "-o", "-"], unlinked.read_bytes())
