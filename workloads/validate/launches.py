"""The code, buffers and launches of each family of cases, from a case's parameters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil

# A buffer's name, or a scalar's type and value.
Argument = str | tuple[str, float]


@dataclass
class Launch:
    kernel: str
    grid: Sequence[int]
    group: Sequence[int]
    args: Sequence[Argument]
    lds: int = 0


@dataclass
class Workload:
    source: str
    # Floats: a count of zeros, or the values. No kernel's path depends on the zeros.
    buffers: dict[str, int | list[float]]
    launches: list[Launch]
    flags: list[str] = field(default_factory=list)


def defines(names: str, values: Sequence[int]) -> list[str]:
    return [f"-D{name}={value}" for name, value in zip(names.split(), values, strict=True)]


def suite(buffers: dict[str, int | list[float]], *launches: Launch) -> Workload:
    return Workload("suite", buffers, list(launches))


def vectoradd(n: int) -> Workload:
    return suite(
        {"a": n, "b": n, "c": n}, Launch("add", [n], [256], ["c", "a", "b", ("i32", n), ("i32", 1)])
    )


def relu(n: int) -> Workload:
    return suite({"a": n, "b": n}, Launch("relu", [n], [256], ["b", "a", ("i32", n)]))


def matrixtranspose(n: int) -> Workload:
    args: list[Argument] = ["b", "a", ("u32", n // 4), ("u32", n // 64)]
    return suite({"a": n * n, "b": n * n}, Launch("transpose", [n // 4] * 2, [16, 16], args, 16384))


def fir(n: int, taps: int) -> Workload:
    return suite(
        {"a": n, "b": n, "w": taps, "h": taps},
        Launch("fir", [n], [256], ["b", "w", "a", "h", ("u32", taps)]),
    )


def simpleconvolution(n: int, taps: int) -> Workload:
    pitch = n + taps - 1
    args: list[Argument] = ["b", "a", "w", *(("u32", size) for size in (n, n, taps, taps, pitch))]
    return suite(
        {"a": pitch * pitch, "b": n * n, "w": taps * taps}, Launch("blur", [n * n], [64], args)
    )


def products(name: str, n: int, second_input: str) -> Workload:
    grid = [ceil(n / 256) * 256]
    return suite(
        {"a": n * n, "x": n, "y": n, "z": n, "r": n},
        Launch(f"{name}_rows", grid, [256], ["y", "a", "x", ("i32", n)]),
        Launch(f"{name}_columns", grid, [256], ["z", "a", second_input, ("i32", n)]),
    )


def nbody(n: int) -> Workload:
    launch = Launch("nbody", [n], [256], ["b", "a", "tile", ("i32", n), ("f32", 50.0)])
    return suite({"a": 4 * n, "b": 4 * n, "tile": 1024}, launch)


def stencil2d(n: int) -> Workload:
    pitch = n + 16
    args: list[Argument] = ["b", "a", ("i32", pitch), ("f32", 0.25), ("f32", 0.15), ("f32", 0.05)]
    return suite(
        {"a": pitch * (n + 2), "b": pitch * (n + 2)}, Launch("stencil", [n // 16, n], [1, 64], args)
    )


def matrixmultiplication(n: int) -> Workload:
    launch = Launch("matmul", [n // 4] * 2, [8, 8], ["c", "a", "b", "tile", ("i32", n // 4)])
    return suite({"a": n * n, "b": n * n, "c": n * n, "tile": 1024}, launch)


def fastwalshtransform(n: int) -> Workload:
    steps = range(n.bit_length() - 1)
    return suite(
        {"a": n}, *(Launch("walsh", [n // 2], [256], ["a", ("u32", 1 << step)]) for step in steps)
    )


def bitonicsort(n: int) -> Workload:
    passes = [(stage, step) for stage in range(n.bit_length() - 1) for step in range(stage + 1)]
    return suite(
        {"a": n},
        *(Launch("bitonic", [n // 2], [64], ["a", ("u32", s), ("u32", p)]) for s, p in passes),
    )


def kmeans(n: int, features: int) -> Workload:
    args: list[Argument] = ["b", "a", "centres", ("i32", n), ("i32", 5), ("i32", features)]
    buffers: dict[str, int | list[float]] = {"a": n * features, "b": n, "centres": 5 * features}
    return suite(buffers, Launch("nearest", [n], [256], args))


def im2col(n: int, taps: int) -> Workload:
    places = (n - taps + 1) ** 2
    args: list[Argument] = [
        "b",
        "a",
        *(("u32", size) for size in (n, n, taps, taps, 1, 0, 1, 1, 1)),
    ]
    launch = Launch("patches", [ceil(places / 256) * 256], [256], args)
    return suite({"a": n * n, "b": places * taps * taps}, launch)


def stream(streams: int, width: int, groups_each: int) -> Workload:
    """`streams` is 0 to write, 1 to read and 4 for the triad."""
    n, kernel = 1 << 28, {0: "init", 1: "read", 4: "triad"}[streams]
    names = list("abcd"[: max(streams, 1)])
    launch = Launch(kernel, [n], [width], [*(names * 4)[:4], ("i64", n)], 65536 // groups_each)
    return Workload("stream", dict.fromkeys(names, 2 * n), [launch])


def convolution(width: int, height: int, across: int, down: int, pad: int, pairs: int) -> Workload:
    return Workload(
        "convolution",
        {"a": 4110**2, "b": 4096**2, "w": 225},
        [Launch("convolution", [4096 // across, 4096 // down], [width, height], ["b", "a", "w"])],
        defines("WIDTH HEIGHT ACROSS DOWN PAD PAIRS", [width, height, across, down, pad, pairs]),
    )


def dedispersion(
    width: int, height: int, across: int, down: int, stride_x: int, stride_y: int
) -> Workload:
    # The delay of each channel behind the highest, in samples for a unit of dispersion.
    lags = [(1425 + 0.1953125 * channel) ** -2 for channel in range(1536)]
    delays = [4148.808 * (lag - lags[-1]) / 40.96e-6 for lag in lags]
    grid = [ceil(25000 / width / across) * width, ceil(2048 / height / down) * height]
    return Workload(
        "dedispersion",
        {"a": 25650 * 1536 // 4, "b": 25000 * 2048, "delays": delays},
        [Launch("dedispersion", grid, [width, height], ["b", "a", "delays"])],
        defines(
            "WIDTH HEIGHT ACROSS DOWN STRIDE_X STRIDE_Y",
            [width, height, across, down, stride_x, stride_y],
        ),
    )


def sgemm(step: int) -> Workload:
    n, items = 4096, 128 if step >= 5 else 256
    grid, group = ([n, n], [16 * step] * 2) if step < 3 else ([32 * items, 32], [items, 1])
    launch = Launch("sgemm", grid, group, ["a", "b", "c", ("i32", n), ("f32", 1.0), ("f32", 1.0)])
    flags = [f"-DSTEP={step}", *(["-mcumode"] if step == 5 else [])]
    return Workload("sgemm", {"a": n * n, "b": n * n, "c": n * n}, [launch], flags)


def divergence(kernel: str, is_reduction: bool = False) -> Workload:
    n = 1 << 24
    launch = Launch(kernel, [n], [256], ["b", "a", ("u64", n)], 1024 if is_reduction else 0)
    return Workload("divergence", {"a": n, "b": n // 256 if is_reduction else n}, [launch])


FAMILIES: dict[str, Callable[..., Workload]] = {
    **{
        make.__name__: make
        for make in (
            vectoradd,
            relu,
            matrixtranspose,
            fir,
            simpleconvolution,
            nbody,
            stencil2d,
            matrixmultiplication,
            fastwalshtransform,
            bitonicsort,
            kmeans,
            im2col,
            stream,
            convolution,
            dedispersion,
            sgemm,
        )
    },
    "atax": lambda n: products("atax", n, "y"),
    "bicg": lambda n: products("bicg", n, "r"),
    "reduction": lambda kernel: divergence(kernel, is_reduction=True),
    "branch": divergence,
}
