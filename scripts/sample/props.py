"""Small things that people made, and the streets and fields that lie on flat ground."""

from . import palette
from .mesh import Mesh, circle, moved, rectangle


def slab(colour: int, width: float, length: float, y: float) -> Mesh:
    """Slabs that overlap have different heights, or they would flicker."""
    mesh = Mesh()
    mesh.face(colour, rectangle(width, length, y))
    return mesh


def square() -> Mesh:
    mesh = Mesh()
    mesh.face(palette.PAVING, circle(27, 0.45, 12))
    mesh.face(palette.STONE, circle(8, 0.55, 12))
    return mesh


def field(crop: int, ground: int, far: bool) -> Mesh:
    """30 by 40 m, in rows along z."""
    mesh = slab(crop if far else ground, 30, 40, 0.25)
    for row in range(0 if far else 7):
        for side in (-1, 1):
            slope = [(0, 1.1, 19 * side), (1.7 * side, 0.3, 19 * side), (1.7 * side, 0.3, -19 * side),
                     (0, 1.1, -19 * side)]
            mesh.face(crop, moved(slope, (4.1 * (row - 3), 0, 0)))
    return mesh


def canopy(colours: tuple[int, ...], width: float, depth: float, eaves: float, ridge: float) -> Mesh:
    """A roof of cloth, with a stripe for each colour."""
    mesh = Mesh()
    for stripe, colour in enumerate(colours):
        left, right = (width * (edge / len(colours) - 0.5) for edge in (stripe, stripe + 1))
        mesh.face(colour, [(left, eaves, depth / 2), (right, eaves, depth / 2), (right, ridge, 0), (left, ridge, 0)])
        mesh.face(colour, [(right, eaves, -depth / 2), (left, eaves, -depth / 2), (left, ridge, 0), (right, ridge, 0)])
    return mesh


def stall(colour: int) -> Mesh:
    mesh = canopy((colour, palette.CANVAS, colour), 5.4, 4.4, 2.8, 4)
    mesh.box(palette.PLANK, (4.4, 1.5, 2.6))
    for x in (-2.2, 2.2):
        mesh.box(palette.TIMBER, (0.3, 3.8, 0.3), (x, 0, 0))
    return mesh


def well() -> Mesh:
    mesh = canopy((palette.TILE,), 4.4, 4, 3.6, 5)
    mesh.loft(palette.DARK_STONE, circle(2, 0, 8), circle(2, 1.6, 8), circle(1.5, 1.6, 8), top=palette.WATER)
    for x in (-1.7, 1.7):
        mesh.box(palette.TIMBER, (0.4, 4.6, 0.4), (x, 0, 0))
    return mesh


def tent() -> Mesh:
    mesh = Mesh()
    mesh.loft(palette.CANVAS, circle(3.8, -1, 6, 30), circle(3.4, 2.4, 6, 30))
    mesh.loft(palette.RED, circle(4, 2.3, 6, 30), [(0, 6, 0)])
    mesh.panel(palette.TIMBER, 1.4, 2.2, (0, 0, 3.2))
    return mesh


def campfire() -> Mesh:
    mesh = Mesh()
    mesh.loft(palette.DARK_STONE, circle(1.8, -0.5, 6), circle(1.5, 0.5, 6), top=palette.TIMBER)
    mesh.loft(palette.GOLD, circle(1, 0.5, 4), [(0, 2.8, 0)])
    return mesh


def haystack() -> Mesh:
    mesh = Mesh()
    mesh.loft(palette.WHEAT, circle(2.3, -0.5, 5), circle(2, 2.2, 5), [(0, 4.2, 0)])
    return mesh


def jetty() -> Mesh:
    mesh = Mesh()
    mesh.box(palette.TIMBER, (4.5, 2.6, 30), (0, -1, 0), palette.PLANK)
    mesh.box(palette.TIMBER, (16, 2.7, 4), (0, -1, 15), palette.PLANK)
    return mesh


def boat() -> Mesh:
    mesh = Mesh()
    outline = ((0, 6), (1.9, 1.5), (1.5, -4.5), (-1.5, -4.5), (-1.9, 1.5))
    mesh.loft(palette.TIMBER, [(x * 0.7, -0.2, z * 0.7) for x, z in outline], [(x, 1.4, z) for x, z in outline],
              top=palette.PLANK)
    mesh.loft(palette.TIMBER, moved(circle(0.25, 1, 3), (0, 0, 1)), [(0, 12.5, 1)])
    mesh.sheet(palette.CANVAS, [(0, 2.4, 0.8), (1.8, 2.4, -5), (0, 12, 0.8)])
    mesh.sheet(palette.RED, [(0, 2, 5.8), (1, 2.2, 1.5), (0, 10, 1.2)])
    return mesh
