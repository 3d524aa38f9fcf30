"""Trees, bushes and rocks. Trunks and rocks reach below their foot, so that they do not float on a slope."""

from random import Random

from . import palette
from .mesh import Mesh, Ring, circle, moved


def roughened(ring: Ring, amount: float, rng: Random) -> Ring:
    return [(x + rng.uniform(-amount, amount), y + rng.uniform(-amount, amount), z + rng.uniform(-amount, amount))
            for x, y, z in ring]


def trunk(colour: int, radius: float, height: float) -> Mesh:
    mesh = Mesh()
    mesh.loft(colour, circle(radius, -1.5, 3), circle(radius * 0.6, height, 3))
    return mesh


def lighter(colour: int, amount: int) -> int:
    return sum(min((colour >> shift & 255) + amount, 255) << shift for shift in (16, 8, 0))


def conifer(colour: int, radius: float, height: float, bare: float) -> Mesh:
    """Three tiers of branches, above `bare` metres of trunk."""
    mesh = trunk(palette.BARK, 0.9, bare + 1)
    crown = height - bare
    for tier, (width, foot, tip) in enumerate(((1, 0, 0.56), (0.76, 0.28, 0.8), (0.5, 0.58, 1))):
        mesh.loft(lighter(colour, 8 * tier), circle(radius * width, bare + crown * foot, 6, 30 * tier),
                  [(0, bare + crown * tip, 0)])
    return mesh


def far_conifer(colour: int, radius: float, height: float) -> Mesh:
    mesh = Mesh()
    mesh.loft(lighter(colour, 6), circle(radius, 0.5, 5), [(0, height, 0)])
    return mesh


def broadleaf(colour: int, bark: int, radius: float, height: float) -> Mesh:
    rng = Random(colour)
    mesh = trunk(bark, 0.9, height * 0.4)
    rings = [roughened(circle(radius * width, height * y, 6, yaw), radius * 0.1, rng)
             for width, y, yaw in ((1, 0.45, 0), (0.8, 0.8, -30))]
    mesh.facets(colour, [(0, height * 0.2, 0)], *rings, [(0, height, 0)])
    return mesh


def far_broadleaf(colour: int, radius: float, height: float) -> Mesh:
    mesh = Mesh()
    crown = circle(radius * 0.6, height * 0.88, 5, -36)
    mesh.facets(colour, circle(radius * 1.05, height * 0.25, 5), crown)
    mesh.face(colour, crown)
    return mesh


def lump(colour: int, radius: float, height: float, sides: int, seed: int) -> Mesh:
    """A bush or a rock."""
    rng = Random(seed)
    mesh = Mesh()
    rings = [roughened(circle(radius * width, height * y, sides, yaw), radius * 0.16, rng)
             for width, y, yaw in ((1.1, -0.35, 0), (0.78, 0.66, -180 / sides))]
    mesh.facets(colour, *rings, [(radius * 0.15, height, 0)])
    return mesh


def crag() -> Mesh:
    mesh = lump(palette.ROCK, 5, 11, 5, 3)
    mesh.add(lump(palette.DARK_STONE, 3.6, 6, 4, 8), (4.5, -0.5, 2))
    return mesh


def far_crag() -> Mesh:
    mesh = Mesh()
    mesh.loft(palette.ROCK, circle(6.5, -3, 4), moved(circle(3, 9, 4), (0.5, 0, 0)), top=palette.ROCK)
    return mesh


def standing_stone() -> Mesh:
    mesh = Mesh()
    mesh.loft(palette.STONE, circle(1.6, -1, 4), circle(1.1, 6, 4), top=palette.STONE)
    return mesh


def sheep() -> Mesh:
    mesh = Mesh()
    mesh.box(palette.CANVAS, (1.3, 1.3, 2.1))
    mesh.box(palette.GLASS, (0.6, 0.7, 0.7), (0, 0.8, 1.3))
    return mesh
