"""Writes a mesh as binary glTF, with a material for each colour."""

import json
import struct

from .mesh import Mesh, Point, normal_of

FLOAT, UNSIGNED_SHORT = 5126, 5123
VERTICES, INDICES = 34962, 34963


def linear(colour: int) -> list[float]:
    """glTF's base colours are linear, and ours are sRGB."""
    parts = [(colour >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [round(part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4, 4) for part in parts] + [1]


def right_handed(point: Point) -> Point:
    """Rounds to 1/4096, which a float holds exactly, so that an accessor's bounds are exact too."""
    return round(point[0] * 4096) / 4096, round(point[1] * 4096) / 4096, round(-point[2] * 4096) / 4096


def encode(mesh: Mesh, name: str) -> bytes:
    buffer = bytearray()
    views: list[object] = []
    accessors: list[dict[str, object]] = []

    def store(data: bytes, target: int, **accessor: object) -> int:
        views.append({"buffer": 0, "byteOffset": len(buffer), "byteLength": len(data), "target": target})
        accessors.append({"bufferView": len(views) - 1, **accessor})
        buffer.extend(data + bytes(-len(data) % 4))
        return len(accessors) - 1

    def store_points(points: list[Point], **more: object) -> int:
        data = b"".join(struct.pack("<3f", *point) for point in points)
        return store(data, VERTICES, componentType=FLOAT, count=len(points), type="VEC3", **more)

    colours = list(dict.fromkeys(colour for colour, _ in mesh.faces))
    primitives = []
    for material, colour in enumerate(colours):
        positions: list[Point] = []
        normals: list[Point] = []
        indices: list[int] = []
        for corners in (corners for used, corners in mesh.faces if used == colour):
            first = len(positions)
            for corner in range(first + 1, first + len(corners) - 1):
                indices += [first, corner + 1, corner]  # glTF's front faces run anticlockwise
            positions += map(right_handed, corners)
            normals += [right_handed(normal_of(corners))] * len(corners)
        axes = list(zip(*positions))
        primitives.append({
            "attributes": {"POSITION": store_points(positions, min=list(map(min, axes)), max=list(map(max, axes))),
                           "NORMAL": store_points(normals)},
            "indices": store(struct.pack(f"<{len(indices)}H", *indices), INDICES,
                             componentType=UNSIGNED_SHORT, count=len(indices), type="SCALAR"),
            "material": material,
        })
    text = json.dumps({
        "asset": {"version": "2.0", "generator": "Farfield's make_sample.py"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": name, "mesh": 0}],
        "meshes": [{"name": name, "primitives": primitives}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": linear(colour), "metallicFactor": 0}}
                      for colour in colours],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(buffer)}],
    }, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer), b"BIN") + buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
