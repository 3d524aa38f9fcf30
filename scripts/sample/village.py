"""The sample `village`: its land, its objects and its assets. An object's tag names the grouping that takes it."""

import math
from dataclasses import replace

from . import palette, props, village_models
from .assets import Asset, all_assets
from .layout import Site, step
from .terrain import PLAIN, SPACING, Terrain, ramp

SIDE = 768  # metres
SQUARE = (384.0, 384.0)
POND = (500.0, 290.0)
# The triggers and regions in world.yaml go by these two.
INN = (384.0, 424.0)
CELLAR = (384.0, 436.0)
RUINS = {"cottage": "low-ruin", "house": "low-ruin", "tall-house": "tall-ruin", "shop": "tall-ruin",
         "workshop": "tall-ruin", "barn": "tall-ruin", "windmill": "tall-ruin", "church": "church-ruin"}
HOUSES = ("cottage", "cottage", "cottage", "house", "house", "tall-house", "shop", "workshop")


class Vale(Terrain):
    """A flat floor with a pond, among hills that open to the south."""

    samples = SIDE // SPACING + 1

    def to_water(self, x: float, z: float) -> float:
        return math.dist((x, z), POND) + 8 * self.noise(x, z, 60) - 34

    def shape(self, x: float, z: float) -> float:
        shore = self.to_water(x, z)
        if shore < 0:
            return -0.02 + shore / 60
        hills = max(14 + 13 * self.noise(x, z, 170) + 4 * self.noise(x, z, 61), 0)
        hills += 90 * ramp(520, 760, z) * self.ridges(x, z)
        from_floor = min(math.dist((x, z), SQUARE) - 150, math.hypot(x - SQUARE[0], max(z - SQUARE[1], 0)) - 30)
        return PLAIN * ramp(-1, 12, shore) + hills * ramp(0, 90, from_floor) * ramp(4, 70, shore)


class Village(Site):
    def __init__(self, seed: int) -> None:
        super().__init__(Vale(seed), seed)
        self.inn()
        self.houses()
        self.ruins()
        self.woods()

    def inn(self) -> None:
        self.put("inn-walls", "inn", INN, 180, 15)
        self.put("inn-roof", "roof", INN, 180)
        self.put("taproom", "inside", INN, 180)
        for ahead, right in ((-3.5, -8), (-3.5, -4), (-3.5, 4), (-3.5, 8), (3.5, 4), (3.5, 8)):
            self.put("table", "inside", step(INN, 0, ahead, right), 0)
        self.put("cellar", "inside", CELLAR, 0, 10)
        for north in (-2.6, 0, 2.6):
            for east in (-4.6, -2.8, 2.8, 4.6):
                self.put("barrel", "inside", step(CELLAR, 0, north, east), 0)

    def houses(self) -> None:
        self.put("square", "land", SQUARE, 0, 24)
        self.put("well", "land", step(SQUARE, 90, 9), 0)
        for index, yaw in enumerate((55, 125, 230, 305)):
            self.put(("red-stall", "blue-stall")[index % 2], "built", step(SQUARE, yaw, 18), yaw)
        self.put("church", "built", step(SQUARE, 305, 52), 125, 19)
        self.put("windmill", "built", step(SQUARE, 50, 118), 220, 12)
        self.put("barn", "built", step(SQUARE, 215, 78), 35, 11)
        streets = [[step(SQUARE, yaw, reach) for reach in (24, 100)] for yaw in (78, 180, 262)]
        for street in streets:
            self.road("street", street)
        self.road("track", [streets[1][1], (SQUARE[0], 20)])
        for street in streets:
            self.line_with_houses(street, HOUSES, 3)
        for crop, yaw, reach in (("wheat", 208, 122), ("wheat", 228, 120), ("cabbages", 152, 92),
                                 ("lavender", 28, 100), ("wheat", 335, 108)):
            field = step(SQUARE, yaw, reach)
            self.put(crop, "land", field, yaw, 24)
            self.put("haystack", "built", step(field, yaw, -25, 8), 0, 3)

    def ruins(self) -> None:
        """Each building gets a footing to collide with, and a ruin in its place."""
        for each in list(self.objects):
            if each.asset in RUINS:
                self.objects += [replace(each, asset="footing", tag="collision"),
                                 replace(each, asset=RUINS[each.asset], tag="ruin")]
            elif each.asset.endswith("stall") or each.asset == "haystack":
                self.objects.append(replace(each, asset="campfire", tag="ruin"))
            elif each.asset in ("street", "track"):
                each.tag = "land"
        self.put("footing", "collision", INN, 0, scale=1.3)

    def woods(self) -> None:
        for _ in range(5000):
            x, z = self.rng.uniform(8, SIDE - 8), self.rng.uniform(8, SIDE - 8)
            wooded = ramp(110, 200, math.dist((x, z), SQUARE)) * ramp(-0.1, 0.3, self.noise(x, z, 130))
            height = self.terrain.height(x, z)
            if self.rng.random() < 0.05 + 0.5 * wooded and PLAIN - 0.5 < height < 60 and self.is_free((x, z), 5):
                kinds = ("spruce", "pine") if height > 16 else ("oak", "oak", "birch", "maple", "bush")
                self.put_wild(self.pick(kinds), (x, z), 0.75, 1.15)
                self.taken.append(((x, z), 3))


def assets_of(site: Site) -> list[Asset]:
    """The assets that the objects use, and all that those need."""
    assets = all_assets() + [Asset("furniture.texture", 10923), Asset("soot.texture", 10923)]
    for name, kib, textures, mesh in (
            ("footing", 96, "", props.slab(palette.DARK_STONE, 13, 11.5, 0.5)),
            ("inn-walls", 3200, "plaster timber", village_models.inn_walls()),
            ("inn-roof", 2400, "plaster roof-tiles", village_models.inn_roof()),
            ("taproom", 9000, "timber furniture", village_models.taproom()),
            ("table", 700, "furniture", village_models.table()),
            ("cellar", 6000, "masonry", village_models.cellar()),
            ("barrel", 400, "furniture", village_models.barrel()),
            ("low-ruin", 2200, "masonry soot", village_models.ruin(10, 8, 4, 1)),
            ("tall-ruin", 2800, "masonry soot", village_models.ruin(11, 9, 7, 2)),
            ("church-ruin", 7000, "masonry soot", village_models.ruin(28, 13, 15, 3))):
        assets.append(Asset(name, kib, mesh, tuple(f"{texture}.texture" for texture in textures.split())))
    used = {each.asset for each in site.objects}
    used |= {asset.simpler for asset in assets if asset.name in used}
    used |= {need for asset in assets if asset.name in used for need in asset.needs}
    return [asset for asset in assets if asset.name in used]
