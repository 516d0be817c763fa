#!/usr/bin/env python3
"""Writes the sailing boat beside this file: mesh, material and map. Needs NumPy and Pillow.

Its bow is toward +x, and its waterline at y = 0. The map has four bands: hull, deck, sail, spars.
"""
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent
STERN, BOW, BEAM, MAST_AT, MAST_TOP = -1.1, 1.3, 0.44, 0.42, 3.1  # m
HULL, DECK, SAIL, SPAR = range(4)
SIZE = 512


def half_beam(s):
    return BEAM * np.sin(np.pi * (0.24 + 0.76 * s)).clip(0) ** 0.7


def sheer(s):
    return 0.22 + 0.42 * (s - 0.35) ** 2


def hull(side):
    def point(s, t):
        keel = -0.16 * (1 - s**6) * (0.45 + s).clip(0, 1)
        rake = 0.3 * s**3 * (1 - t) ** 1.5
        return (
            STERN + (BOW - STERN) * s - rake,
            keel + (sheer(s) - keel) * (1 - np.cos(t * np.pi / 2)),
            side * half_beam(s) * np.sin(t * np.pi / 2) ** 0.8,
        )

    return point


def transom(s, t):
    x, y, z = hull(1)(0 * s, t)
    return x, y, z * (2 * s - 1)


def deck(s, t):
    across = 2 * t - 1
    return (
        STERN + (BOW - STERN) * s,
        sheer(s) + 0.1 * half_beam(s) * (1 - across**2),
        1.04 * half_beam(s) * across,
    )


def between(a, b, share):
    return [p + (q - p) * share for p, q in zip(a, b)]


def sail(tack, head, clew, belly):
    def point(s, t):
        x, y, z = between(between(tack, clew, t), head, s)
        return (
            x - 0.12 * t * np.sin(np.pi * s),
            y,
            z + belly * np.sin(np.pi * t**0.8) * (1 - s) ** 0.6 * (0.5 + s),
        )

    return point


def spar(start, end, radius):
    axis = np.subtract(end, start)
    first = np.cross(axis, (0.1, 0.2, 1))
    frame = [v / np.linalg.norm(v) * radius for v in (first, np.cross(axis, first))]
    return lambda s, t: [
        middle + u * np.cos(2 * np.pi * t) + v * np.sin(2 * np.pi * t)
        for middle, u, v in zip(between(start, end, s), *frame)
    ]


def write_mesh():
    top, tack, clew = (MAST_AT, MAST_TOP, 0), (MAST_AT, 0.5, 0), (-1.0, 0.56, 0.42)
    stem, hounds = (BOW - 0.04, sheer(1), 0), (MAST_AT, 2.55, 0)
    sheets = [
        (hull(1), HULL, 24, 10),
        (hull(-1), HULL, 24, 10),
        (transom, HULL, 2, 10),
        (deck, DECK, 24, 6),
        (sail(tack, (MAST_AT, 3.0, 0), clew, 0.26), SAIL, 14, 10),
        (sail(stem, hounds, (0.3, 0.48, 0.36), 0.2), SAIL, 12, 8),
        (spar((MAST_AT, 0.2, 0), top, 0.022), SPAR, 1, 8),
        (spar(tack, clew, 0.018), SPAR, 1, 8),
        (spar((STERN - 0.03, -0.2, 0), (STERN - 0.03, 0.38, 0), 0.025), SPAR, 1, 8),
        (spar((STERN - 0.03, 0.36, 0), (-0.55, 0.42, -0.08), 0.014), SPAR, 1, 8),
    ]
    lines, count = ["mtllib boat.mtl", "usemtl boat"], 0
    for shape, band, rows, columns in sheets:
        s, t = np.meshgrid(
            np.linspace(0, 1, rows + 1), np.linspace(0, 1, columns + 1), indexing="ij"
        )
        for x, y, z, u, v in zip(*(np.ravel(a) for a in (*shape(s, t), s, t))):
            lines += [
                f"v {x:.4f} {y:.4f} {z:.4f}",
                f"vt {0.01 + 0.98 * u:.4f} {1 - (band + 0.04 + 0.92 * v) / 4:.4f}",
            ]
        for cell in range(rows * columns):
            first = count + cell + cell // columns + 1
            lines.append(
                "f "
                + " ".join(
                    f"{i}/{i}" for i in (first, first + 1, first + columns + 2, first + columns + 1)
                )
            )
        count += s.size
    (HERE / "boat.obj").write_text("\n".join(lines) + "\n")
    (HERE / "boat.mtl").write_text("newmtl boat\nPr 0.45\nmap_Kd color.jpg\n")


def write_map():
    random = np.random.default_rng(3)
    t, s = np.mgrid[: SIZE // 4, :SIZE] / np.array([SIZE // 4, SIZE])[:, None, None]
    grain = np.array(
        Image.fromarray(random.normal(size=(SIZE // 4, 12)).astype(np.float32)).resize(
            s.shape[::-1]
        )
    )

    def seams(x, count):
        return np.exp(-(((x * count % 1 - 0.5) * 11) ** 2))

    def band(shade, *layers):
        color = np.zeros((*s.shape, 3))
        for where, paint in layers:
            color[where] = paint
        return color * shade[..., None]

    everywhere = s >= 0
    bands = [
        band(
            1 - 0.3 * seams(t, 9) + 0.02 * grain,
            (everywhere, (0.55, 0.14, 0.1)),
            (t > 0.62, (0.9, 0.88, 0.82)),
            (t > 0.84, (0.1, 0.25, 0.42)),
            (t > 0.92, (0.5, 0.33, 0.18)),
        ),
        band(
            1 - 0.55 * seams(t, 12) + 0.07 * grain,
            (everywhere, (0.72, 0.53, 0.32)),
            (abs(t - 0.5) > 0.41, (0.45, 0.27, 0.14)),
        ),
        band(
            1 - 0.12 * seams(s + 0.08 * t, 9) + 0.008 * grain,
            (everywhere, (0.95, 0.92, 0.84)),
            (abs(s + 0.08 * t - 0.28) < 0.055, (0.8, 0.2, 0.13)),
        ),
        band(1 + 0.07 * grain, (everywhere, (0.62, 0.42, 0.22))),
    ]
    pixels = (np.vstack(bands).clip(0, 1) * 255).round().astype(np.uint8)
    Image.fromarray(pixels).save(HERE / "color.jpg", quality=90, subsampling=0)


if __name__ == "__main__":
    write_mesh()
    write_map()
