"""Finds piglit's programs, splits their headers into sections, and compiles them."""

import re
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .. import llvm
from ..cache import ROOT, RefusedError
from ..targets import Target

Section = list[tuple[str, str]]


@dataclass(frozen=True)
class Program:
    """One source file with its `[config]` section and its `[test]` sections."""

    name: str
    source: str
    config: dict[str, str]
    tests: list[Section]

    def compile(self, target: Target, version: int = 22, flags: tuple[str, ...] = ()) -> Path:
        options = shlex.split(self.config.get("build_options", ""))
        if int(self.config.get("clc_version_min", "10")) >= 20:
            options.append("-cl-std=CL2.0")
        name = f"piglit-code/{target.name}/{self.name}.{'o' if target.is_r600 else 's'}"
        try:
            return llvm.opencl(name, self.source, target, [*options, *flags], version)
        except RefusedError as error:
            if "incompatible pointer types" not in str(error):
                raise
        options.append("-Wno-incompatible-pointer-types")  # Only a warning before clang 22.
        return llvm.opencl(name, self.source, target, [*options, *flags], version)


@cache
def _programs() -> list[Program]:
    """Every program that has something to run."""
    paths = sorted(p for p in (ROOT / "piglit").rglob("*") if p.suffix in (".cl", ".program_test"))
    # The templates and format examples beside `program/` are not part of piglit's test list.
    listed = [p for p in paths if {"execute", "generated_tests"} & set(p.relative_to(ROOT).parts)]
    if not listed:
        raise OSError(f"no piglit tests in {ROOT / 'piglit'}: run setup.sh")
    return [program for program in map(_read, listed) if program.tests]


def every_nth(every: int, turn: int) -> list[Program]:
    """Each turn starts elsewhere in the list, so that together they cover more of it."""
    return _programs()[turn * 7 % every :: every]


def _read(path: Path) -> Program:
    text = path.read_text()
    comment = re.search(r"/\*!(.*?)!\*/", text, re.DOTALL)
    config, tests = _sections(comment[1] if comment else text)
    if "program_source_file" in config:
        text = (path.parent / config["program_source_file"]).read_text()
    return Program(path.stem.removesuffix(".generated"), text, config, tests)


def _sections(header: str) -> tuple[dict[str, str], list[Section]]:
    """Splits a header into its configuration and its tests."""
    config: Section = []
    tests: list[Section] = []
    current = config
    for line in re.sub(r"\\[ \t]*\n", " ", re.sub(r"#.*", "", header)).splitlines():
        key, colon, value = (part.strip() for part in line.partition(":"))
        if key == "[test]":
            tests.append(current := [])
        elif colon:
            current.append((key, value))
    return dict(config), tests
