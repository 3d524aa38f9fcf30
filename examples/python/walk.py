#!/usr/bin/env python3
"""Walks a player east through an export, by way of the C library.

    walk.py /usr/lib/libfarfield.so.1 export.json hiker
"""

import ctypes as c
import os
import sys

LOAD, ATTACH, DETACH, WARNING, LOAD_ASSET = 0, 3, 4, 10, 11


class Handle(c.Structure):
    _fields_ = [("id", c.c_uint64)]


class Vec3(c.Structure):
    _fields_ = [(axis, c.c_double) for axis in "xyz"]


class Cell(c.Structure):
    _fields_ = [(axis, c.c_int64) for axis in ("row", "column", "layer")]


class Event(c.Structure):
    _fields_ = [
        ("size", c.c_uint32), ("kind", c.c_int32), ("set", Handle), ("user_data", c.c_void_p),
        ("grouping", c.c_int32), ("lod", c.c_int32), ("chunks", c.c_int32), ("attempt", c.c_int32),
        ("cell", Cell), ("grid_cell", Cell), ("min", Vec3), ("max", Vec3), ("player", Handle), ("shift", Vec3),
        ("code", c.c_char_p), ("message", c.c_char_p), ("needs_confirmation", c.c_int32), ("reserved", c.c_int32),
        ("asset", c.c_int32), ("reserved_2", c.c_int32), ("span", c.c_int32), ("reserved_3", c.c_int32),
        ("bytes", c.c_uint64), ("urgent", c.c_int32), ("priority", c.c_int32),
    ]


class World:
    def __init__(self, library: str, export: str) -> None:
        self.library = c.CDLL(library)
        self.library.farfield_last_error.restype = c.c_char_p
        self.handle = Handle()
        self.check(self.library.farfield_open(os.fsencode(export), c.byref(self.handle)))

    def check(self, status: int) -> None:
        if status != 0:
            sys.exit(self.library.farfield_last_error().decode())

    def call(self, name: str, *arguments: object) -> None:
        self.check(self.library["farfield_" + name](self.handle, *arguments))

    def update(self, seconds: float) -> list[Event]:
        count = c.c_int32()
        self.call("update", c.c_double(seconds), c.byref(count))
        events = [Event(c.sizeof(Event)) for _ in range(count.value)]
        for index, event in enumerate(events):
            self.call("get_event", index, c.byref(event))
        return events


def walk(library: str, export: str, preset: str) -> None:
    world = World(library, export)
    world.call("enable_assets")
    player = Handle()
    world.call("spawn_player", preset.encode(), c.byref(player))
    speed = 40.0
    shown: dict[int, int] = {}
    loads = 0
    for frame in range(60 * 30):
        seconds = frame / 60
        world.call("move_player", player, Vec3(speed * seconds, 0, 640), Vec3(speed, 0, 0))
        for event in world.update(seconds):
            if event.kind in (LOAD, LOAD_ASSET):
                loads += 1
                world.call("finish_load", event.set, c.c_uint64(0))
            elif event.kind == ATTACH:
                shown[event.set.id] = event.span
            elif event.kind == DETACH:
                del shown[event.set.id]
            elif event.kind == WARNING:
                print("warning:", event.message.decode(), file=sys.stderr)
    print(f"{loads} loads, {len(shown)} sets shown, the largest with span {max(shown.values(), default=0)}")
    world.call("close")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("usage: walk.py LIBRARY EXPORT PLAYER")
    walk(*sys.argv[1:])
