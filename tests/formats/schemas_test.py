"""Holds the samples and their exports against the schemas. Usage: schemas_test.py FARFIELD_PROGRAM"""

import json
import pathlib
import subprocess
import sys
import tempfile
import unittest

import jsonschema
import yaml

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = sys.argv.pop(1)
FOLDERS = ("projects", "resources/templates", "tests/released", "tests/simulation/cases", "tests/worlds/controls")
FILES = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.yaml"))


def load(path):
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def faults(document):
    kind = document["format"].removeprefix("farfield-").removesuffix("/1")
    schema = json.loads((ROOT / f"resources/schemas/{kind}.schema.json").read_text())
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(document)]


class Schemas(unittest.TestCase):
    def test_they_are_schemas(self):
        paths = list((ROOT / "resources/schemas").iterdir())
        self.assertEqual(len(paths), 3)
        for path in paths:
            jsonschema.Draft7Validator.check_schema(json.loads(path.read_text()))

    def test_samples_fit(self):
        self.assertGreater(len(FILES), 50)
        for path in FILES:
            self.assertEqual(faults(load(path)), [], path)

    def test_exports_fit_and_say_the_same_in_json_and_yaml(self):
        with tempfile.TemporaryDirectory() as folder:
            for world in (path for path in FILES if path.name.startswith("world")):
                as_json, as_yaml = pathlib.Path(folder, "a.json"), pathlib.Path(folder, "a.yaml")
                for target in (as_json, as_yaml):
                    subprocess.run([PROGRAM, "export", world, "-o", target], check=True, capture_output=True)
                export = json.loads(as_json.read_text(encoding="utf-8"))
                self.assertEqual(faults(export), [], world)
                self.assertEqual(load(as_yaml), export, world)

    def test_an_export_with_spans_fits(self):
        world = load(ROOT / "tests/released/world-1.yaml")
        world["groupings"][0]["lods"][1]["span"] = 2
        self.assertEqual(faults(world), [])
        name = world["groupings"][0]["name"]
        world = {"format": world["format"], "groupings": world["groupings"][:1]}
        world["regions"] = [{"name": "far", "cells": [{"grouping": name, "lod": 2, "rows": 2, "columns": 2}]}]
        with tempfile.TemporaryDirectory() as folder:
            source, target = pathlib.Path(folder, "world.yaml"), pathlib.Path(folder, "a.json")
            source.write_text(yaml.safe_dump(world, sort_keys=False))
            subprocess.run([PROGRAM, "export", source, "-o", target], check=True, capture_output=True)
            export = json.loads(target.read_text(encoding="utf-8"))
        self.assertEqual(export["regions"][0]["resolved"][0]["span"], 2)
        self.assertEqual(faults(export), [])

    def test_mistakes_do_not_fit(self):
        for name, change in (
            ("world-1.yaml", {"budgte": {}}),
            ("world-1.yaml", {"budget": {"memory": "512 Mb"}}),
            ("world-1.yaml", {"budget": {"loads": 0}}),
            ("world-1.yaml", {"profiles": [{"name": "pc", "budget": {"memory": None}}]}),
            ("world-1.yaml", {"endless": ["colums"]}),
            ("world-1.yaml", {"groupings": [{"name": "no grid"}]}),
            ("world-1.yaml", {"switches": [{"name": "no values"}]}),
            ("world-1.yaml", {"triggers": [{"name": "no box"}]}),
            ("world-1.yaml", {"profiles": [{"name": "pc", "range_scale": 0}]}),
            ("export-1.yaml", {"profiles": []}),
            ("scenario-1.yaml", {"steps": [{"wait": "soon"}]}),
            ("scenario-1.yaml", {"steps": [{"wait": 1, "snapshot": "both"}]}),
            ("export-1.yaml", {"budget": {"memory": "1 MiB", "loads": 4, "attaches": None}}),
            ("export-1.yaml", {"budget": {"loads": 4}}),
        ):
            self.assertNotEqual(faults(load(ROOT / "tests/released" / name) | change), [], change)


if __name__ == "__main__":
    unittest.main()
