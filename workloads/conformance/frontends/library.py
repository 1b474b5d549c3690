"""OpenCL's math functions on halves, floats and doubles of every size, against numpy.

piglit tries only floats, on a few values. These reach denormals, range reduction and the helpers of
division and square roots.
"""

from collections.abc import Callable, Sequence

import numpy as np

from .. import llvm
from ..command import Wavetune, together_or_alone
from ..outcomes import Outcome
from ..targets import Target
from ..workload import Array, Buffer, Launch, Workload

_COUNT = 2048
TYPES = {"half": "f2", "float": "f4", "double": "f8"}
# Each expression, the error in ulps that OpenCL allows it, and its value.
_FUNCTIONS: dict[str, tuple[float, Callable[[Array, Array], Array]]] = {
    "x / y": (0.5, lambda x, y: x / y),
    "x * y": (0.5, lambda x, y: x * y),
    "sqrt(x)": (0.5, lambda x, _: np.sqrt(x)),
    "rint(x)": (0, lambda x, _: np.rint(x)),
    "fmod(x, y)": (0, np.fmod),
    "ldexp(x, -13)": (0.5, lambda x, _: x / 8192),
    "rsqrt(x)": (2, lambda x, _: 1 / np.sqrt(x)),
    "cbrt(x)": (2, lambda x, _: np.cbrt(x)),
    "hypot(x, y)": (4, np.hypot),
    "exp(x)": (3, lambda x, _: np.exp(x)),
    "log(x)": (3, lambda x, _: np.log(x)),
    "pow(x, y)": (16, np.power),
    "sin(x)": (4, lambda x, _: np.sin(x)),
    "tan(x)": (5, lambda x, _: np.tan(x)),
    "atan2(x, y)": (6, np.arctan2),
    "tanh(x)": (5, lambda x, _: np.tanh(x)),
}


def _inputs(dtype: str, seed: int, least: float) -> Array:
    """Half are any bits at all, and half are of moderate size."""
    generator = np.random.default_rng(seed)
    values = np.frombuffer(generator.bytes(_COUNT * np.dtype(dtype).itemsize), dtype).copy()
    values[::2] = generator.normal(0, 4, _COUNT // 2)
    values[:49] = generator.choice([0.0, -0.0, 1.0, -1.0, np.inf, -np.inf, np.nan], 49)
    values[np.isnan(values)] = np.nan
    values[np.abs(values) < least] = 0
    return values


def _mismatch(expression: str, x: Array, y: Array, got: Array, least: float) -> str | None:
    ulps, function = _FUNCTIONS[expression]
    with np.errstate(all="ignore"):
        exact = function(x.astype(np.longdouble), y.astype(np.longdouble))
        want = exact.astype(x.dtype)
        near = np.abs(got - exact) <= ulps * np.abs(np.spacing(want)).astype(np.longdouble)
    right = (got == want) | np.isnan(got) & np.isnan(want) | near
    right |= (got == 0) & (np.abs(want) < least)
    at = int(np.argmin(right))
    return None if right.all() else f"{got[at]}, not {want[at]}, for x = {x[at]} and y = {y[at]}"


def run(wavetune: Wavetune, element: str, target: Target) -> list[Outcome]:
    kernels = {expression: f"f{number}" for number, expression in enumerate(_FUNCTIONS)}
    source = f"#pragma OPENCL EXTENSION cl_khr_fp16 : enable\ntypedef {element} real;\n" + "".join(
        f"kernel void {kernel}(global real *out, global real *a, global real *b) {{"
        f"size_t i = get_global_id(0); real x = a[i], y = b[i]; out[i] = {expression}; }}\n"
        for expression, kernel in kernels.items()
    )
    flags = ["-cl-fp32-correctly-rounded-divide-sqrt"]
    code = llvm.opencl(f"library/{target.name}/{element}.s", source, target, flags)
    # For gfx8, clang has floats flush their denormals.
    least = 2.0**-126 if element == "float" and target.cpu.startswith("gfx8") else 0.0
    x, y = (_inputs(TYPES[element], seed, least) for seed in (1, 2))

    def launch(some: Sequence[str]) -> list[Outcome]:
        outputs = {kernels[expression]: Buffer(np.zeros_like(x)) for expression in some}
        launches = [Launch(kernel, [_COUNT], [256], [kernel, "x", "y"]) for kernel in outputs]
        buffers = {"x": Buffer(x), "y": Buffer(y), **outputs}
        saved = wavetune.run(Workload(code, target, buffers, launches), list(outputs))
        return [
            Outcome.of(f"{element} {e}", _mismatch(e, x, y, saved[kernels[e]], least)) for e in some
        ]

    return together_or_alone(list(kernels), lambda expression: f"{element} {expression}", launch)
