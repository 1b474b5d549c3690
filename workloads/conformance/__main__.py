"""The command line. Exits with 1 when a suite misses its bar, and with 2 when it cannot run."""

import argparse
import csv
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import decoding, manual, miscompile, occupancy, page, printing, slurm
from .cache import PROJECT, ROOT
from .command import Wavetune
from .frontends import suite as frontends
from .generated import parity, rewrites
from .generated import suite as generated
from .hazards import suite as hazards
from .instructions import conversions, matrix_rates, mnemonics
from .outcomes import Job, Tally
from .piglit import suite as piglit
from .programs import suite as programs


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m conformance", description=__doc__)
    add = parser.add_argument
    add("--wavetune", type=Path, default=PROJECT / "target/release/wavetune", help="what to test")
    add("--sample", action="store_true", help="run a fixed part of every suite")
    add("--suite", default=".*", metavar="REGEX", help="only suites with such a name")
    add("--target", default=".*", metavar="REGEX", help="only targets with such a name")
    add("--file", default=".*", metavar="REGEX", help="only programs with such a name")
    add("--functional", action="store_true", help="simulate without timing or wait checks")
    add("--check", action="store_true", help="also fail a case on any finding of `check`")
    add("--jobs", type=int, default=os.cpu_count(), help="processes at a time")
    add("--csv", type=Path, default=ROOT / "cases.csv", help="where to list every case")
    return parser.parse_args()


def _jobs(options: argparse.Namespace) -> list[Job]:
    wavetune = Wavetune(options.wavetune.resolve(strict=True), options.functional, options.check)
    suites = (
        programs.jobs,
        piglit.jobs,
        generated.jobs,
        frontends.jobs,
        conversions.jobs,
        mnemonics.jobs,
        matrix_rates.jobs,
        occupancy.jobs,
        printing.jobs,
        page.jobs,
        manual.jobs,
        decoding.jobs,
        parity.jobs,
        rewrites.jobs,
        miscompile.jobs,
        hazards.jobs,
        slurm.jobs,
    )
    return [
        job
        for suite in suites
        for job in suite(wavetune, options.sample)
        if re.fullmatch(options.suite, job.row.suite)
        and re.fullmatch(options.target, job.row.target)
        and re.fullmatch(options.file, job.name)
    ]


def _run(jobs: list[Job], options: argparse.Namespace) -> Tally:
    tally = Tally()
    pool = ThreadPoolExecutor(options.jobs)
    try:
        results = pool.map(lambda job: list(job.work()), jobs)
        for number, (job, outcomes) in enumerate(zip(jobs, results, strict=True)):
            if job.row not in tally.rows:
                print(f"[{number}/{len(jobs)}] {job.row.suite} {job.row.target}", file=sys.stderr)
            tally.rows[job.row] += outcomes
    finally:
        pool.shutdown(cancel_futures=True)
    return tally


def _write_csv(tally: Tally, path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("suite", "target", "case", "status", "cause"))
        for row, outcomes in tally.rows.items():
            writer.writerows(
                (row.suite, row.target, each.case, each.status.value, each.cause)
                for each in outcomes
            )


def main() -> int:
    options = _options()
    try:
        tally = _run(_jobs(options), options)
        _write_csv(tally, options.csv)
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    if not tally.rows:
        print("error: the filters match no case", file=sys.stderr)
        return 2
    print(f"{tally.causes()}\n\n{tally.table()}\n\nEvery case is listed in {options.csv}")
    return 0 if all(map(tally.meets_bar, tally.rows)) else 1


if __name__ == "__main__":
    sys.exit(main())
