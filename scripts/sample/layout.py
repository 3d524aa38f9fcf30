"""Places the objects: first what people built, and then nature in the room that is left."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from .mesh import turn
from .terrain import CAMP, FARM, HAMLET, PLAIN, SIDE, STONES, TOWER, TOWN, Noise, Spot, Terrain, ramp

TOWN_YAW = 14  # of its main street, so that the houses do not line up with the grid
WALL_RADIUS = 108
WALL_SIDES = 12
TOWN_HOUSES = ("house", "house", "tall-house", "tall-house", "shop", "shop", "workshop", "merchant-house")
FARM_HOUSES = ("cottage", "cottage", "house")


@dataclass
class Placed:
    asset: str
    spot: Spot
    yaw: float
    scale: float
    tag: str


def step(start: Spot, yaw: float, ahead: float, right: float = 0) -> Spot:
    x, z = turn(right, ahead, yaw)
    return start[0] + x, start[1] + z


def bearing(start: Spot, end: Spot) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def along(points: Sequence[Spot], spacing: float) -> Iterator[tuple[Spot, float]]:
    """Evenly spaced spots on a path, at most `spacing` apart, each with the path's direction."""
    for start, end in zip(points, points[1:]):
        length, yaw = math.dist(start, end), bearing(start, end)
        count = math.ceil(length / spacing)
        for index in range(count):
            yield step(start, yaw, (index + 0.5) * length / count), yaw


class Site:
    """Objects on a terrain, and the room that they take."""

    def __init__(self, terrain: Terrain, seed: int) -> None:
        self.terrain = terrain
        self.rng = Random(seed)
        self.noise = Noise(seed + 1)
        self.objects: list[Placed] = []
        self.taken: list[tuple[Spot, float]] = []

    def is_free(self, spot: Spot, radius: float) -> bool:
        return all(math.dist(spot, other) >= radius + room for other, room in self.taken)

    def is_flat(self, spot: Spot, radius: float) -> bool:
        return all(abs(self.terrain.height(*step(spot, yaw, radius)) - PLAIN) < 0.2 for yaw in range(0, 360, 45))

    def put(self, asset: str, tag: str, spot: Spot, yaw: float, room: float = 0, scale: float = 1) -> None:
        """Adds an object, and keeps later ones `room` metres from its middle."""
        self.objects.append(Placed(asset, spot, yaw, scale, tag))
        if room > 0:
            self.taken.append((spot, room))

    def put_wild(self, asset: str, spot: Spot, smallest: float, largest: float) -> None:
        self.put(asset, "nature", spot, self.rng.uniform(0, 360), scale=self.rng.uniform(smallest, largest))

    def pick(self, names: Sequence[str]) -> str:
        return names[int(self.rng.random() * len(names))]

    def road(self, asset: str, points: Sequence[Spot]) -> None:
        for spot, yaw in along(points, 12.5):
            if self.is_flat(spot, 4):
                self.put(asset, "built", spot, yaw)
        self.taken += [(spot, 3.6) for spot, _ in along(points, 4)]

    def line_with_houses(self, points: Sequence[Spot], houses: Sequence[str], gap: float = 0) -> None:
        for spot, yaw in along(points, 1.5):
            for side in (-1, 1):
                plot = step(spot, yaw, 0, side * 10.2)
                if self.is_free(plot, 6) and self.is_flat(plot, 6):
                    self.put(self.pick(houses), "built", plot, yaw - side * 90 + self.rng.uniform(-4, 4),
                             6 + gap, self.rng.uniform(0.94, 1.08))


