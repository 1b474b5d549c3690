"""Writes random OpenCL kernels that are rich in control flow.

They always end, and have one right answer: the arithmetic is unsigned, a work-item writes only
its own slots, and every backward jump spends fuel.
"""

import random

GRID = 192
GROUP = 96  # One and a half waves of 64, so that some waves start partly masked.
SLOTS = 6
INPUTS = 512

PRELUDE = f"""\
#if defined(__AMDGCN__)
#define ID (__builtin_amdgcn_workgroup_id_x() * {GROUP} + __builtin_amdgcn_workitem_id_x())
#elif defined(__R600__)
#define ID (__builtin_r600_read_tgid_x() * {GROUP} + __builtin_r600_read_tidig_x())
#else
#define ID get_global_id(0)
#endif
#define OUT(slot) out[(slot) * {GRID} + id]
"""


class _Writer:
    """`a`, `b` and `c` differ between lanes; `s` starts uniform and `u` stays so."""

    def __init__(self, seed: str, has_array: bool) -> None:
        self.random = random.Random(seed)
        self.has_array = has_array and self.random.random() < 0.15
        self.labels = 0
        self.budget = self.random.randint(5, 9)

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def variable(self) -> str:
        return self.pick("a", "b", "c")

    def constant(self) -> str:
        return f"{self.random.getrandbits(self.random.choice((3, 6, 12, 32))) + 1 & 0xFFFFFFFF}u"

    def shift(self) -> int:
        return self.random.randint(1, 13)

    def condition(self) -> str:
        x, y = self.random.sample("abc", 2)
        roll = self.random.random()
        if roll < 0.15:
            return f"({self.condition()} {self.pick('&&', '||')} {self.condition()})"
        if roll < 0.3:
            return f"({self.pick('u', 's')} & {1 << self.shift()}u)"
        return self.pick(
            f"({x} & {1 << self.shift()}u)",
            f"({x} < {y})",
            f"((int){x} > (int){y})",
            f"(({x} >> {self.shift()} & 7) {self.pick('==', '!=', '<')} 3)",
            f"(({x} & 255) < {self.random.randint(1, 255)})",
            f"(id < {self.random.randint(1, GRID)})",
        )

    def action(self) -> str:
        x, y, z = self.random.sample("abc", 3)
        roll = self.random.random()
        if roll < 0.12:
            return f"OUT({self.random.randrange(3, SLOTS)}) = {x} + {self.constant()};"
        if roll < 0.18:
            return f"{x} += in[{self.pick(y, 's')} % {INPUTS}];"
        if roll < 0.28:
            return f"s = s * 5 + {self.constant()}; {x} ^= s;"
        if roll < 0.5 and self.has_array:
            index = self.pick(y, "s", "u")
            return self.pick(f"t[{index} & 7] = {x};", f"{x} += t[{index} & 7];")
        return self.pick(
            f"{x} += {y} ^ {self.constant()};",
            f"{x} = {x} * {self.constant()} + {y};",
            f"{x} ^= {y} >> {self.shift()};",
            f"{x} -= {y} << ({z} & 7);",
            f"{x} = ({x} << 5 | {x} >> 27) + u;",
            f"{x} += {y} < {z} ? {y} : {self.constant()};",
            f"{x} += (uint)((float)({y} & 1023) * 0.25f);",
        )

    def actions(self, counts: tuple[int, ...] = (1, 1, 2, 2, 3, 5)) -> str:
        return " ".join(self.action() for _ in range(self.random.choice(counts)))

    def block(self, depth: int, in_loop: bool) -> str:
        parts = [self.actions()]
        while self.budget > 0 and depth < 4 and self.random.random() < 0.5:
            parts.insert(self.random.randint(0, len(parts)), self.construct(depth + 1, in_loop))
        return "{\n" + "\n".join(parts) + "\n}"

    def construct(self, depth: int, in_loop: bool) -> str:
        self.budget -= 1
        kind = self.pick("if", "if", "if", "else", "else", "for", "do", "switch", "leave", "label")
        if kind == "if":
            return f"if {self.condition()} {self.block(depth, in_loop)}"
        if kind == "else":
            arms = self.block(depth, in_loop), self.block(depth, in_loop)
            return f"if {self.condition()} {arms[0]} else {arms[1]}"
        if kind == "for":
            i, bound = f"i{depth}", self.pick("a", "b", "c", "u")
            head = f"for (uint {i} = 0, n = {bound} % 5; {i} < n; {i}++)"
            return f'_Pragma("nounroll") {head} {self.block(depth, True)}'
        if kind == "do":
            return f"do {self.block(depth, True)} while (--fuel > 0 && {self.condition()});"
        if kind == "switch":
            return self.switch([self.block(depth + 1, in_loop) for _ in range(3)])
        if kind == "label":
            self.labels += 1
            return f"L{self.labels - 1}: {self.action()}"
        jumps = ("break;", "continue;") * 2 if in_loop else ("return;",)
        return f"if {self.condition()} {{ {self.action()} {self.pick(*jumps, '@', '@')} }}"

    def switch(self, arms: list[str]) -> str:
        values = self.random.sample(range(8), len(arms) - 1)
        heads = [*(f"case {value}" for value in values), "default"]
        cases = (
            f"{head}: {arm} {self.pick('break;', 'break;', '')}"
            for head, arm in zip(heads, arms, strict=True)
        )
        return f"switch ({self.pick('a', 'b', 'c', 's')} >> 2 & 7) {{ {' '.join(cases)} }}"

    def kernel(self, name: str, body: str) -> str:
        array = "uint t[8] = {a, b, c, u, 4, 5, 6, 7};\n" if self.has_array else ""
        return (
            f"kernel void {name}(global uint *out, global const uint *in, uint u) {{\n"
            f"uint id = ID, a = in[id], b = in[id + {GRID}], c = a * {self.constant()}, s = u;\n"
            f"int fuel = 12;\n{array}{body}\n"
            "end: OUT(0) = a; OUT(1) = b; OUT(2) = c + s;\n}\n"
        )


