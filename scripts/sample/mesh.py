"""Builds flat-shaded meshes in Farfield's axes: x east, y up, z north. A model's front is towards +z."""

import math
from collections.abc import Sequence

Point = tuple[float, float, float]
Ring = list[Point]


def turn(x: float, z: float, yaw: float) -> tuple[float, float]:
    """Turns a point about the origin, by degrees clockwise from north."""
    sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    return x * cosine + z * sine, z * cosine - x * sine


def circle(radius: float, y: float, sides: int, yaw: float = 0) -> Ring:
    return [(x, y, z) for x, z in (turn(0, radius, yaw + 360 * side / sides) for side in range(sides))]


def rectangle(width: float, depth: float, y: float) -> Ring:
    return [(x * width / 2, y, z * depth / 2) for x, z in ((-1, 1), (1, 1), (1, -1), (-1, -1))]


def moved(ring: Sequence[Point], by: Point) -> Ring:
    return [(x + by[0], y + by[1], z + by[2]) for x, y, z in ring]


class Mesh:
    """Flat, convex faces with an sRGB colour each. A face's corners run clockwise, seen from outside."""

    def __init__(self) -> None:
        self.faces: list[tuple[int, Ring]] = []

    def face(self, colour: int, corners: Sequence[Point]) -> None:
        self.faces.append((colour, list(corners)))

    def sheet(self, colour: int, corners: Sequence[Point]) -> None:
        """A face that is seen from both sides. They are a little apart, or a two-sided renderer would flicker."""
        x, y, z = normal_of(corners)
        self.face(colour, corners)
        self.face(colour, moved(list(reversed(corners)), (-0.05 * x, -0.05 * y, -0.05 * z)))

    def loft(self, colour: int, *rings: Ring, top: int | None = None) -> None:
        """Joins rings from the bottom up. A ring of one point is a tip. `top` closes the last ring in that colour."""
        for lower, upper in zip(rings, rings[1:]):
            sides = max(len(lower), len(upper))
            for side in range(sides):
                following = (side + 1) % sides
                below = [lower[side], lower[following]] if len(lower) > 1 else lower
                above = [upper[following], upper[side]] if len(upper) > 1 else upper
                self.face(colour, below + above)
        if top is not None:
            self.face(top, rings[-1])

    def facets(self, colour: int, *rings: Ring) -> None:
        """Like `loft`, in triangles, for rings that are uneven."""
        smooth = Mesh()
        smooth.loft(colour, *rings)
        for _, corners in smooth.faces:
            for index in range(1, len(corners) - 1):
                self.face(colour, [corners[0], corners[index], corners[index + 1]])

    def box(self, colour: int, size: Point, at: Point = (0, 0, 0), top: int | None = None) -> None:
        """A box without a bottom, whose foot is at `at`."""
        rings = [moved(rectangle(size[0], size[2], y), at) for y in (0, size[1])]
        self.loft(colour, *rings, top=colour if top is None else top)

    def panel(self, colour: int, width: float, height: float, at: Point, yaw: float = 0) -> None:
        """A door, a window or a beam, just off the wall that faces `yaw`. `at` is its foot before the turn."""
        flat = Mesh()
        flat.face(colour, moved([(-width / 2, 0, 0.08), (width / 2, 0, 0.08), (width / 2, height, 0.08),
                                 (-width / 2, height, 0.08)], at))
        self.add(flat, yaw=yaw)

    def add(self, other: "Mesh", at: Point = (0, 0, 0), yaw: float = 0) -> None:
        for colour, corners in other.faces:
            turned = [(turn(x, z, yaw), y) for x, y, z in corners]
            self.face(colour, moved([(x, y, z) for (x, z), y in turned], at))

    def triangles(self) -> int:
        return sum(len(corners) - 2 for _, corners in self.faces)

    def size(self) -> float:
        """The longest side of its bounds."""
        axes = zip(*(corner for _, corners in self.faces for corner in corners))
        return max(float(max(values) - min(values)) for values in axes)


def normal_of(corners: Sequence[Point]) -> Point:
    """The unit vector that points out of a face."""
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = corners[:3]
    ux, uy, uz, vx, vy, vz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length
