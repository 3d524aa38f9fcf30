"""Runs clang-tidy on each unit of a configured build that has not passed with the same content before.

Usage: tidy.py BUILD_FOLDER CACHE_FOLDER

A unit's key covers clang-tidy's version, the checks, the unit's flags and every file that it includes. It does not
cover where the checkout lies, or any file's time, so all checkouts share one cache.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLANG_TIDY = "clang-tidy-22"  # which skips system headers, and so takes less than half the time of version 19
GENERATED = re.compile(r"_autogen/|/qrc_|_init\.cpp$")


@dataclass
class Unit:
    source: str
    key: str
    size: int


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@functools.cache
def hash_of(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def write_database(build: Path) -> tuple[Path, dict[str, str]]:
    """Copies the build's compile commands, without generated sources. Returns the copy's folder and the commands."""
    entries = json.loads((build / "compile_commands.json").read_text())
    by_source = {entry["file"]: entry for entry in entries if not GENERATED.search(entry["file"])}
    for entry in by_source.values():
        entry["command"] += " -DFARFIELD_LINT"
    folder = build / "lint"
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(list(by_source.values())))
    return folder, {source: entry["command"] for source, entry in by_source.items()}


def units_of(database: Path, commands: dict[str, str]) -> list[Unit]:
    configs = output_of("git", "-C", str(ROOT), "ls-files", "*.clang-tidy").split()
    setup = output_of(CLANG_TIDY, "--version").splitlines()[:2] + [hash_of(str(ROOT / name)) for name in configs]
    scan = output_of("clang-scan-deps-22", f"--compilation-database={database}/compile_commands.json",
                     "--format=experimental-full")
    units = []
    for scanned in json.loads(scan)["translation-units"]:
        source, included = scanned["commands"][0]["input-file"], scanned["commands"][0]["file-deps"]
        parts = [*setup, commands[source].replace(str(ROOT), ""), *sorted(map(hash_of, included))]
        own_bytes = sum(os.path.getsize(path) for path in included if path.startswith(str(ROOT)))
        units.append(Unit(source, hashlib.sha256("\n".join(parts).encode()).hexdigest(), own_bytes))
    return units


def passes(unit: Unit, database: Path, cache: Path) -> bool:
    # In tests, the path analysis spends its time inside assertion macros, and the sanitizers run those very paths.
    checks = ["--checks=-clang-analyzer-*"] if "tests" in Path(unit.source).relative_to(ROOT).parts else []
    result = subprocess.run([CLANG_TIDY, "-p", str(database), "--quiet", *checks, unit.source], capture_output=True,
                            text=True)
    if result.returncode == 0:
        (cache / unit.key).touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build, cache = (Path(argument).resolve() for argument in sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    database, commands = write_database(build)
    units = units_of(database, commands)
    # The largest go first, so that no core is left idle at the end.
    due = sorted((unit for unit in units if not (cache / unit.key).exists()), key=lambda unit: -unit.size)
    print(f"clang-tidy: {len(due)} of {len(units)} units have changed", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, database, cache), due))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
