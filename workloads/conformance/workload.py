"""Workload files, as wavetune reads them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .targets import Target

Array = NDArray[Any]


def _type_name(data: Array) -> str:
    return f"{data.dtype.kind}{data.dtype.itemsize * 8}"


@dataclass(frozen=True)
class Buffer:
    """Starting contents, and what the buffer should hold at the end if that is known."""

    data: Array
    element: str = ""  # Only for a type that numpy lacks.
    want: Array | None = None
    tolerance: float = 0.0  # Both absolute and relative.

    @classmethod
    def expecting(cls, want: Array, tolerance: float = 0.0) -> Self:
        return cls(np.zeros_like(want), want=want, tolerance=tolerance)

    @property
    def type(self) -> str:
        return self.element or _type_name(self.data)


@dataclass(frozen=True)
class Value:
    """An argument that is not a buffer, as TOML."""

    text: str

    @classmethod
    def of(cls, value: Array | np.generic) -> Self:
        data = np.ravel(value)
        # TOML has no integers past 2^63 and no NaN payloads; bytes lose nothing.
        if (data.dtype.kind == "f" and np.isnan(data).any()) or int(data.max() >= 2.0**63):
            return cls(f"{{ bytes = {list(data.tobytes())} }}")
        return cls(f"{{ {_type_name(data)} = {data.item() if data.size == 1 else data.tolist()} }}")


Argument = str | Value


@dataclass(frozen=True)
class Launch:
    kernel: str
    grid: Sequence[int]
    group: Sequence[int]
    arguments: Sequence[Argument]
    lds: int = 0
    offset: Sequence[int] = ()

    def toml(self) -> str:
        arguments = (a.text if isinstance(a, Value) else json.dumps(a) for a in self.arguments)
        lines = ["[[launch]]", f"kernel = {json.dumps(self.kernel)}"]
        lines += [f"grid = {list(self.grid)}", f"group = {list(self.group)}"]
        lines += [f"args = [{', '.join(arguments)}]", f"lds = {self.lds}"]
        lines += [f"offset = {list(self.offset)}"] if any(self.offset) else []
        return "\n".join(lines)


@dataclass(frozen=True)
class Workload:
    code: Path
    target: Target
    buffers: dict[str, Buffer]
    launches: Sequence[Launch]

    def write(self, folder: Path) -> Path:
        """Writes the workload file and its data into `folder`."""
        lines = [f"code = {json.dumps(str(self.code))}", f'target = "{self.target.cpu}"']
        lines.append("[buffers]")
        for name, buffer in self.buffers.items():
            buffer.data.tofile(folder / f"{name}.bin")
            keys = f'type = "{buffer.type}", file = "{name}.bin"'
            if buffer.want is not None:
                np.save(folder / f"{name}.want.npy", buffer.want)
                keys += f', expect = "{name}.want.npy"'
            if buffer.tolerance:
                keys += f", rtol = {buffer.tolerance}, atol = {buffer.tolerance}"
            lines.append(f"{name} = {{ {keys} }}")
        path = folder / "workload.toml"
        path.write_text("\n".join([*lines, *(launch.toml() for launch in self.launches), ""]))
        return path
