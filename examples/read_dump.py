"""Loads a dump with NumPy, and checks its files against each other.

    zandbak run spout --ticks 300 --dump dump
    python3 examples/read_dump.py dump
"""

import json
import sys
from pathlib import Path

import numpy as np

AIR, SAND = 0, 2  # from `zandbak materials`
UP = 2  # sides are +x, -x, +y, -y, +z, -z

folder = Path(sys.argv[1])
stats = json.loads((folder / "stats.json").read_text())
cells = np.load(folder / "cells.npy")  # material ids, indexed [x, y, z]
faces = np.load(folder / "faces.npy")  # a row a quad: x, y, z, dx, dy, dz, side, ...
depth = np.load(folder / "depth.npy")  # cells from the eye, indexed [row, column]

sand = cells == SAND
assert sand.sum() == stats["counts"].get("sand", 0)
print(f"tick {stats['tick']}: {sand.sum()} cells of sand in a world of {cells.shape}")

# All sand with air above it must be under an upward quad.
covered = np.zeros_like(sand)
for x, y, z, dx, dy, dz in faces[faces[:, 6] == UP, :6]:
    covered[x : x + dx, y : y + dy, z : z + dz] = True
air_above = np.pad(cells[:, 1:] == AIR, [(0, 0), (0, 1), (0, 0)], constant_values=True)
assert covered[sand & air_above].all()
print(f"{len(faces)} quads, which cover all {(sand & air_above).sum()} open tops of sand")

print(f"{np.isinf(depth).mean():.0%} of the frame is sky, and the nearest point is {depth.min():.1f} cells away")
