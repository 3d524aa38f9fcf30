"""The list of assets. Their bytes stand for a shipped game's meshes and textures, and not for these tiny models."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from . import buildings, nature, palette, props
from .mesh import Mesh

TEXTURE_KIB = {
    "bark": 2731, "needles": 5461, "leaves": 5461, "rock": 10923, "masonry": 21845, "plaster": 10923,
    "timber": 10923, "roof-tiles": 10923, "thatch": 5461, "stained-glass": 5461, "cloth": 2731, "cobbles": 10923,
    "soil": 5461, "crops": 5461, "far-atlas": 2731,
}


@dataclass
class Asset:
    name: str
    kib: int
    mesh: Mesh | None = None
    needs: tuple[str, ...] = ()
    simpler: str = ""


def all_assets() -> list[Asset]:
    assets = [Asset(f"{name}.texture", kib) for name, kib in TEXTURE_KIB.items()]

    def add(name: str, kib: int, textures: str, mesh: Mesh, far: Mesh | None = None) -> None:
        needs = tuple(f"{texture}.texture" for texture in textures.split())
        assets.append(Asset(name, kib, mesh, needs, f"{name}-far" if far else ""))
        if far:
            assets.append(Asset(f"{name}-far", kib // 16, far, ("far-atlas.texture",)))

    def add_both(name: str, kib: int, textures: str, build: Callable[[bool], Mesh]) -> None:
        add(name, kib, textures, build(False), build(True))

    for name, colour, radius, height, bare in (("spruce", palette.SPRUCE, 5.2, 19, 2),
                                               ("pine", palette.PINE, 5, 16, 3.5)):
        add(name, 1800, "bark needles", nature.conifer(colour, radius, height, bare),
            nature.far_conifer(colour, radius, height))
    for name, colour, bark, radius, height in (("oak", palette.OAK, palette.BARK, 6.2, 13),
                                               ("birch", palette.BIRCH, palette.BIRCH_BARK, 4.4, 13),
                                               ("maple", palette.MAPLE, palette.BARK, 5.2, 12),
                                               ("poplar", palette.POPLAR, palette.BARK, 2.8, 17)):
        add(name, 2400, "bark leaves", nature.broadleaf(colour, bark, radius, height),
            nature.far_broadleaf(colour, radius, height))
    add("bush", 320, "leaves", nature.lump(palette.BUSH, 2.2, 2.8, 4, 1))
    add("boulder", 450, "rock", nature.lump(palette.ROCK, 2.2, 2.6, 4, 2))
    add("crag", 1500, "rock", nature.crag(), nature.far_crag())
    add("standing-stone", 380, "rock", nature.standing_stone())
    add("sheep", 900, "", nature.sheep())

    tiled = "plaster timber roof-tiles"
    add_both("cottage", 2600, "plaster timber thatch",
             partial(buildings.house, 10, 8, 1, palette.PLASTER, palette.THATCH))
    add_both("house", 3400, tiled, partial(buildings.house, 11.5, 8.5, 1, palette.PLASTER, palette.TILE))
    add_both("tall-house", 4200, tiled, partial(buildings.house, 11.5, 9, 2, palette.PLASTER, palette.ORANGE_TILE))
    add_both("shop", 3900, tiled, partial(buildings.gabled_house, 2, palette.OCHRE, palette.TILE))
    add_both("workshop", 3600, tiled, partial(buildings.gabled_house, 2, palette.ROSE, palette.DARK_TILE))
    add_both("merchant-house", 5200, tiled, partial(buildings.gabled_house, 3, palette.PLASTER, palette.SLATE))
    add_both("inn", 8400, tiled, buildings.inn)
    add_both("barn", 2900, "timber roof-tiles", buildings.barn)
    add_both("wall", 1100, "masonry", buildings.wall)
    add_both("wall-tower", 2200, "masonry roof-tiles", partial(buildings.turret, 4.2, 12, palette.TILE))
    add_both("gate", 4800, "masonry timber roof-tiles", buildings.gate)
    add_both("church", 14000, "masonry plaster roof-tiles stained-glass", buildings.church)
    add_both("windmill", 6200, "plaster timber cloth", buildings.windmill)
    add_both("tower", 16000, "masonry timber roof-tiles cloth", buildings.tower)
    add("bridge", 2800, "masonry cobbles", buildings.bridge())

    add("street", 60, "cobbles", props.slab(palette.PAVING, 8, 14, 0.35))
    add("track", 40, "soil", props.slab(palette.DIRT, 6, 14, 0.3))
    add("square", 240, "cobbles", props.square())
    for name, crop, ground in (("wheat", palette.WHEAT, palette.THATCH), ("cabbages", palette.CROP, palette.SOIL),
                               ("lavender", palette.LAVENDER, palette.POPLAR)):
        add_both(name, 1300, "soil crops", partial(props.field, crop, ground))
    add("well", 700, "masonry timber", props.well())
    add("red-stall", 850, "timber cloth", props.stall(palette.RED))
    add("blue-stall", 850, "timber cloth", props.stall(palette.SLATE))
    add("haystack", 260, "thatch", props.haystack())
    add("tent", 640, "cloth", props.tent())
    add("campfire", 300, "rock", props.campfire())
    add("jetty", 900, "timber", props.jetty())
    add("boat", 1700, "timber cloth", props.boat())
    return assets
