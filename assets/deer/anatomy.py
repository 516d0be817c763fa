"""A red deer's skeleton, and the flesh on it as a distance field.

It faces +x and stands on y = 0. Lengths are in meters.
"""
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Point = tuple[float, float, float]


class Bone(NamedTuple):
    parent: str | None
    at: Point


class Flesh(NamedTuple):
    """A tapered capsule, which melts into those before it over the distance `blend`."""

    bone: str
    start: Point
    end: Point
    radii: tuple[float, float]
    width: float  # Across the body, as a share of the radius.
    blend: float


def mirrored(point: Point, side: str) -> Point:
    return point[0], point[1], point[2] if side == "right" else -point[2]


SIDES = ("left", "right")
BONES = {
    "hips": Bone(None, (-0.40, 1.00, 0)),
    "chest": Bone("hips", (0.00, 1.00, 0)),
    "neck": Bone("chest", (0.36, 0.96, 0)),
    "throat": Bone("neck", (0.53, 1.08, 0)),
    "nape": Bone("throat", (0.65, 1.24, 0)),
    "head": Bone("nape", (0.73, 1.41, 0)),
    "jaw": Bone("head", (0.81, 1.37, 0)),
    "tail": Bone("hips", (-0.61, 1.04, 0)),
}
PAIRED_BONES = {
    "ear": Bone("head", (0.735, 1.47, 0.055)),
    "shoulder": Bone("chest", (0.29, 1.06, 0.09)),
    "arm": Bone("shoulder", (0.42, 0.85, 0.11)),
    "forearm": Bone("arm", (0.29, 0.68, 0.115)),
    "fore_cannon": Bone("forearm", (0.318, 0.385, 0.095)),
    "fore_hoof": Bone("fore_cannon", (0.315, 0.115, 0.088)),
    "thigh": Bone("hips", (-0.46, 0.98, 0.10)),
    "shank": Bone("thigh", (-0.34, 0.71, 0.135)),
    "hind_cannon": Bone("shank", (-0.595, 0.46, 0.105)),
    "hind_hoof": Bone("hind_cannon", (-0.57, 0.12, 0.098)),
}
TOES = {"fore_hoof": (0.385, 0.0), "hind_hoof": (-0.50, 0.0)}

