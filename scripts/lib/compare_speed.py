"""Runs two builds of one benchmark program in turns, and prints each benchmark's time as a ratio of the two.

Usage: compare_speed.py OLD_PROGRAM NEW_PROGRAM FILTER ROUNDS

It fails if the median ratio of any benchmark is above 1.1.
"""

import json
import statistics
import subprocess
import sys
import tempfile

LIMIT = 1.1


def time_of(program: str, name: str) -> float:
    """Processor time for each iteration, in the benchmark's own unit."""
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run([program, f"--benchmark_filter=^{name}$", f"--benchmark_out={report.name}"], check=True,
                       capture_output=True)
        return float(json.load(report)["benchmarks"][0]["cpu_time"])


def main() -> int:
    old, new, pattern, rounds = sys.argv[1:]
    listing = subprocess.run([old, "--benchmark_list_tests", f"--benchmark_filter={pattern}"], check=True,
                             capture_output=True, text=True).stdout
    names = listing.split("\n\n")[0].split()
    print(f"{'Benchmark':<44}{'old':>12}{'new':>12}   median ratio (least to most)")
    slower = []
    for name in names:
        pairs = []
        for turn in range(int(rounds)):
            times = {program: time_of(program, name) for program in ((old, new), (new, old))[turn % 2]}
            pairs.append((times[old], times[new]))
        ratios = [after / before for before, after in pairs]
        medians = "".join(f"{statistics.median(times):12.4g}" for times in zip(*pairs))
        print(f"{name:<44}{medians}   {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
              flush=True)
        if statistics.median(ratios) > LIMIT:
            slower.append(name)
    if slower:
        print(f"More than {LIMIT} times as slow: {', '.join(slower)}", file=sys.stderr)
    return 1 if slower or not names else 0


if __name__ == "__main__":
    sys.exit(main())