class Layout(Site):
    """The highlands."""

    def __init__(self, terrain: Terrain, seed: int) -> None:
        super().__init__(terrain, seed)
        self.taken.append((TOWER, 24))  # the tower itself is in world.yaml
        self.town()
        self.waterside()
        self.farmland()
        self.outposts()
        self.forest()
        self.rocks()

    def town(self) -> None:
        self.put("square", "built", TOWN, TOWN_YAW, 24)
        self.put("well", "built", TOWN, TOWN_YAW)
        for index, yaw in enumerate((35, 58, 125, 150, 212, 238, 305, 328)):
            self.put(("red-stall", "blue-stall")[index % 2], "built", step(TOWN, TOWN_YAW + yaw, 17), TOWN_YAW + yaw)
        church = step(TOWN, TOWN_YAW, 38)
        self.put("church", "landmark", church, TOWN_YAW + 180, 12)
        self.taken += [(step(church, TOWN_YAW, 0, right), 9) for right in (-12, 14)]
        inn = step(TOWN, TOWN_YAW + 312, 37)
        self.put("inn", "built", inn, TOWN_YAW + 132, 10)

        corners = [step(TOWN, TOWN_YAW + 360 * (side + 0.5) / WALL_SIDES, WALL_RADIUS) for side in range(WALL_SIDES)]
        for side, corner in enumerate(corners):
            self.put("wall-tower", "built", corner, 0, 5)
            for piece, (spot, line) in enumerate(along([corners[side - 1], corner], 19)):
                is_gate = side % 3 == 0 and side > 0 and piece == 1
                self.put("gate" if is_gate else "wall", "built", spot, line - 90, scale=1 if is_gate else 1.17)
            self.taken += [(spot, 2.5) for spot, _ in along([corners[side - 1], corner], 4)]

        streets = [[step(TOWN, TOWN_YAW + yaw, reach) for reach in (22, WALL_RADIUS - 2)] for yaw in (90, 180, 270)]
        streets.append([step(TOWN, TOWN_YAW + yaw, 71) for yaw in range(15, 376, 30)])
        for street in streets:
            self.road("street", street)
        for yaw in range(0, 360, 3):
            if self.is_free(plot := step(TOWN, yaw, 33), 6):
                self.put(self.pick(TOWN_HOUSES[2:]), "built", plot, yaw + 180, 6)
        for street in streets:
            self.line_with_houses(street, TOWN_HOUSES)
        for _ in range(400):
            garden = step(TOWN, self.rng.uniform(0, 360), self.rng.uniform(30, WALL_RADIUS - 10))
            if self.is_free(garden, 3.5):
                self.put_wild(self.pick(("oak", "birch", "maple", "bush")), garden, 0.7, 0.9)
                self.taken.append((garden, 8))
        self.taken.append((TOWN, WALL_RADIUS - 2))

    def farmland(self) -> None:
        west_gate = step(TOWN, TOWN_YAW + 270, WALL_RADIUS)
        fork = step(west_gate, TOWN_YAW + 270, 34)
        lane = [west_gate, fork, step(FARM, 20, 24), step(FARM, 215, 112)]
        self.road("track", lane)
        self.put("windmill", "landmark", step(FARM, 118, 34), 205, 13, 1.2)
        self.put("barn", "built", step(FARM, 325, 30), 125, 10)
        self.line_with_houses([step(FARM, 20, 24), step(FARM, 24, 58)], FARM_HOUSES, 7)
        for row in range(-4, 4):
            for column in range(-4, 7):
                plot = step(FARM, 32, 44 * row + 8, 34 * column - 2)
                if self.is_free(plot, 17) and self.is_flat(plot, 23):
                    crop = self.pick(("wheat", "wheat", "wheat", "wheat", "cabbages", "cabbages", "lavender"))
                    self.put(crop, "built", plot, 32, 16)
        self.taken += [(each.spot, 23) for each in self.objects if each.asset in ("wheat", "cabbages", "lavender")]
        for spot, yaw in along(lane[:3], 15):
            for side in (-1, 1):
                if self.is_free(verge := step(spot, yaw, 0, 8 * side), 2):
                    self.put_wild("poplar", verge, 0.85, 1.1)
        for row in range(3):
            for column in range(5):
                if self.is_free(plot := step(TOWN, 104, 11 * column + 58, 11 * row + 98), 4):
                    self.put("birch", "built", plot, self.rng.uniform(0, 360), 4, 0.7)  # an orchard
        self.scatter("haystack", FARM, 105, 22)
        self.scatter("sheep", step(TOWN, 300, 160), 40, 24)
        self.scatter("sheep", step(STONES, 200, 70), 40, 14)

    def scatter(self, asset: str, centre: Spot, radius: float, tries: int) -> None:
        for _ in range(tries):
            spot = step(centre, self.rng.uniform(0, 360), radius * math.sqrt(self.rng.random()))
            if self.is_free(spot, 2.5) and self.terrain.height(*spot) > 1:
                self.put(asset, "built", spot, self.rng.uniform(0, 360), 4)

    def walk_to_water(self, start: Spot, yaw: float) -> Spot:
        return next(spot for spot in (step(start, yaw, metres) for metres in range(400))
                    if self.terrain.height(*spot) < 0)

    def waterside(self) -> None:
        east, south = TOWN_YAW + 90, TOWN_YAW + 180
        east_gate, south_gate = step(TOWN, east, WALL_RADIUS), step(TOWN, south, WALL_RADIUS)
        bridge = step(self.walk_to_water(east_gate, east), east, 11)
        self.put("bridge", "built", bridge, east, 20)
        self.road("track", [east_gate, step(bridge, east, -22)])
        far_bank = [step(bridge, east, 22), step(bridge, east, 78)]
        self.road("track", far_bank)
        self.line_with_houses(far_bank, FARM_HOUSES, 7)

        quay = [south_gate, step(south_gate, south, 26)]
        quay.append(self.walk_to_water(quay[1], 150))
        self.road("track", quay)
        self.put("jetty", "built", step(quay[2], 150, 7), 150, 10)
        self.line_with_houses(quay[1:], FARM_HOUSES, 5)
        for ahead, right, yaw in ((16, 14, 140), (34, -12, 70), (62, 46, 290), (96, -40, 250), (170, 10, 110)):
            self.put("boat", "built", step(quay[2], 150, ahead, right), yaw, scale=1.15)

    def outposts(self) -> None:
        lane = [step(HAMLET, 20, -48), step(HAMLET, 20, 48)]
        self.road("track", lane)
        self.put("barn", "built", step(HAMLET, 20, 0, 30), 290, 10)
        self.line_with_houses(lane, FARM_HOUSES, 6)
        self.scatter("haystack", HAMLET, 50, 8)
        self.put("campfire", "built", CAMP, 0, 24)
        for yaw in range(0, 360, 72):
            self.put("tent", "built", step(CAMP, yaw, 14), yaw + 180)
        self.taken.append((STONES, 30))
        for yaw in range(0, 360, 40):
            self.put("standing-stone", "nature", step(STONES, yaw, 14), yaw, scale=self.rng.uniform(1, 1.3))

    def spots(self, spacing: float) -> Iterator[tuple[Spot, float, float]]:
        """Spots on dry land, about `spacing` apart, each with its height and slope."""
        count = int(SIDE / spacing)
        for row in range(count):
            for column in range(count):
                x, z = ((index + self.rng.uniform(0.12, 0.88)) * spacing for index in (column, row))
                if (height := self.terrain.height(x, z)) > 1.2:
                    yield (x, z), height, self.terrain.slope(x, z)

    def forest(self) -> None:
        for spot, height, slope in self.spots(11.5):
            # Woods come in patches. They thin out on the valley floor, on cliffs, and far from the town.
            patch = self.noise(*spot, 190) + 0.35 * self.noise(*spot, 61)
            patch += 0.34 - 0.5 * ramp(280, 720, math.dist(spot, TOWN)) - 0.55 * ramp(7, PLAIN, height)
            room = ramp(100, 66, height) * ramp(1.05, 0.7, slope)
            chance = self.rng.random() / max(room, 0.001)
            wood = ramp(0, 0.22, patch)
            if chance < 0.025 + 0.9 * wood and self.is_free(spot, 5):
                if height + 26 * self.noise(*spot, 120) + self.rng.uniform(-7, 7) > 15:
                    self.put_wild(self.pick(("spruce", "spruce", "pine")), spot, 0.75, 1.25)
                else:
                    autumn = self.noise(*spot, 75) + self.rng.uniform(-0.3, 0.3) > 0.33
                    self.put_wild("maple" if autumn else self.pick(("oak", "oak", "birch")), spot, 0.8, 1.2)
            elif chance < 0.03 + 0.3 * ramp(-0.2, 0, patch) and self.is_free(spot, 2):
                self.put_wild("bush", spot, 0.7, 1.15)

    def rocks(self) -> None:
        for _ in range(90):
            spot = step(TOWER, self.rng.uniform(0, 360), self.rng.uniform(26, 95))
            if self.terrain.slope(*spot) > 0.7:
                self.put_wild("crag", spot, 0.7, 1.5)
        for spot, height, slope in self.spots(17):
            near = ramp(800, 300, math.dist(spot, TOWN))
            chance = self.rng.random() / (0.15 + near)
            if chance < 0.3 * ramp(0.45, 0.9, slope) * ramp(120, 70, height) and self.is_free(spot, 4):
                self.put_wild("crag", spot, 0.6, 1.3)
            elif chance < 0.015 + 0.4 * max(ramp(0.3, 0.7, slope), ramp(2.9, 2, height)) and self.is_free(spot, 2):
                self.put_wild("boulder", spot, 0.6, 1.1)
