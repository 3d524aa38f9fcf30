"""What scripts/endure runs. Usage: endure.py BUILD_FOLDER PART..."""

import collections
import os
import pathlib
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(sys.argv[1]).resolve()
FARFIELD = BUILD / "bin/farfield"
WORLD = """format: farfield-world/1
groupings:
  - name: land
    grid: {rows: {count: 4096, size: 64}, columns: {count: 4096, size: 64}}
    lods: [{bytes: 1 kB}]
"""
WALKER = "blueprints: [{name: near, rings: [1]}]\n"
SCENARIO = "format: farfield-scenario/1\n"
Run = collections.namedtuple("Run", "status errors seconds megabytes")
failures = []


def report(passed, line):
    print(("   " if passed else "!! ") + line, flush=True)
    if not passed:
        failures.append(line)


def write(name, text):
    pathlib.Path(name).write_text(text)
    return name


def farfield(*arguments):
    """Runs it under a cap of 2 GiB. The seconds are the processor's, so that a busy machine does not count."""
    with open("errors.txt", "w+") as errors:
        child = subprocess.Popen(
            ["/usr/bin/time", "-f", "%M", "-o", "peak.txt", FARFIELD, *arguments],
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
        )
        _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        return Run(
            os.waitstatus_to_exitcode(status),
            errors.read(2000),
            usage.ru_utime + usage.ru_stime,
            int(pathlib.Path("peak.txt").read_text().split()[-1]) / 1024,
        )


def limits():
    bomb = "x-0: &a0 [1, 1, 1, 1]\n" + "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 8}1]\n" for n in range(1, 12))
    many = "1," * 4_100_000
    region = "regions: [{name: r, cells: [{grouping: land, rows: all, columns: all}]}]"
    walker = write("walker.yaml", WORLD + WALKER + "players: [{name: p, blueprints: {land: near}}]")
    for name, cause, text in (
        ("a file of 33 MiB", "32 MiB", WORLD + "# padding\n" * 3_500_000),
        ("nesting, in brackets", "64 deep", WORLD + "x-a: " + "[" * 10_000_000),
        ("nesting, in dashes", "64 deep", WORLD + "x-a:\n" + "- " * 3_000_000),
        ("nesting, in JSON", "64 deep", '{"a": ' * 3_000_000),
        ("nodes, by aliases", "4 million nodes", WORLD + bomb),
        ("nodes, in a block", "4 million nodes", WORLD + "x-a:\n" + "- 1\n" * 4_100_000),
        ("nodes, in brackets", "4 million nodes", WORLD + f"x-a: [{many}1]"),
        ("nodes, in nested brackets", "4 million nodes", WORLD + f"x-a:\n- [[{many}1]]"),
        ("nodes, in JSON", "4 million nodes", f'{{"format": "farfield-world/1", "x-a": [{many}1]}}'),
        ("cells along an axis", "65536", WORLD.replace("4096", "65537", 1)),
        ("LODs", "limit of 16", WORLD.replace("{bytes: 1 kB}", "{}, " * 16 + "{}")),
        ("chunks", "limit of 256", WORLD.replace("bytes: 1 kB", "chunks: 257")),
        ("a pattern", "4 million", WORLD + WALKER.replace("[1]", "[2000000000]")),
        ("a region", "4 million", WORLD + region),
        ("a keep box", "4 million", WORLD + "keep_alives: [{name: k, grouping: land, margin: 1e9}]"),
        ("a position", "10^12", WORLD + "origin: [0, 0, 1e13]"),
        ("a position that is not finite", "finite", WORLD + "origin: [0, .inf, .nan]"),
        ("a script's box", "4 million", SCENARIO + "steps: [add_users: {grouping: land, rows: all, columns: all}]"),
        ("updates, by waiting", "10 million", SCENARIO + "steps: [wait: 1000 h]"),
        (
            "updates, by travel",
            "10 million",
            SCENARIO + "steps: [travel: {name: p, speed: 0.01, through: [[9e3, 0, 0]]}, settle]",
        ),
        ("updates, by loading", "10 million", SCENARIO + "storage: {latency: 999 h}\nsteps: [settle]"),
    ):
        file = write("big.yaml", text)
        run = farfield("simulate", walker, file) if text.startswith(SCENARIO) else farfield("check", file)
        report(
            run.status == 1 and cause in run.errors and run.seconds < 2,
            f"{name}: refused in {run.seconds:.2f} s with {run.megabytes:.0f} MiB"
            + ("" if cause in run.errors else f"; {run.errors}"),
        )


