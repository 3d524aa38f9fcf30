#!/usr/bin/env python3
"""Makes the level of a sample again: its terrain, its models and its three tables."""

import argparse
import csv
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from sample import glb, village
from sample.assets import Asset, all_assets
from sample.layout import Layout, Site
from sample.terrain import SPACING, Terrain

ROOT = Path(__file__).resolve().parents[1]
SEED = 7


def write_table(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


def write_assets(assets: list[Asset], folder: Path) -> None:
    (folder / "models").mkdir(parents=True, exist_ok=True)
    rows = []
    for asset in assets:
        size = model = ""
        if asset.mesh is not None:
            size, model = f"{asset.mesh.size():.1f}", f"models/{asset.name}.glb"
            (folder / model).write_bytes(glb.encode(asset.mesh, asset.name))
        # On disk, a game's assets are compressed to about half.
        rows.append((asset.name, asset.kib * 1024, asset.kib * 512, size, model, asset.simpler))
    write_table(folder / "assets.csv", "asset bytes disk_bytes size model simpler", rows)
    write_table(folder / "needs.csv", "asset needs", ((asset.name, need) for asset in assets for need in asset.needs))


def write_objects(layout: Site, folder: Path) -> None:
    write_table(folder / "objects.csv", "asset x z yaw scale tag",
                ((each.asset, f"{each.spot[0]:.1f}", f"{each.spot[1]:.1f}", round(each.yaw) % 360, f"{each.scale:.2f}",
                  each.tag) for each in layout.objects))


def write_terrain(terrain: Terrain, folder: Path, farfield: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        raster = Path(scratch, "heights.r32")
        raster.write_bytes(b"".join(struct.pack(f"<{len(row)}f", *row) for row in reversed(terrain.rows)))
        # It warns of what it assumes about a file without a header, and assumes rightly.
        result = subprocess.run([farfield, "import", raster, "--spacing", str(SPACING), "-o", Path(scratch, "world")],
                                capture_output=True, text=True)
        if result.returncode != 0:
            raise SystemExit(result.stderr)
        (folder / "heights.terrain").write_bytes(Path(scratch, "world/heights.terrain").read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", nargs="?", choices=("highlands", "village"), default="highlands")
    parser.add_argument("-o", "--output", type=Path, help="by default the sample's level/")
    parser.add_argument("--farfield", type=Path, default=ROOT / "build/bin/farfield", help="packs the terrain")
    arguments = parser.parse_args()
    if not arguments.farfield.is_file():
        parser.error(f"there is no {arguments.farfield}; run scripts/build farfield")
    output = arguments.output or ROOT / "projects" / arguments.sample / "level"
    layout: Site
    if arguments.sample == "village":
        layout = village.Village(SEED)
        assets = village.assets_of(layout)
    else:
        layout, assets = Layout(Terrain(SEED), SEED), all_assets()
    write_assets(assets, output)
    write_objects(layout, output)
    write_terrain(layout.terrain, output, arguments.farfield)
    print(f"Wrote {len(layout.objects)} objects and {len(assets)} assets to {output}.")


if __name__ == "__main__":
    main()