def nested(name: str) -> str:
    """Nested branches, loops and switches, with a few gotos. The name is the seed."""
    writer = _Writer(name, has_array=True)
    body = ""
    while writer.budget > 0:
        body += writer.construct(1, in_loop=False) + "\n"
    # A goto may only leave a `for`: entering one would skip the start of its counter.
    body = _drop_labels_inside_for(body)
    labels = [f"L{n}" for n in range(writer.labels) if f"L{n}:" in body]
    while "@" in body:
        body = body.replace("@", f"if (--fuel > 0) goto {writer.pick('end', *labels * 3)};", 1)
    return writer.kernel(name, body)


def _drop_labels_inside_for(body: str) -> str:
    lines = []
    in_for = [False]
    for line in body.splitlines():
        if line.startswith("}"):
            in_for.pop()
        lines.append(line.partition(": ")[2] if line.startswith("L") and in_for[-1] else line)
        if line.endswith("{"):
            in_for.append(in_for[-1] or "for (" in line)
    return "\n".join(lines)


def gotos(name: str) -> str:
    """Three to nine labelled blocks joined by arbitrary jumps. The name is the seed."""
    writer = _Writer(name, has_array=False)
    count = writer.random.randint(3, 9)
    backward = writer.random.choice((0.0, 0.2, 0.35, 0.5))

    def jump(source: int) -> str:
        if writer.random.random() < backward:
            return f"if (--fuel > 0) goto L{writer.random.randint(0, source)};"
        target = writer.random.randint(source + 1, count)
        return "goto end;" if target == count else f"goto L{target};"

    body = ""
    for label in range(count):
        body += f"L{label}: {writer.actions((1, 1, 1, 2, 2, 2, 3, 3, 12))}\n"
        roll = writer.random.random()
        if roll < 0.06:
            body += writer.switch([jump(label), jump(label), writer.action()]) + "\n"
        elif roll < 0.9:
            body += f"if {writer.condition()} {{ {jump(label)} }}\n"
            if roll < 0.25:
                body += f"else {{ {writer.action()} {jump(label)} }}\n"
    return writer.kernel(name, body)
