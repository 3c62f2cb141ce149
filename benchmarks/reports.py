"""What a report adds to a run. Examples are capped, so that does not grow with the number of puzzles.

It times `report` on saved results, start-up included, which is more than `--report` adds to a run.
"""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from .measure import VERIFIER, print_table, run


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="*", help="saved results (default: run verify-corpus and prove)")
    results = parser.parse_args().results
    with TemporaryDirectory() as scratch:
        if not results:
            for command in ("verify-corpus", "prove"):
                results.append(Path(scratch, command))
                run(VERIFIER, command, "--report", results[-1])
        folder = Path(scratch, "merged")
        done = run(
            VERIFIER, "report", *results, "--report", folder, "--junit", Path(scratch, "j.xml"), repeat=5
        )
        sizes = [
            sum(file.stat().st_size for file in folder.glob(f"*.{kind}")) >> 10 for kind in ("md", "html")
        ]
    row = [done.output.splitlines()[0], f"{done.seconds:.2f}", *sizes]
    print_table(["Report", "Seconds (target: under 2)", "Markdown, KiB", "HTML, KiB"], [row])


if __name__ == "__main__":
    main()
