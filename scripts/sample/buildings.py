"""Houses, walls and landmarks. With `far`, each leaves out all but its outline."""

from . import palette
from .mesh import Mesh, circle, moved, rectangle, turn

FOOTING = -2.0  # walls start below the ground


def hall(width: float, depth: float, eaves: float, rise: float, wall: int, roof: int) -> Mesh:
    """Four walls under a roof whose ridge runs along x."""
    mesh = Mesh()
    x, z, ridge = width / 2, depth / 2, eaves + rise
    overhang = 0.7
    low = eaves - overhang * rise / z
    half = Mesh()
    half.face(wall, [(-x, FOOTING, z), (x, FOOTING, z), (x, eaves, z), (-x, eaves, z)])
    half.face(wall, [(x, FOOTING, z), (x, FOOTING, -z), (x, eaves, -z), (x, ridge, 0), (x, eaves, z)])
    half.face(roof, moved([(-x - overhang, low, z + overhang), (x + overhang, low, z + overhang),
                           (x + overhang, ridge, 0), (-x - overhang, ridge, 0)], (0, 0.1, 0)))
    mesh.add(half)
    mesh.add(half, yaw=180)
    return mesh


def house(width: float, depth: float, floors: int, wall: int, roof: int, far: bool) -> Mesh:
    eaves, rise = 1.4 + 3 * floors, depth * 0.52
    mesh = hall(width, depth, eaves, rise, wall, roof)
    if far:
        return mesh
    mesh.box(palette.STONE, (1.2, rise * 0.8, 1.2), (width * 0.27, eaves + rise * 0.5, -depth * 0.15), palette.TIMBER)
    for yaw in (0, 180):
        mesh.panel(palette.TIMBER, 1.6, 2.6, (0, 0, depth / 2), yaw)
        for floor in range(floors):
            for x in (-0.3, 0.3):
                mesh.panel(palette.GLASS, 1.3, 1.4, (x * width, 1.2 + 3 * floor, depth / 2), yaw)
        mesh.panel(palette.TIMBER, depth, 0.4, (0, eaves - 0.4, width / 2), yaw + 90)
        mesh.panel(palette.GLASS, 1.3, 1.5, (0, eaves + 0.5, width / 2), yaw + 90)
        mesh.panel(palette.GLASS, 1.6, 1.4, (0, eaves - 3, width / 2), yaw + 90)
    return mesh


def gabled_house(floors: int, wall: int, roof: int, far: bool) -> Mesh:
    """A narrow house with its gable to the street."""
    mesh = Mesh()
    mesh.add(house(11, 8.5, floors, wall, roof, far), yaw=90)
    if not far:
        mesh.panel(palette.TIMBER, 1.6, 2.6, (0, 0, 5.5))
    return mesh


def inn(far: bool) -> Mesh:
    mesh = house(21, 10, 2, palette.PLASTER, palette.DARK_TILE, far)
    mesh.add(gabled_house(2, palette.OCHRE, palette.DARK_TILE, far), (0, 0, 2))
    return mesh


def barn(far: bool) -> Mesh:
    mesh = hall(16, 10, 5, 5, palette.BARN, palette.SLATE)
    for yaw, wall in () if far else ((0, 5), (90, 8), (180, 5), (270, 8)):
        mesh.panel(palette.PLASTER, 4, 3.8, (0, 0, wall), yaw)
    return mesh


def church(far: bool) -> Mesh:
    mesh = hall(28, 13, 11, 8, palette.PLASTER, palette.SLATE)
    mesh.add(hall(20, 9, 10, 6, palette.PLASTER, palette.SLATE), (5, 0, 0), 90)
    steeple = Mesh()
    steeple.loft(palette.PLASTER, rectangle(8.5, 8.5, FOOTING), rectangle(8.5, 8.5, 26))
    steeple.loft(palette.SLATE, rectangle(10, 10, 25.6), rectangle(5.6, 5.6, 29), [(0, 43, 0)])
    if not far:
        steeple.loft(palette.GOLD, [(0, 42, 0)], circle(0.8, 43.4, 4), [(0, 46, 0)])
        for yaw in range(0, 360, 90):
            steeple.panel(palette.GLASS, 2.4, 4, (0, 20, 4.25), yaw)
            steeple.panel(palette.STONE, 8.6, 0.7, (0, 17.5, 4.25), yaw)
        steeple.panel(palette.TIMBER, 3, 5, (0, 0, 4.25))
        for yaw, side in ((0, 1), (180, -1)):
            for x, wall in ((-7.5, 6.5), (-3, 6.5), (5, 10), (12, 6.5)):
                mesh.panel(palette.GLASS, 1.8, 5.5, (x * side, 3.5, wall), yaw)
    mesh.add(steeple, (-15, 0, 0))
    return mesh


