"""Compares `analyse` with the curricularanalytics package: `python -m benchmarks.complexity FOLDER`."""

import sys
from pathlib import Path

import curricularanalytics

import tutor
from tutor.degree.analysis import metrics


def main(folder: Path) -> None:
    agreeing = compared = 0
    for path in sorted(folder.rglob("*.csv")):
        try:
            read = curricularanalytics.read_csv(str(path))
            theirs = getattr(read, "curriculum", read)
            if not theirs.is_valid():
                raise ValueError("a cycle")
            totals = (
                theirs.total_blocking_factor,
                theirs.total_delay_factor,
                theirs.total_centrality,
                round(theirs.total_complexity, 1),
            )
        except Exception as error:  # its reader raises whatever pandas does
            print(f"{path.name}: the package can't read it ({error!s:.60})")
            continue
        curriculum = tutor.load(path).extension.curriculum
        found = metrics(curriculum) if curriculum else []
        names = ("blocking", "delay", "centrality", "complexity")
        ours = tuple(round(sum(getattr(each, name) for each in found), 1) for name in names)
        compared, agreeing = compared + 1, agreeing + (ours == totals)
        if ours != totals:
            print(f"{path.name}: {ours} for {len(found)} courses, against {totals} for {len(theirs.courses)}")
    print(f"Blocking, delay, centrality and complexity agree for {agreeing} of {compared} curricula.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
