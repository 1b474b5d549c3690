"""Triton kernels. As a program, it compiles the one that standard input describes in JSON."""

import json
import sys

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def gated(out: tl.tensor, x: tl.tensor, y: tl.tensor, n: tl.int32, BLOCK: tl.constexpr) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    a = tl.load(x + at, mask=at < n).to(tl.float32)
    b = tl.load(y + at, mask=at < n).to(tl.float32)
    tl.store(out + at, tl.where(a > 0, a * tl.sigmoid(b), a + b), mask=at < n)


@triton.jit
def total(out: tl.tensor, x: tl.tensor, n: tl.int32, BLOCK: tl.constexpr) -> None:
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.atomic_add(out, tl.sum(tl.load(x + at, mask=at < n, other=0), 0))


@triton.jit
def argmax(out: tl.tensor, x: tl.tensor, n: tl.int32, BLOCK: tl.constexpr) -> None:
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    values = tl.load(x + row * n + at, mask=at < n, other=-float("inf"))
    tl.store(out + row, tl.argmax(values, 0))


@triton.jit
def scan(out: tl.tensor, x: tl.tensor, n: tl.int32, BLOCK: tl.constexpr) -> None:
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    values = tl.load(x + row * n + at, mask=at < n, other=0)
    tl.store(out + row * n + at, tl.cumsum(values, 0), mask=at < n)


@triton.jit
def softmax(out: tl.tensor, x: tl.tensor, n: tl.int32, BLOCK: tl.constexpr) -> None:
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    values = tl.load(x + row * n + at, mask=at < n, other=-float("inf"))
    powers = tl.exp(values - tl.max(values, 0))
    tl.store(out + row * n + at, powers / tl.sum(powers, 0), mask=at < n)


@triton.jit
def layer_norm(
    out: tl.tensor, x: tl.tensor, gain: tl.tensor, n: tl.int32, BLOCK: tl.constexpr
) -> None:
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    values = tl.load(x + row * n + at, mask=at < n, other=0).to(tl.float32)
    centred = tl.where(at < n, values - tl.sum(values, 0) / n, 0)
    scale = tl.load(gain + at, mask=at < n) / tl.sqrt(tl.sum(centred * centred, 0) / n + 1e-5)
    tl.store(out + row * n + at, centred * scale, mask=at < n)


@triton.jit
def matmul(
    out: tl.tensor,
    a: tl.tensor,
    b: tl.tensor,
    m: tl.int32,
    n: tl.int32,
    k: tl.int32,
    BLOCK: tl.constexpr,
) -> None:
    rows = (tl.program_id(0) * BLOCK + tl.arange(0, BLOCK))[:, None]
    columns = (tl.program_id(1) * BLOCK + tl.arange(0, BLOCK))[None, :]
    sums = tl.zeros((BLOCK, BLOCK), out.dtype.element_ty)
    for start in range(0, k, 32):
        inner = start + tl.arange(0, 32)
        left = tl.load(a + rows * k + inner[None, :], (rows < m) & (inner[None, :] < k), 0)
        right = tl.load(b + inner[:, None] * n + columns, (inner[:, None] < k) & (columns < n), 0)
        sums = tl.dot(left, right, sums, input_precision="ieee", out_dtype=out.dtype.element_ty)
    tl.store(out + rows * n + columns, sums, (rows < m) & (columns < n))


def main() -> None:
    request = json.load(sys.stdin)
    kernel = globals()[request["kernel"]]
    types = request["types"]
    signature = dict(zip(kernel.arg_names, [*types, "constexpr"], strict=True))
    # What Triton's launcher tells the compiler about aligned arguments and tensors under 2 GB.
    hints = {
        (index,): [["tt.divisibility", 16], *([["tt.pointer_range", 32]] if "*" in kind else [])]
        for index, kind in enumerate(types)
        if request["aligned"]
    }
    compiled = triton.compile(
        ASTSource(kernel, signature, {"BLOCK": request["block"]}, hints),
        target=GPUTarget("hip", request["cpu"], request["wave"]),
        options={"num_warps": request["waves"]},
    )
    sys.stdout.write(f"; dynamic LDS: {compiled.metadata.shared}\n{compiled.asm['amdgcn']}")


if __name__ == "__main__":
    main()
