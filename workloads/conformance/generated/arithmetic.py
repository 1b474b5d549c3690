"""Writes random straight-line kernels over 8- to 64-bit vectors.

piglit tries one operation at a time. Chains of them, on values that differ between lanes, are what
make the compiler reach for SDWA, packed math, byte permutes and operand selection.
"""

import random

from .grammar import GRID, SLOTS

# Each fills 64 bits: the signed type, the bits of an element, and the suffix for the vector.
_SHAPES = (("char", 8, "8"), ("short", 16, "4"), ("short", 16, "4"), ("int", 32, "2"))
_UNSIGNED = (
    *("{x} + {y}", "{x} - {y}", "{x} * {y}", "{x} * {y} + {z}", "{x} & {y} | {z}", "~{x} ^ {y}"),
    *("{x} << {y}", "{x} << {n} | {y}", "{x} >> {n} & {k}", "{x} * {k}", "{x} + {k}"),
)
_EITHER_SIGN = (
    *("{x} >> {y}", "{x} >> {n}", "{x} < {y} ? {z} : {x}", "{x} >= {k}", "{x} / {k}"),
    *("{x} / ({y} & {top} | ({t})1)", "{x} % ({y} & {top} | ({t})1)"),
    *(f"__builtin_elementwise_{name}({{x}}, {{y}})" for name in ("min", "max")),
    *(f"__builtin_elementwise_{name}({{x}}, {{y}})" for name in ("add_sat", "sub_sat")),
    "__builtin_elementwise_min(__builtin_elementwise_max({x}, ({t})1), {k})",
)
_MIXED = (
    "(ulong)({narrow})({y} >> {byte}) * (ulong)({narrow}){z} + {y}",
    "(ulong)(uint){y} * (uint)({z} >> 32) + {z}",
    "(ulong)(({narrow})({y} >> {byte}) < ({narrow}){z}) + {z}",
    "(ulong)__builtin_popcountl({y}) + __builtin_clzl({z} >> {byte} | 1)",
    "__builtin_bswap64({y}) + __builtin_ctzl({z} | 1ul << 63)",
    "as_ulong((double)(long){y} / (double)({z} >> {byte} | 1))",
    "(ulong)(long)((double)(long)({y} >> {byte}) * -0.25)",
    "(ulong)as_uint((float)({narrow})({y} >> {byte}) * -(float)(long){z})",
    "(ulong)as_uint((float)((double){y} + (double)(int){z}))",
)


def _statement(source: random.Random) -> str:
    to, y, z = source.sample("abcd", 3)
    if source.random() < 0.25:
        narrow = source.choice(("char", "uchar", "short", "ushort", "int"))
        byte = 8 * source.randrange(8)
        return f"{to} ^= {source.choice(_MIXED).format(y=y, z=z, narrow=narrow, byte=byte)};"
    element, bits, count = source.choice((*_SHAPES, ("long", 64, "")))
    is_signed = source.random() < 0.35
    kind = f"{'' if is_signed else 'u'}{element}{count}"

    def operand(name: str) -> str:
        if count and source.random() < 0.3:
            order = "".join(str(source.randrange(int(count))) for _ in range(int(count)))
            return f"as_{kind}({name}).s{order}"
        return f"as_{kind}({name})"

    expression = source.choice(_EITHER_SIGN if is_signed else _EITHER_SIGN + _UNSIGNED * 2).format(
        x=operand(y),
        y=operand(z),
        z=operand(to),
        t=kind,
        n=f"({kind}){source.randrange(1, bits)}",
        k=f"({kind}){source.randrange(2, 1 << source.choice((3, 7, bits - 1)))}",
        top=f"({kind}){(1 << bits - 1) - 1}",
    )
    result = f"({expression})" if count else f"(ulong)({expression})"
    return f"{to} {source.choice('^+')}= as_ulong({result});"


def kernel(name: str) -> str:
    """The name is the seed. `d` starts uniform, which brings in the scalar unit."""
    source = random.Random(name)
    body = "\n".join(_statement(source) for _ in range(8))
    stores = " ".join(f"OUT({n}) = ({'abc'[n // 2]} + d) >> {n % 2 * 32};" for n in range(SLOTS))
    return (
        f"kernel void {name}(global uint *out, global const uint *in, uint u) {{\n"
        "#pragma OPENCL FP_CONTRACT OFF\n"
        f"uint id = ID; ulong a = (ulong)in[id + 100] << 32 | in[id + {GRID + 100}],\n"
        "b = a * 0x9e3779b97f4a7c15 + id, c = b * b ^ a >> 9, d = u * 0xd1342543de82ef95;\n"
        f"{body}\n{stores}\n}}\n"
    )