def growth():
    def box(n):
        return f"rows: {n % 4000 + 1}, columns: {n // 4000 * 3 + 1}"

    def lines(count, line):
        return "".join(line(n) + "\n" for n in range(count))

    settle = SCENARIO + "steps: [settle]"
    crowded = WORLD + "budget: {loads: 1000000}\n"
    inputs = {
        "regions": lambda count: (
            crowded
            + "regions:\n"
            + lines(count, lambda n: f"- {{name: r{n}, load_at_start: true, cells: [{{grouping: land, {box(n)}}}]}}"),
            settle,
        ),
        "boxes in a region": lambda count: (
            crowded
            + "regions:\n- name: r\n  load_at_start: true\n  cells:\n"
            + lines(count, lambda n: f"  - {{grouping: land, {box(n)}}}"),
            settle,
        ),
        "boxes of overrides": lambda count: (
            WORLD.replace(" [{bytes: 1 kB}]", "\n    - overrides:")
            + lines(count, lambda n: f"      - {{{box(n)}, bytes: {n}}}"),
            settle,
        ),
        "players": lambda count: (
            crowded
            + WALKER
            + "players:\n"
            + lines(
                count,
                lambda n: f"- {{name: p{n}, position: [{n % 1000 * 256}, 0, {n // 1000 * 256}], "
                "blueprints: {land: near}}",
            ),
            settle,
        ),
        "steps": lambda count: (
            WORLD + WALKER + "players: [{name: p, blueprints: {land: near}}]",
            SCENARIO
            + "steps:\n"
            + lines(count // 2, lambda n: f"- move: {{name: p, to: [{n % 4000 * 64}, 0, 900]}}\n- settle"),
        ),
    }
    for name, make in inputs.items():
        for command in ("simulate", "check", "export"):
            seconds = []
            for count in (0, 10_000, 100_000):
                world, scenario = make(max(count, 2))
                rest = ["-o", "out.json"] if command == "export" else [write("scenario.yaml", scenario)]
                runs = [farfield(command, write("world.yaml", world), *rest) for _ in range(1 if count > 10_000 else 3)]
                seconds.append(min(run.seconds if run.status == 0 else float("inf") for run in runs))
            if name != "steps" or command != "export":
                ratio = (seconds[2] - seconds[0]) / (seconds[1] - seconds[0])
                report(ratio < 16, f"{command}, 100,000 {name} against 10,000: {ratio:.1f} times, {seconds[2]:.2f} s")


def read_all(files):
    return [file.read_bytes() for file in files]


def read_pack_and_world(files):
    """A killed import can leave a world that names the pack by its staging name."""
    pack, world = files
    text = world.read_bytes()
    name = text.split(b"pack: ")[1].split(b"}")[0]
    return [pack.with_name(name.decode()).read_bytes(), text.replace(name, pack.name.encode())]


def kill_while(name, command, files, versions, wait, read=read_all):
    """After every kill, the files must be all old or all new. `wait` returns when it is time for the kill."""
    outcomes = collections.Counter()
    for _ in range(100):
        for file, (old, _) in zip(files, versions):
            file.write_bytes(old)
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "TMPDIR": os.getcwd()},
        ) as child:
            wait(child)
            child.kill()
        found = {both.index(content) if content in both else 2 for content, both in zip(read(files), versions)}
        leftovers = list(files[0].parent.glob(".*.part"))
        outcomes["new" if found == {1} else "old" if found == {0} else "damaged"] += 1
        outcomes["of all, killed while writing"] += bool(leftovers)
        for leftover in leftovers:
            leftover.unlink(missing_ok=True)
    report(
        not outcomes["damaged"] and outcomes["of all, killed while writing"] > 0,
        f"100 kills during {name}: {dict(outcomes)}",
    )


def kills():
    dice = random.Random(1)

    def near_a_write(folder, seconds):
        def wait(child):
            while child.poll() is None and not any(name.endswith(".part") for name in os.listdir(folder)):
                pass
            time.sleep(dice.random() ** 2 * seconds)

        return wait

    def versions_of(files, *commands):
        found = []
        for command in commands:
            subprocess.run([FARFIELD, *command], check=True, capture_output=True)
            found.append([file.read_bytes() for file in files])
        return list(zip(*found))

    for folder in ("saves", "exports"):
        os.mkdir(folder)
    text = "name: old\n" + WORLD + "# padding\n" * 20_000
    file = pathlib.Path("saves/world.yaml")
    kill_while(
        "saves",
        [BUILD / "bin/editor-soak", "save", file],
        [file],
        [(text.encode(), text.replace("old", "new", 1).encode())],
        near_a_write("saves", 0.01),
    )

    write("large.yaml", WORLD + "regions: [{name: r, cells: [{grouping: land, rows: 1..10, columns: all}]}]")
    files = [pathlib.Path("exports/out.json")]
    command = ["export", "large.yaml", "-o", files[0]]
    kill_while(
        "exports",
        [FARFIELD, *command],
        files,
        versions_of(files, ["export", write("small.yaml", WORLD), "-o", files[0]], command),
        near_a_write("exports", 0.05),
    )

    pathlib.Path("heights.r16").write_bytes(dice.randbytes(513 * 513 * 2))
    files = [pathlib.Path("imports/heights.terrain"), pathlib.Path("imports/world.yaml")]
    command = ["import", "heights.r16", "-o", "imports", "--force"]
    kill_while(
        "imports",
        [FARFIELD, *command],
        files,
        versions_of(files, ["generate", "-o", "imports", "--size", "257"], command),
        near_a_write("imports", 0.1),
        read_pack_and_world,
    )