FLESH = [
    Flesh("chest", (0.24, 0.885, 0), (-0.04, 0.875, 0), (0.225, 0.215), 0.76, 0.01),
    Flesh("hips", (-0.08, 0.885, 0), (-0.40, 0.935, 0), (0.21, 0.155), 0.88, 0.03),
    Flesh("hips", (-0.18, 1.005, 0), (-0.53, 0.99, 0), (0.085, 0.10), 1.1, 0.035),
    Flesh("chest", (0.29, 1.08, 0), (0.02, 1.04, 0), (0.07, 0.06), 0.8, 0.07),
    Flesh("chest", (0.40, 0.85, 0), (0.33, 0.76, 0), (0.10, 0.08), 0.9, 0.06),
    Flesh("neck", (0.37, 0.965, 0), (0.53, 1.07, 0), (0.17, 0.148), 0.68, 0.05),
    Flesh("throat", (0.54, 1.08, 0), (0.655, 1.23, 0), (0.146, 0.124), 0.7, 0.01),
    Flesh("nape", (0.66, 1.24, 0), (0.735, 1.39, 0), (0.12, 0.085), 0.76, 0.01),
    Flesh("head", (0.775, 1.435, 0), (0.85, 1.42, 0), (0.078, 0.07), 0.93, 0.03),
    Flesh("head", (0.87, 1.41, 0), (1.035, 1.35, 0), (0.058, 0.036), 0.86, 0.03),
    Flesh("head", (1.05, 1.358, 0), (1.05, 1.338, 0), (0.021, 0.022), 1.3, 0.01),
    Flesh("jaw", (0.815, 1.372, 0), (1.03, 1.311, 0), (0.06, 0.019), 0.95, 0.012),
    Flesh("tail", (-0.60, 1.035, 0), (-0.655, 0.92, 0), (0.032, 0.02), 1.25, 0.02),
]
PAIRED_FLESH = [
    Flesh("head", (0.835, 1.456, 0.048), (0.87, 1.449, 0.044), (0.02, 0.015), 1, 0.02),
    Flesh("shoulder", (0.28, 1.02, 0.075), (0.37, 0.86, 0.115), (0.07, 0.095), 0.62, 0.04),
    Flesh("arm", (0.36, 0.84, 0.12), (0.295, 0.70, 0.118), (0.095, 0.066), 0.62, 0.03),
    Flesh("forearm", (0.305, 0.66, 0.115), (0.316, 0.45, 0.099), (0.062, 0.027), 0.74, 0.03),
    Flesh("fore_cannon", (0.32, 0.40, 0.096), (0.32, 0.37, 0.095), (0.027, 0.026), 0.92, 0.016),
    Flesh("fore_cannon", (0.316, 0.36, 0.095), (0.315, 0.14, 0.089), (0.022, 0.02), 0.82, 0.012),
    Flesh("fore_hoof", (0.312, 0.118, 0.088), (0.336, 0.06, 0.088), (0.024, 0.02), 0.9, 0.012),
    Flesh("fore_hoof", (0.336, 0.045, 0.088), (0.352, 0.0, 0.088), (0.025, 0.035), 0.85, 0.006),
    Flesh("thigh", (-0.47, 0.95, 0.09), (-0.43, 0.77, 0.122), (0.145, 0.125), 0.56, 0.04),
    Flesh("shank", (-0.43, 0.72, 0.125), (-0.565, 0.51, 0.108), (0.11, 0.035), 0.56, 0.04),
    Flesh("shank", (-0.54, 0.68, 0.115), (-0.628, 0.495, 0.105), (0.02, 0.014), 0.9, 0.03),
    Flesh("hind_cannon", (-0.60, 0.475, 0.105), (-0.594, 0.42, 0.104), (0.035, 0.028), 0.76, 0.02),
    Flesh("hind_cannon", (-0.593, 0.41, 0.104), (-0.572, 0.15, 0.099), (0.026, 0.021), 0.76, 0.012),
    Flesh("hind_hoof", (-0.573, 0.122, 0.098), (-0.549, 0.06, 0.098), (0.024, 0.02), 0.9, 0.012),
    Flesh("hind_hoof", (-0.549, 0.045, 0.098), (-0.533, 0.0, 0.098), (0.025, 0.035), 0.85, 0.006),
]


def sided(name: str, side: str) -> str:
    return f"{side}_{name}" if name in PAIRED_BONES else name


BONES |= {sided(name, side): Bone(sided(str(bone.parent), side), mirrored(bone.at, side))
          for side in SIDES for name, bone in PAIRED_BONES.items()}
FLESH += [part._replace(bone=sided(part.bone, side), start=mirrored(part.start, side),
                        end=mirrored(part.end, side)) for part in PAIRED_FLESH for side in SIDES]


def measure(part: Flesh, points: Floats) -> tuple[Floats, Floats]:
    """How far each point is outside the part, and how thick the part is there."""
    squeeze = np.array([1, 1, 1 / part.width])
    offset, axis = (points - part.start) * squeeze, np.subtract(part.end, part.start) * squeeze
    along = (offset @ axis / (axis @ axis)).clip(0, 1)
    radius = part.radii[0] + (part.radii[1] - part.radii[0]) * along
    return np.linalg.norm(offset - along[:, None] * axis, axis=1) - radius, radius * part.width


def distance(points: Floats) -> Floats:
    """Negative inside the body."""
    total = np.full(len(points), 9.0)
    for part in FLESH:
        own = measure(part, points)[0]
        overlap = (1 - np.abs(total - own) / part.blend).clip(0)
        total = np.minimum(total, own) - overlap**2 * part.blend / 4
    return np.asarray(np.maximum(total, -points[:, 1]))
