"""The land: a flat valley floor by a lake, a river, a hill for the tower, and mountains around them."""

import math
from random import Random

Spot = tuple[float, float]

SIDE = 1536  # metres
SPACING = 4
SAMPLES = SIDE // SPACING + 1
PLAIN = 3.0  # the height of the valley floor; water lies below 0

TOWN = (768.0, 640.0)
TOWER = (604.0, 836.0)
FARM = (572.0, 548.0)
HAMLET = (1190.0, 420.0)
CAMP = (320.0, 320.0)
STONES = (1090.0, 730.0)
RIVER = ((1120.0, 1090.0), (1085.0, 1000.0), (1030.0, 935.0), (985.0, 860.0), (978.0, 790.0), (955.0, 725.0),
         (928.0, 665.0), (930.0, 560.0), (900.0, 440.0))
LAKES = (((870.0, 392.0), 100), ((965.0, 300.0), 112), ((765.0, 375.0), 66), ((900.0, 170.0), 60),
         ((1130.0, 1110.0), 46))
FLATS = ((TOWN, 140), (FARM, 118), ((660.0, 500.0), 70), ((975.0, 590.0), 66), (HAMLET, 55))


def ramp(start: float, end: float, value: float) -> float:
    """Rises smoothly from 0 at `start` to 1 at `end`."""
    share = min(max((value - start) / (end - start), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def distance_to_line(spot: Spot, start: Spot, end: Spot) -> float:
    x, z, east, north = spot[0] - start[0], spot[1] - start[1], end[0] - start[0], end[1] - start[1]
    share = min(max((x * east + z * north) / (east * east + north * north), 0.0), 1.0)
    return math.hypot(x - share * east, z - share * north)


class Noise:
    """Gradient noise, from about -1 to 1."""

    def __init__(self, seed: int) -> None:
        rng = Random(seed)
        angles = [rng.uniform(0, math.tau) for _ in range(64 * 64)]
        self.gradients = [(1.4 * math.cos(angle), 1.4 * math.sin(angle)) for angle in angles]

    def __call__(self, x: float, z: float, wavelength: float) -> float:
        x, z = x / wavelength + wavelength * 0.37, z / wavelength + wavelength * 0.61
        column, row = math.floor(x), math.floor(z)
        x, z = x - column, z - row
        west, east, south, north = column & 63, column + 1 & 63, (row & 63) * 64, (row + 1 & 63) * 64
        a, b = self.gradients[south + west], self.gradients[south + east]
        c, d = self.gradients[north + west], self.gradients[north + east]
        across, up = x * x * (3 - 2 * x), z * z * (3 - 2 * z)
        low = (a[0] * x + a[1] * z) * (1 - across) + (b[0] * (x - 1) + b[1] * z) * across
        high = (c[0] * x + c[1] * (z - 1)) * (1 - across) + (d[0] * (x - 1) + d[1] * (z - 1)) * across
        return low + (high - low) * up


class Terrain:
    samples = SAMPLES  # along each side

    def __init__(self, seed: int) -> None:
        self.noise = Noise(seed)
        # Rows run from south to north. Whole centimetres keep the pack small.
        self.rows = [[round(self.shape(column * SPACING, row * SPACING), 2) for column in range(self.samples)]
                     for row in range(self.samples)]

    def height(self, x: float, z: float) -> float:
        column, row = (min(max(int(value / SPACING), 0), self.samples - 2) for value in (x, z))
        east, north = x / SPACING - column, z / SPACING - row
        low, high = (line[column] * (1 - east) + line[column + 1] * east for line in self.rows[row:row + 2])
        return low + (high - low) * north

    def slope(self, x: float, z: float) -> float:
        """Metres of rise for each metre."""
        return math.hypot(self.height(x + 4, z) - self.height(x - 4, z),
                          self.height(x, z + 4) - self.height(x, z - 4)) / 8

    def to_water(self, x: float, z: float) -> float:
        """About how far the shore is, and negative on the water."""
        spot = (x + 13 * self.noise(x, z, 110), z + 13 * self.noise(z, x, 97))
        river = min(distance_to_line(spot, start, end) for start, end in zip(RIVER, RIVER[1:])) - 11
        # A soft minimum, so that the circles and the river flow into each other.
        shores = [river] + [math.dist(spot, centre) - radius for centre, radius in LAKES]
        return -12 * math.log(sum(math.exp(-shore / 12) for shore in shores))

    def ridges(self, x: float, z: float) -> float:
        x, z = x + 45 * self.noise(x, z, 310), z + 45 * self.noise(z, x, 290)
        total, amplitude = 0.0, 0.62
        for wavelength in (430, 201, 93, 43, 19):
            total += amplitude * (1 - abs(self.noise(x, z, wavelength))) ** 2
            amplitude *= 0.43 * min(1.0, 0.55 + total)
        return total

    def shape(self, x: float, z: float) -> float:
        shore = self.to_water(x, z)
        if shore < 0:
            return -0.02 - 0.9 * math.pow(-shore / 130, 1.2)
        hills = 13 + 15 * self.noise(x, z, 230) + 6 * self.noise(x, z, 83) + 1.8 * self.noise(x, z, 29)
        mountains = max(ramp(760, 1130, z), 0.75 * ramp(430, 60, x) * ramp(330, 700, z), 0.7 * ramp(1130, 1500, x))
        land = max(hills, 0) + (175 * mountains * self.ridges(x, z) if mountains > 0 else 0)
        to_tower = math.dist((x, z), TOWER)
        knoll = ramp(135, 16, to_tower * (1 + 0.3 * self.noise(x, z, 57) + 0.1 * self.noise(x, z, 21)))
        land += (62 - land) * math.pow(knoll, 1.5)
        flat = min(math.dist((x, z), centre) - radius for centre, radius in FLATS)
        bank = PLAIN * math.pow(ramp(-1, 15, shore), 1.5)
        return bank + land * ramp(0, 70, flat) * ramp(4, 60 + land * 0.7, shore)