def day():
    peaks = []
    for hours in (1, 24):
        steps = f"steps: [travel: {{name: rover, speed: 200, through: [[2e7, 0, 1.3e7]]}}, wait: {hours} h]"
        run = farfield(
            "simulate", ROOT / "projects/planet/world.yaml", write("day.yaml", SCENARIO + "storage: sata-ssd\n" + steps)
        )
        peaks.append(run.megabytes if run.status == 0 else float("inf"))
    report(
        peaks[1] < peaks[0] + 1, f"endless travel: {peaks[0]:.1f} MiB at most in an hour, {peaks[1]:.1f} MiB in a day"
    )


def pack():
    run = subprocess.run(
        [BUILD / "tests/loading/runtime_tests", "--gtest_filter=PackFaults.*", "--gtest_repeat=50"],
        capture_output=True,
        text=True,
    )
    passes = run.stdout.count("[       OK ]")
    report(
        run.returncode == 0 and passes > 0,
        f"a pack cut short, replaced or deleted while it streams: {passes} runs passed",
    )


def make_soak_worlds() -> None:
    dice = random.Random(1)
    write("assets.csv", "asset,bytes,size\n" + "".join(f"a{n},{(n + 1) << 18},{2 + n * n // 4}\n" for n in range(20)))
    rows = (f"a{dice.randrange(20)},{dice.randrange(1000)},{dice.randrange(1000)}\n" for _ in range(2000))
    write("objects.csv", "asset,x,z\n" + "".join(rows))
    travel = "travel: {name: player, speed: 40, through: [[900, 0, 900]]}"
    write("play.yaml", SCENARIO + f"steps: [settle, {travel}, settle]")
    for command in (
        "generate -o soak --size 513",
        "import objects.csv --assets assets.csv -o soak/level",
        "simulate soak/level/world.yaml play.yaml --record soak/level/play.recording",
    ):
        subprocess.run([FARFIELD, *command.split()], check=True, stdout=subprocess.DEVNULL)


def soak():
    make_soak_worlds()
    program = BUILD / "asan/bin/editor-soak"
    fixed_addresses = ["setarch", "--addr-no-randomize"]  # see scripts/sanitize
    with open(BUILD / "soak.log", "w+") as log:
        subprocess.run(
            [
                "xvfb-run",
                "--auto-servernum",
                "--server-args=-screen 0 1600x900x24",
                *fixed_addresses,
                program,
                "act",
                "soak",
                os.environ.get("SEED", "1"),
                os.environ.get("ACTIONS", "10000"),
            ],
            stdout=log,
            stderr=log,
            env=os.environ | {"QT_QPA_PLATFORM": "xcb", "UBSAN_OPTIONS": "print_stacktrace=1"},
        )
        log.seek(0)
        output = log.read()
    # A suppression by library would also hide what our code allocates under Qt's event loop, so this goes by the
    # frame that called the allocator. What such a leak points to is an indirect one.
    leaks = re.findall(r"^Direct leak of.*\n.*\n(.*)", output, re.MULTILINE)
    ours = [frame for frame in leaks if "farfield" in frame or str(ROOT) in frame or "/usr/include/" in frame]
    print("".join(f"   {line}\n" for line in re.findall(r"^[a-z ]+: \d+$", output, re.MULTILINE)), end="")
    report(
        "\nfinished\n" in output and "ERROR: AddressSanitizer" not in output and not ours,
        f"random actions: {len(ours)} leaks of ours and {len(leaks) - len(ours)} of libraries; see {log.name}",
    )


def main():
    for part in sys.argv[2:]:
        folder = tempfile.mkdtemp()
        os.chdir(folder)
        print(part, flush=True)
        {function.__name__: function for function in (limits, growth, kills, day, pack, soak)}[part]()
        shutil.rmtree(folder)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
