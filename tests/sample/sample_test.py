"""Checks the samples that have a level against the script that makes them. Usage: sample_test.py PATH_OF_FARFIELD"""

import array
import collections
import csv
import json
import math
import pathlib
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "projects/highlands"
VILLAGE = ROOT / "projects/village"
FARFIELD = sys.argv.pop(1)
SAMPLES, SPACING = 385, 4


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0 or result.stderr:
        raise AssertionError(f"{command} exited with {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


def table(project, name):
    with (project / "level" / name).open(newline="") as file:
        return list(csv.DictReader(file))


def heights(project):
    with tempfile.TemporaryDirectory() as folder:
        raster = pathlib.Path(folder, "heights.r32")
        run(FARFIELD, "heightmap", project / "world.yaml", "-o", raster)
        return array.array("f", raster.read_bytes())


def primitives(path):
    """The colour, positions and indices of each part of a model."""
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    document, buffer = json.loads(data[20:20 + length]), data[28 + length:]

    def values(accessor, kind):
        view = document["bufferViews"][document["accessors"][accessor]["bufferView"]]
        return array.array(kind, buffer[view["byteOffset"]:][:view["byteLength"]])

    return [(document["materials"][part["material"]]["pbrMetallicRoughness"]["baseColorFactor"],
             values(part["attributes"]["POSITION"], "f"), values(part["indices"], "H"))
            for part in document["meshes"][0]["primitives"]]


class IsWhatTheScriptMakes(unittest.TestCase):
    """Within tolerances, since other machines round differently."""

    sample = SAMPLE

    @classmethod
    def setUpClass(cls):
        cls.made = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copy(cls.sample / "world.yaml", cls.made)
        run(sys.executable, "-B", ROOT / "scripts/make_sample.py", cls.sample.name, "-o", cls.made / "level",
            "--farfield", FARFIELD)

    def assert_close(self, first, second, tolerance, what):
        self.assertEqual(len(first), len(second), what)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(first, second)), tolerance, what)

    def test_the_terrain(self):
        self.assert_close(heights(self.sample), heights(self.made), 0.03, "heights")

    def test_the_tables(self):
        tolerances = {"x": 0.11, "z": 0.11, "yaw": 1, "scale": 0.011, "size": 0.11}
        for name in ("objects.csv", "assets.csv", "needs.csv"):
            kept, made = table(self.sample, name), table(self.made, name)
            for column in made[0]:
                if column in tolerances:
                    self.assert_close(*([float(row[column] or 0) for row in rows] for rows in (kept, made)),
                                      tolerances[column], f"{name}: {column}")
                else:
                    self.assertTrue([row[column] for row in kept] == [row[column] for row in made], f"{name}: {column}")

    def test_the_models(self):
        kept, made = (sorted((project / "level/models").iterdir()) for project in (self.sample, self.made))
        self.assertEqual([path.name for path in kept], [path.name for path in made])
        for old, new in zip(kept, made):
            for parts in zip(primitives(old), primitives(new), strict=True):
                for first, second in zip(*parts):
                    self.assert_close(first, second, 0.001, old.name)


class VillageIsWhatTheScriptMakes(IsWhatTheScriptMakes):
    sample = VILLAGE


class VillageDoesWhatItsCommentsSay(unittest.TestCase):
    def play(self, scenario: str, *options: str) -> dict[str, Any]:
        """The report, with its snapshots by name."""
        report: dict[str, Any] = json.loads(
            run(FARFIELD, "simulate", VILLAGE / "world.yaml", VILLAGE / scenario, "--json", *options))
        report["snapshots"] = {snapshot["name"]: snapshot for snapshot in report["snapshots"]}
        return report

    def shown(self, snapshot: dict[str, Any]) -> collections.Counter[str]:
        return collections.Counter(cell["grouping"] for cell in snapshot["cells"] if cell["lod"])

    def test_the_inn_loads_at_its_door_and_its_cellar_waits(self) -> None:
        snapshots = self.play("inn.yaml")["snapshots"].values()
        self.assertEqual([(self.shown(each)["rooms"], len(each["preloaded"]), self.shown(each)["roof"])
                          for each in snapshots], [(0, 0, 1), (1, 1, 0), (2, 0, 0), (0, 0, 1)])

    def test_the_houses_stay_until_the_ruins_have_loaded(self) -> None:
        snapshots = self.play("raid.yaml")["snapshots"].values()
        self.assertEqual([{"houses", "ruins"} & set(self.shown(each)) for each in snapshots],
                         [{"houses"}, {"houses"}, {"ruins"}])

    def test_detail_gives_way_and_comes_back(self) -> None:
        roomy, squeezed, restored, short_sighted = self.play("squeeze.yaml")["snapshots"].values()
        self.assertLessEqual(squeezed["bytes"], 160 << 20)
        self.assertTrue(squeezed["degraded"])
        self.assertEqual(restored["cells"], roomy["cells"])
        self.assertLess(short_sighted["bytes"], roomy["bytes"])

    def test_the_console_keeps_a_budget_that_the_pc_passes(self) -> None:
        for scenario in ("inn.yaml", "raid.yaml"):
            self.assertGreater(self.play(scenario, "--profile", "pc")["summary"]["peak_bytes"], 232 << 20)
            self.assertLessEqual(self.play(scenario, "--profile", "console")["summary"]["peak_bytes"], 232 << 20)


class IsAPlace(unittest.TestCase):
    def test_it_is_clean(self):
        self.assertNotIn("warning", run(FARFIELD, "check", SAMPLE / "world.yaml", SAMPLE / "hike.yaml"))

    def test_boats_float_and_all_else_is_on_land(self):
        ground = heights(SAMPLE)
        for row in table(SAMPLE, "objects.csv"):
            column, line = (round(float(row[axis]) / SPACING) for axis in "xz")
            on_water = ground[(SAMPLES - 1 - line) * SAMPLES + column] <= 0
            self.assertEqual(on_water, row["asset"] in ("boat", "bridge", "jetty"), row)

    def test_the_hike_keeps_its_limits_and_changes_what_is_resident(self):
        report = json.loads(run(FARFIELD, "simulate", SAMPLE / "world.yaml", SAMPLE / "hike.yaml", "--json"))
        start, tower, camp = (set(snapshot["assets"]) for snapshot in report["snapshots"])
        self.assertLessEqual({"church", "house", "plaster.texture"}, start)
        self.assertIn("tower", tower)
        self.assertIn("tower-far", camp)
        self.assertFalse({"church", "house", "tower", "stained-glass.texture"} & camp)

    def test_a_software_renderer_has_few_triangles_to_draw(self):
        assets = {row["asset"]: row for row in table(SAMPLE, "assets.csv") if row["model"]}
        triangles = {name: sum(len(part[2]) // 3 for part in primitives(SAMPLE / "level" / row["model"]))
                     for name, row in assets.items()}
        objects = [((float(row["x"]), float(row["z"])), row["asset"]) for row in table(SAMPLE, "objects.csv")]
        for player in ((x, z) for x in range(128, 1536, 128) for z in range(128, 1536, 128)):
            # The ranges of the blueprint in-sight, and half a cell.
            near = [(name, math.dist(spot, player) < 172) for spot, name in objects if math.dist(spot, player) < 412]
            total = sum(triangles[name if is_near else assets[name]["simpler"] or name] for name, is_near in near)
            self.assertLess(total, 40000, player)


if __name__ == "__main__":
    unittest.main()