def turret(radius: float, height: float, roof: int, far: bool) -> Mesh:
    mesh = Mesh()
    sides = 5 if far else 8
    mesh.loft(palette.STONE, circle(radius * 1.1, 2 * FOOTING, sides), circle(radius, height, sides))
    mesh.loft(roof, circle(radius * 1.3, height - 0.3, sides), [(0, height + radius * 2, 0)])
    for yaw in () if far else (22.5, 112.5, 202.5, 292.5):
        mesh.panel(palette.GLASS, 1, 2, (0, height - 4, radius * 0.95), yaw)
    return mesh


def wall(far: bool) -> Mesh:
    """16 m of the town wall, along x."""
    mesh = Mesh()
    mesh.box(palette.STONE, (16, 6 - FOOTING, 2.6), (0, FOOTING, 0), palette.DARK_STONE)
    for x in () if far else (-5.3, 0, 5.3):
        mesh.box(palette.STONE, (2.8, 1.4, 0.9), (x, 6, 0.85))
    return mesh


def gate(far: bool) -> Mesh:
    mesh = hall(11, 7, 11, 4, palette.STONE, palette.TILE)
    for side in (-1, 1):
        mesh.add(turret(3.4, 13, palette.TILE, far), (7.5 * side, 0, 0))
        mesh.panel(palette.GLASS, 5.5, 6.5, (0, 0, 3.5), 90 - 90 * side)
    return mesh


def tower(far: bool) -> Mesh:
    mesh = Mesh()
    sides = 6 if far else 10
    shaft = ((10, -8), (7.6, 10), (6.8, 40), (9.4, 44), (9.4, 47))
    mesh.loft(palette.PLASTER, *(circle(radius, y, sides, 18) for radius, y in shaft), top=palette.DARK_STONE)
    mesh.loft(palette.PLASTER, circle(5.6, 47, sides, 18), circle(5.6, 55, sides, 18))
    mesh.loft(palette.TILE, circle(7.8, 54.5, sides, 18), circle(3.4, 61, sides, 18), [(0, 71, 0)])
    mesh.sheet(palette.GOLD, [(0, 71, 0), (9, 73, -1), (0, 75.5, 0)])
    mesh.add(hall(15, 10, 9, 6, palette.STONE, palette.TILE), (10, -1, 0))
    mesh.add(turret(3, 26, palette.TILE, far), (-7.5, 0, 3))
    if not far:
        mesh.loft(palette.TIMBER, circle(0.3, 69, 3), circle(0.3, 76, 3))
        mesh.panel(palette.TIMBER, 3, 5, (0, 0, 8.6))
        for side in range(sides):
            merlon = Mesh()
            merlon.box(palette.PLASTER, (3, 1.8, 1), (0, 47, 8.4))
            mesh.add(merlon, yaw=36 * side)
            mesh.panel(palette.GLASS, 1.4, 3, (0, 16 + 8 * (side % 3), 7.15), 36 * side)
            mesh.panel(palette.GLASS, 1.4, 3, (0, 50, 5.35), 36 * side)
    return mesh


def windmill(far: bool) -> Mesh:
    mesh = Mesh()
    sides = 5 if far else 8
    mesh.loft(palette.PLASTER, circle(5.8, FOOTING, sides, 22.5), circle(3.6, 16, sides, 22.5))
    mesh.loft(palette.DARK_TILE, circle(4.5, 15.7, sides, 22.5), [(0, 22, 0)])
    for angle in range(30, 390, 90):
        def spun(*corners: tuple[float, float]) -> list[tuple[float, float, float]]:
            return [(x, 16 + y, 5.6 - y * 0.08) for x, y in (turn(x, y, angle) for x, y in corners)]

        mesh.sheet(palette.CANVAS, spun((0.3, 2.5), (3.4, 2.5), (3.8, 13.5), (0.3, 13.5)))
        if not far:
            mesh.sheet(palette.TIMBER, spun((-0.4, 0), (0.3, 0), (0.3, 14), (-0.4, 14)))
    if not far:
        mesh.box(palette.TIMBER, (1, 1, 3), (0, 15.5, 4.4))
        mesh.panel(palette.TIMBER, 1.8, 3, (0, 0, 5.1))
    return mesh


def bridge() -> Mesh:
    """48 m long, along z. Its foot is on the river bed, and its ends meet banks that are 3 m higher."""
    mesh = Mesh()
    deck = ((-24, 3.4), (-15, 5.6), (-5, 6.8), (5, 6.8), (15, 5.6), (24, 3.4))
    arch = (-1, -1, 4.6, 4.6, -1, -1)
    for index, ((near, low), (far, high)) in enumerate(zip(deck, deck[1:])):
        mesh.face(palette.PAVING, [(-4, high, far), (4, high, far), (4, low, near), (-4, low, near)])
        side = Mesh()
        side.sheet(palette.STONE, [(4, arch[index + 1], far), (4, arch[index], near), (4, low + 1.2, near),
                                   (4, high + 1.2, far)])
        mesh.add(side)
        mesh.add(side, yaw=180)
    return mesh
