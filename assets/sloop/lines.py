"""The shape of the sloop's hull, in meters. Its bow is toward +x, and its waterline at y = 0.

`s` runs from 0 at the stern to 1 at the stem, and `t` from 0 at the keel to 1 at the rail.
"""
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
STERN, BOW, HALF_BEAM, BULWARK = -3.8, 4.1, 1.45, 0.24
STRAKES = 10


def point(x: Any, y: Any, z: Any) -> Floats:
    return np.array(np.stack(np.broadcast_arrays(x, y, z), axis=-1), float)


def sheer(s: Any) -> Any:
    return 0.92 + 1.75 * (s - 0.4) ** 2 + 0.1 * (1 - s) ** 4


def half_beam(s: Any) -> Any:
    return 0.04 + HALF_BEAM * np.sin(np.pi * (0.19 + 0.81 * s ** 1.15)).clip(0) ** 0.72


def hull(s: Any, t: Any) -> Floats:
    """On its right side."""
    keel = -0.62 + 0.62 * (1 - s) ** 5 + 0.3 * s ** 6
    fullness = 0.72 + 0.55 * s ** 3
    rise = 0.3 * t + 0.7 * (1 - np.cos(t * np.pi / 2))
    rake = 1.35 * s ** 5 * abs(1 - rise) ** 2.2 - 0.5 * (1 - s) ** 5 * (1 - rise)
    return point(STERN + (BOW - STERN) * s - rake, keel + (sheer(s) - keel) * rise,
                 0.04 + (half_beam(s) - 0.04) * np.sin(t * np.pi / 2) ** fullness)


def station(x: Any) -> Any:
    return (x - STERN) / (BOW - STERN)


def deck(x: Any, z: Any) -> Floats:
    s = station(x)
    return point(x, sheer(s) - BULWARK + 0.05 * half_beam(s) - 0.035 * z * z, z)


def deck_edge(s: Any) -> Floats:
    """Just inside the planking, on the right side."""
    low, high = 0.5 + 0 * s, 1 + 0 * s
    for _ in range(20):
        middle = (low + high) / 2
        is_over = hull(s, middle)[..., 1] > sheer(s) - BULWARK
        low, high = np.where(is_over, low, middle), np.where(is_over, middle, high)
    at = hull(s, low)
    return deck(at[..., 0], (at[..., 2] - 0.06).clip(0))
