"""The models that only the village has: an inn that can be entered, and ruins."""

from random import Random

from . import buildings, palette
from .mesh import Mesh, circle, rectangle

INN_WIDTH, INN_DEPTH, INN_EAVES = 24, 14, 4.5


def walls(colour: int, width: float, depth: float, height: float) -> Mesh:
    """An open room, with a doorway in the middle of its front and of its back."""
    half = Mesh()
    half.box(colour, (0.6, height, depth - 0.6), (width / 2, 0, 0), palette.TIMBER)
    for side in (-1, 1):
        half.box(colour, (width / 2 - 1.2, height, 0.6), (side * (width / 4 + 0.9), 0, depth / 2), palette.TIMBER)
    mesh = Mesh()
    mesh.add(half)
    mesh.add(half, yaw=180)
    return mesh


def inn_walls() -> Mesh:
    mesh = walls(palette.OCHRE, INN_WIDTH, INN_DEPTH, INN_EAVES)
    for yaw in (0, 180):
        for x in (-9, -5, 5, 9):
            mesh.panel(palette.GLASS, 1.6, 1.5, (x, 1.5, INN_DEPTH / 2 + 0.3), yaw)
    mesh.box(palette.TIMBER, (0.3, 5, 0.3), (3.2, 0, INN_DEPTH / 2 + 3))
    mesh.box(palette.GOLD, (1.8, 1.3, 0.2), (4.25, 3.5, INN_DEPTH / 2 + 3))
    return mesh


def inn_roof() -> Mesh:
    """The upper floor, and the roof over it."""
    storey = buildings.house(INN_WIDTH + 1, INN_DEPTH + 1, 0, palette.PLASTER, palette.DARK_TILE, True)
    storey.box(palette.STONE, (1.6, 7, 1.6), (8, 4, -2), palette.TIMBER)
    for yaw in (0, 180):
        for x in (-9, -4.5, 0, 4.5, 9):
            storey.panel(palette.GLASS, 1.4, 1.4, (x, -1.1, INN_DEPTH / 2 + 0.5), yaw)
    mesh = Mesh()
    mesh.add(storey, (0, INN_EAVES - buildings.FOOTING, 0))
    return mesh


def taproom() -> Mesh:
    """The floor, the bar and the hearth."""
    mesh = Mesh()
    mesh.face(palette.PLANK, rectangle(INN_WIDTH, INN_DEPTH, 0.6))
    mesh.face(palette.RED, rectangle(2.4, INN_DEPTH - 1, 0.7))
    mesh.box(palette.TIMBER, (7, 1.9, 1.2), (6.5, 0, -3.5), palette.THATCH)
    mesh.box(palette.DARK_STONE, (1.6, 4, 4), (-10.8, 0, 0))
    mesh.panel(palette.GOLD, 2.2, 1.6, (0, 0.6, -10), 90)
    return mesh


def table() -> Mesh:
    mesh = Mesh()
    mesh.box(palette.TIMBER, (3, 1.6, 1.3), top=palette.CANVAS)
    for z in (-1.2, 1.2):
        mesh.box(palette.TIMBER, (3, 1.1, 0.5), (0, 0, z))
    return mesh


def cellar() -> Mesh:
    mesh = walls(palette.DARK_STONE, 12, 9, 2.4)
    mesh.face(palette.SOIL, rectangle(12, 9, 0.6))
    return mesh


def barrel() -> Mesh:
    mesh = Mesh()
    mesh.loft(palette.PLANK, circle(0.6, 0.5, 6), circle(0.8, 1.3, 6), circle(0.6, 2.1, 6), top=palette.TIMBER)
    return mesh


def ruin(width: float, depth: float, height: float, seed: int) -> Mesh:
    """Stumps of walls around ashes."""
    rng = Random(seed)
    mesh = Mesh()
    mesh.face(palette.SOOT, rectangle(width, depth, 0.6))
    for yaw, length, away in ((0, width, depth), (90, depth, width), (180, width, depth), (270, depth, width)):
        side = Mesh()
        for piece in (-1, 0, 1):
            side.box(palette.DARK_STONE, (length / 3, 0.9 + height * rng.random() ** 2, 0.7),
                     (piece * length / 3, 0, away / 2), palette.SOOT)
        mesh.add(side, yaw=yaw)
    beam = Mesh()
    beam.box(palette.TIMBER, (width * 0.7, 0.5, 0.5), (0, 0.6, 1))
    mesh.add(beam, yaw=25)
    mesh.add(beam, (0, 0.4, 0), 130)
    return mesh
