"""Launches of the Triton kernels, with what numpy says that they give."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import numpy as np

from ..cache import cached
from ..targets import Target
from ..workload import Argument, Array, Buffer, Launch, Value, Workload

_KERNELS = Path(__file__).with_name("triton_kernels.py")
_WAVES = 4
_ROWS = 5


@dataclass(frozen=True)
class Case:
    kernel: str
    want: Array
    inputs: tuple[Buffer, ...]
    sizes: tuple[int, ...]
    programs: tuple[int, ...]
    block: int
    tolerance: float = 0.0

    @property
    def aligned(self) -> bool:
        """Aligned launches get wide loads through buffer descriptors; others get plain ones."""
        return all(size % 16 == 0 for size in self.sizes)

    @property
    def name(self) -> str:
        return f"{self.kernel}-{self.inputs[0].type}-{self.block}-{self.sizes[0]}"

    def workload(self, target: Target) -> Workload:
        out = Buffer.expecting(self.want, self.tolerance)
        buffers = {"out": out, **{f"in{n}": buffer for n, buffer in enumerate(self.inputs)}}
        code = self._compile(target, [buffer.type for buffer in buffers.values()])
        arguments: list[Argument] = [*buffers, *(Value.of(np.int32(size)) for size in self.sizes)]
        arguments += [Value.of(np.uint64(0))] * 2  # Triton's two scratch pointers.
        group = (_WAVES * target.wave, 1)[: len(self.programs)]
        grid = tuple(count * size for count, size in zip(self.programs, group, strict=True))
        lds = int(code.read_text().partition("\n")[0].split()[-1])
        return Workload(code, target, buffers, [Launch(self.kernel, grid, group, arguments, lds)])

    def _compile(self, target: Target, elements: list[str]) -> Path:
        pointers = [f"*fp{name[1:]}" if name[0] == "f" else f"*{name}" for name in elements]
        request = json.dumps(
            {
                "kernel": self.kernel,
                "types": pointers + ["i32"] * len(self.sizes),
                "block": self.block,
                "aligned": self.aligned,
                "cpu": target.cpu,
                "wave": target.wave,
                "waves": _WAVES,
            }
        )

        def make() -> bytes:
            with tempfile.TemporaryDirectory() as home:
                command = ["env", f"TRITON_HOME={home}", "TRITON_DEFAULT_FP_FUSION=1"]
                command += [sys.executable, "-I", str(_KERNELS)]
                return subprocess.check_output(command, input=request.encode())

        inputs = (metadata.version("triton"), _KERNELS.read_bytes(), request)
        return cached(f"triton/{target.name}/{self.name}.amdgcn", inputs, make)


def _random(element: str, *shape: int) -> tuple[Buffer, Array]:
    """A seeded buffer, and its values in the widest type of their kind."""
    generator = np.random.default_rng(shape)
    if element.startswith("i"):
        whole = generator.integers(-100, 100, shape)
        return Buffer(whole.astype(f"i{int(element[1:]) // 8}")), whole
    if element == "bf16":
        bits = generator.normal(size=shape).astype(np.float32).view(np.uint32) & 0xFFFF0000
        return Buffer((bits >> 16).astype(np.uint16), "bf16"), bits.view(np.float32).astype(float)
    values = generator.normal(size=shape).astype(f"f{int(element[1:]) // 8}")
    return Buffer(values), values.astype(float)


def _gated(element: str, n: int, tolerance: float) -> Case:
    (x, a), (y, b) = _random(element, n), _random(element, 1, n)
    want = np.where(a > 0, a / (1 + np.exp(-b)), a + b).astype(x.data.dtype)
    return Case("gated", want, (x, y), (n,), (-(-n // 1024),), 1024, tolerance)


def _total(element: str, n: int, tolerance: float) -> Case:
    x, values = _random(element, n)
    want = np.array([values.sum()], x.data.dtype)
    return Case("total", want, (x,), (n,), (-(-n // 1024),), 1024, tolerance)


def _by_row(kernel: str, element: str, n: int, tolerance: float) -> Case:
    x, values = _random(element, _ROWS, n)
    inputs: tuple[Buffer, ...] = (x,)
    if kernel == "argmax":
        return Case(kernel, values.argmax(1).astype(np.int32), inputs, (n,), (_ROWS,), 1024)
    if kernel == "scan":
        want = values.cumsum(1)
    elif kernel == "softmax":
        want = np.exp(values) / np.exp(values).sum(1, keepdims=True)
    else:
        gain, scale = _random(element, n)
        inputs = (x, gain)
        centred = values - values.mean(1, keepdims=True)
        want = centred * scale / np.sqrt(values.var(1, keepdims=True) + 1e-5)
    return Case(kernel, want.astype(x.data.dtype), inputs, (n,), (_ROWS,), 1024, tolerance)


def _matmul(element: str, block: int, m: int) -> Case:
    n, k = 48, 80
    (a, left), (b, right) = _random(element, m, k), _random(element, k, n)
    exact = element == "i8"
    want = (left @ right).astype(np.int32 if exact else np.float32)
    programs = (-(-m // block), -(-n // block))
    return Case("matmul", want, (a, b), (m, n, k), programs, block, 0 if exact else 1e-5)


def cases() -> list[Case]:
    """One case of each main kind comes first; a sample takes those."""
    return [
        _gated("f32", 3008, 1e-5),
        _total("i32", 3001, 0),
        _by_row("scan", "i32", 1008, 0),
        _by_row("layer_norm", "f32", 777, 1e-5),
        _matmul("f16", 64, 80),
        _gated("f16", 3001, 1e-3),
        _total("f32", 3008, 1e-5),
        _by_row("argmax", "f32", 1000, 0),
        _by_row("scan", "f32", 777, 1e-4),
        _by_row("softmax", "f32", 1008, 1e-6),
        _by_row("layer_norm", "f16", 1008, 1e-3),
        _matmul("f16", 16, 37),
        _matmul("bf16", 64, 80),
        _matmul("bf16", 16, 48),
        _matmul("f32", 64, 80),
        _matmul("f32", 16, 37),
        _matmul("i8", 64, 80),
        _matmul("i8", 16, 48),
    ]
