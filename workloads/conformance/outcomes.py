"""What became of each case, and the table that sums it up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Self


class Status(Enum):
    PASSED = "passed"
    FAILED = "failed"
    EXPLAINED = "failed, cause known"  # Counts against the pass rate like any other failure.
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Outcome:
    case: str
    status: Status = Status.PASSED
    cause: str = ""

    @classmethod
    def of(cls, case: str, problem: str | None) -> Self:
        return cls(case) if problem is None else cls(case, Status.FAILED, problem)


@dataclass(frozen=True)
class Row:
    """A line of the table. At least `bar` percent of the cases not skipped must pass.

    A part of a suite is too small for a rate, as one known failure could take it under the bar.
    There, every failure must have a known cause.
    """

    suite: str
    target: str
    bar: float = 100
    is_part: bool = False


@dataclass(frozen=True)
class Job:
    """Work that can run beside any other job."""

    row: Row
    name: str
    work: Callable[[], Iterable[Outcome]]


class Tally:
    def __init__(self) -> None:
        self.rows: dict[Row, list[Outcome]] = defaultdict(list)

    def meets_bar(self, row: Row) -> bool:
        counts = Counter(outcome.status for outcome in self.rows[row])
        if row.is_part:
            return counts[Status.PASSED] > 0 and counts[Status.FAILED] == 0
        run = counts[Status.PASSED] + counts[Status.FAILED] + counts[Status.EXPLAINED]
        return run > 0 and 100 * counts[Status.PASSED] >= row.bar * run

    def table(self) -> str:
        lines = ["| Suite | Target | Passed | Failed | Skipped | Rate | Bar |", "|---" * 7 + "|"]
        for row, outcomes in self.rows.items():
            counts = Counter(outcome.status for outcome in outcomes)
            passed, skipped = counts[Status.PASSED], counts[Status.SKIPPED]
            failed = len(outcomes) - passed - skipped
            rate = f"{10000 * passed // (passed + failed) / 100:.2f}%" if passed + failed else "-"
            bar = "known failures only" if row.is_part else f"{row.bar:g}%"
            bar += "" if self.meets_bar(row) else " MISSED"
            cells = (row.suite, row.target, passed, failed, skipped, rate, bar)
            lines.append(f"| {' | '.join(map(str, cells))} |")
        return "\n".join(lines)

    def causes(self) -> str:
        """Every cause of a skip or a failure, with how often and where it struck."""
        found: dict[tuple[str, str, str], list[tuple[str, str]]] = defaultdict(list)
        for row, outcomes in self.rows.items():
            for outcome in outcomes:
                if outcome.status is not Status.PASSED:
                    key = (outcome.status.value, row.suite, outcome.cause)
                    found[key].append((row.target, outcome.case))
        lines = []
        for (status, suite, cause), places in sorted(found.items(), reverse=True):
            counts = Counter(target for target, _ in places)
            where = ", ".join(f"{target} {count}" for target, count in counts.items())
            lines.append(f"{suite}, {status}: {cause}\n    {where}; first: {places[0][1]}")
        return "\n".join(lines)
