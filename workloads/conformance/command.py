"""Calls the `wavetune` binary under test."""

import contextlib
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from .compiler_faults import is_compiler_fault
from .outcomes import Outcome
from .workload import Array, Workload

T = TypeVar("T")
_TIME_LIMIT_S = 600


class FailureError(Exception):
    """wavetune failed, or gave a wrong result."""

    def __init__(self, message: str, code: int | None = None, output: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.output = output


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="wavetune-conformance-") as folder:
        yield Path(folder)


@dataclass(frozen=True)
class Wavetune:
    binary: Path
    functional: bool
    checks: bool = False
    """Whether `check` must also be silent on each workload that is run."""

    def call(self, *arguments: str | Path) -> str:
        """Standard output of a command that must succeed."""
        try:
            done = subprocess.run(
                [self.binary, *arguments], capture_output=True, text=True, timeout=_TIME_LIMIT_S
            )
        except subprocess.TimeoutExpired:
            raise FailureError(f"no answer in {_TIME_LIMIT_S} s") from None
        if done.returncode != 0:
            message = " ".join(f"{done.stderr} {done.stdout}".split())[:400]
            raise FailureError(f"exit {done.returncode}: {message}", done.returncode, done.stdout)
        return done.stdout

    def on(self, command: str, workload: Workload, folder: Path, *options: str | Path) -> str:
        """Calls a command that takes a workload."""
        wave = ["--wave", "64"] if workload.target.forces_wave64 else []
        return self.call(command, workload.write(folder), *wave, *options)

    def run(self, workload: Workload, save: Sequence[str] = ()) -> dict[str, Array]:
        """Simulates, insists on every expectation, and returns the buffers named in `save`."""
        with scratch() as folder:
            options = ["--json", "--threads", "1", *(["--functional"] if self.functional else [])]
            options += [f"--save={name}={folder / name}.npy" for name in save]
            report = json.loads(self.on("run", workload, folder, *options))
            expects = any(buffer.want is not None for buffer in workload.buffers.values())
            if report["check"] != ("passed" if expects else "none"):
                raise FailureError(f"exit 0 with check = {report['check']}")
            if self.checks:
                self._check(workload, folder)
            return {name: np.load(folder / f"{name}.npy") for name in save}

    def _check(self, workload: Workload, folder: Path) -> None:
        try:
            self.on("check", workload, folder, "--json")
        except FailureError as error:
            findings = json.loads(error.output or "{}").get("findings")
            code = workload.code.read_text(errors="replace")
            if not findings or not all(
                is_compiler_fault(one["rule"], one["message"], code) for one in findings
            ):
                raise


def attempt(case: str, work: Callable[[], object]) -> Outcome:
    try:
        work()
    except FailureError as error:
        return Outcome.of(case, str(error))
    return Outcome(case)


def together_or_alone(
    cases: Sequence[T], name: Callable[[T], str], work: Callable[[Sequence[T]], list[Outcome]]
) -> list[Outcome]:
    """Tries all the cases in one process, and if that fails, each in its own."""
    try:
        return work(cases)
    except FailureError as error:
        if len(cases) == 1:
            return [Outcome.of(name(cases[0]), str(error))]
        alone = [outcome for case in cases for outcome in together_or_alone([case], name, work)]
        if all(not outcome.cause for outcome in alone):
            return [Outcome.of(name(case), f"fails only beside others: {error}") for case in cases]
        return alone
