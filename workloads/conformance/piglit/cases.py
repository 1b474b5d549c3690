"""Turns a `[test]` section into a launch, and judges what it wrote."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from ..workload import Argument, Array, Buffer, Launch, Value
from .programs import Program, Section

_TYPES = {
    **{"char": "i1", "short": "i2", "int": "i4", "long": "i8"},
    **{"uchar": "u1", "ushort": "u2", "uint": "u4", "ulong": "u8"},
    **{"half": "f2", "float": "f4", "double": "f8"},
}
_ARGUMENT = re.compile(
    r"(?P<index>\d+)\s+(?P<buffer>buffer\s+)?(?P<type>[a-z]+)(?P<width>\d*)(\[(?P<count>\d+)\])?"
    r"\s+(?P<values>.*?)(\s+tolerance\s+(?P<tolerance>\S+)(?P<ulp>\s+ulp)?)?"
)
_MAX_GROUP = 256  # What clang compiles an OpenCL kernel for, unless the kernel says otherwise.
_UNWRITTEN = 0xCD
_PADDING = 256
_ERRATA = tomllib.loads(Path(__file__).with_name("errata.toml").read_text())


class NotApplicableError(Exception):
    """The test is outside what is measured."""


@dataclass(frozen=True)
class Operand:
    """An `arg_in` or `arg_out` line. A row of `data` is one vector as it lies in memory."""

    index: int
    is_buffer: bool
    is_local: bool
    data: Array
    width: int
    tolerance: float
    in_ulps: bool

    @classmethod
    def parse(cls, line: str) -> Self:
        match = _ARGUMENT.fullmatch(line)
        if match is None:
            raise ValueError(f"cannot read piglit argument `{line}`")
        width, count = int(match["width"] or 1), int(match["count"] or 1)
        data = np.zeros((count, 4 if width == 3 else width), _TYPES[match["type"]])
        words = match["values"].split()
        if words == ["random"]:
            data.view(np.uint8)[:] = np.random.default_rng(0).integers(
                256, size=data.view("u1").shape
            )
        elif words[0] == "repeat":
            data[:, :width] = np.resize(_numbers(words[1:], data), (count, width))
        elif words != ["NULL"]:
            data[:, :width] = _numbers(words, data).reshape(count, width)
        index, tolerance = int(match["index"]), float(match["tolerance"] or 0)
        is_buffer, is_local = bool(match["buffer"]), words == ["NULL"]
        return cls(index, is_buffer, is_local, data, width, tolerance, bool(match["ulp"]))

    def mismatch(self, memory: Array) -> str | None:
        want = self.data[:, : self.width].ravel()
        rows = memory.view(want.dtype)[: self.data.size].reshape(self.data.shape)
        got = rows[:, : self.width].ravel()
        if want.dtype.kind == "f":
            with np.errstate(all="ignore"):
                step = np.abs(want - np.nextafter(want, np.copysign(np.inf, want))).astype(float)
                near = np.abs(got.astype(float) - want) <= self.tolerance * (
                    step if self.in_ulps else 1
                )
            right = (got == want) | np.isnan(got) & np.isnan(want) | near & np.isfinite(got)
        else:
            right = np.abs(got.astype(object) - want.astype(object)) <= self.tolerance
        if right.all():
            return None
        at = int(np.argmin(right))
        return f"argument {self.index}[{at}] is {got[at]}, not {want[at]}"


def _numbers(words: list[str], like: Array) -> Array:
    if like.dtype.kind == "f":
        with np.errstate(over="ignore"):
            reals = [float.fromhex(word) if "x" in word.lower() else float(word) for word in words]
            return np.array(reals).astype(like.dtype)
    # As C's strtoull reads them: a leading zero means octal.
    wholes = [int(word, 8 if re.fullmatch(r"-?0\d+", word) else 0) % 2**64 for word in words]
    return np.array(wholes, np.uint64).astype(like.dtype)


@dataclass(frozen=True)
class Case:
    name: str
    launch: Launch
    buffers: dict[str, Buffer]
    expected: dict[str, Operand]

    def mismatch(self, saved: dict[str, Array]) -> str | None:
        problems = (operand.mismatch(saved[name]) for name, operand in self.expected.items())
        return next(filter(None, problems), None)


def title(program: Program, number: int) -> str:
    return f"{program.name}: {dict(program.tests[number]).get('name', number)}"


def case(program: Program, number: int) -> Case:
    """The buffers carry the test's number, so that a program's tests can share a workload."""
    section = program.tests[number]
    settings = program.config | dict(section)
    if any(re.match(r"\d+\s+(image|sampler)", value) for _, value in section):
        raise NotApplicableError("uses images")
    inputs, outputs = _operands(section, "arg_in"), _operands(section, "arg_out")
    name = title(program, number)
    for correction in _ERRATA["corrections"]:
        if re.search(correction["case"], name):
            outputs[0].data.reshape(correction["of"], -1)[correction["at"]] = correction["value"]
    padding = _PADDING * any(re.search(pattern, name) for pattern in _ERRATA["overruns"])
    buffers, arguments = {}, list[Argument]()
    for index, operand in sorted((outputs | inputs).items()):
        data = operand.data.ravel().copy()
        if operand.is_local:
            arguments.append(Value(f"{{ local = {data.nbytes} }}"))
        elif operand.is_buffer:
            if index not in inputs:
                data.view(np.uint8).fill(_UNWRITTEN)
            buffers[f"t{number}_{index}"] = Buffer(np.pad(data, (0, padding)) if padding else data)
            arguments.append(f"t{number}_{index}")
        else:
            arguments.append(Value.of(data))
    expected = {f"t{number}_{index}": operand for index, operand in outputs.items()}
    return Case(name, _launch(settings, arguments), buffers, expected)


def _operands(section: Section, wanted: str) -> dict[int, Operand]:
    operands = (Operand.parse(value) for key, value in section if key == wanted)
    return {operand.index: operand for operand in operands}


def _launch(settings: dict[str, str], arguments: list[Argument]) -> Launch:
    def sizes(key: str, default: str) -> list[int]:
        words = settings.get(key, default).split()
        return [int(word) for word in words[: int(settings.get("dimensions", 1))]]

    grid = sizes("global_size", "1 1 1")
    group = sizes("local_size", "") or _largest_group(grid)
    if np.prod(group) > _MAX_GROUP:
        raise NotApplicableError("the group is over the device's limit, so piglit skips it too")
    return Launch(settings["kernel_name"], grid, group, arguments, 0, sizes("global_offset", ""))


def _largest_group(grid: list[int]) -> list[int]:
    group, room = [], _MAX_GROUP
    for extent in grid:
        group.append(max(size for size in range(1, room + 1) if extent % size == 0))
        room //= group[-1]
    return group
