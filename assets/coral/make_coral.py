"""Writes coral.obj, coral.mtl and coral.png beside this file: a branching colony, 1 m across.

Its texture is gray, dark at the foot and pale at the tips, so a scene can give it any color.
"""

from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
SIDES = 5
FORKS = 3
UP = np.array([0.0, 1.0, 0.0])

random = np.random.default_rng(5)
vertices, faces = [], []


def unit(vector):
    return vector / np.linalg.norm(vector)


def add_ring(center, direction, radius, ripeness, side):
    """Returns the index of its first vertex."""
    side = unit(side - direction * (side @ direction))
    for step in range(SIDES):
        angle = 2 * np.pi * step / SIDES
        normal = np.cos(angle) * side + np.sin(angle) * np.cross(direction, side)
        vertices.append((center + radius * normal, normal, (abs(2 * step / SIDES - 1), ripeness)))
    return len(vertices) - SIDES


def grow(ring, start, direction, side, forks):
    end = start + direction * random.uniform(0.11, 0.2)
    ripeness = (FORKS - forks + 1) / (FORKS + 2)
    top = add_ring(end, direction, 0.019 + 0.005 * forks, ripeness, side)
    for a, b in zip(range(SIDES), [*range(1, SIDES), 0]):
        faces.append((ring + a, ring + b, top + b, top + a))
    if forks == 0 or (forks == 1 and random.random() < 0.35):
        vertices.append((end + 0.022 * direction, direction, (0.5, 0.98)))
        faces.extend((top + a, top + (a + 1) % SIDES, len(vertices) - 1) for a in range(SIDES))
        return
    apart = unit(np.cross(direction, random.normal(size=3)))
    for sign in (-1, 1):
        onward = unit(direction + sign * random.uniform(0.35, 0.65) * apart + 0.3 * UP)
        grow(top, end, onward, side, forks - 1)


def write_mesh():
    for stem, lean in enumerate((0.25, 1.0, 1.5, 0.9, 1.7, 1.2)):
        outward = np.array([np.cos(2.4 * stem), 0, np.sin(2.4 * stem)])
        direction, side = unit(UP + lean * outward), np.cross(outward, UP)
        grow(add_ring(np.zeros(3), direction, 0.045, 0.02, side), np.zeros(3), direction, side,
             FORKS - stem % 2)
    lines = ["mtllib coral.mtl", "usemtl coral"]
    for key, column in (("v", 0), ("vn", 1), ("vt", 2)):
        lines += [" ".join([key, *(f"{x:.3f}" for x in vertex[column])]) for vertex in vertices]
    lines += [" ".join(["f", *(f"{i + 1}/{i + 1}/{i + 1}" for i in face)]) for face in faces]
    (HERE / "coral.obj").write_text("\n".join(lines) + "\n")
    (HERE / "coral.mtl").write_text("newmtl coral\nKd 1 1 1\nPr 0.9\nmap_Kd coral.png\n")


def write_texture():
    ripeness = np.linspace(1, 0, 128)[:, None]
    polyps = random.uniform(0.8, 1, (128, 8))
    gray = 255 * (0.3 + 0.7 * ripeness ** 1.2) * polyps
    Image.fromarray(gray.astype(np.uint8)).save(HERE / "coral.png")


if __name__ == "__main__":
    write_mesh()
    write_texture()
