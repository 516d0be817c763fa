#!/usr/bin/env python3
"""Writes the barrel beside this file: its mesh, material and four maps. Needs NumPy and Pillow.

The barrel lies along z. The top of each map is its side, unrolled; the disc below is a head.
"""
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent
HALF_LENGTH, BELLY, END = 0.54, 0.42, 0.335  # m
WALL, RECESS, HOOP_THICKNESS = 0.028, 0.04, 0.006
HOOPS = [(0.16, 0.22), (0.36, 0.41), (0.47, 0.535)]  # From and to, along |z|.
STAVES, SEGMENTS = 22, 44
WIDTH, SIDE_ROWS, HEAD_ROWS = 1024, 448, 320
HEIGHT = SIDE_ROWS + HEAD_ROWS
HEAD_SCALE = 0.48 * HEAD_ROWS / END  # Texels to a metre.

random = np.random.default_rng(5)


def radius_at(z):
    return BELLY - (BELLY - END) * (z / HALF_LENGTH) ** 2


def side_uv(turn, z, _radius):
    return turn, 1 - (z / HALF_LENGTH + 1) / 2 * (SIDE_ROWS - 1) / HEIGHT


def head_uv(turn, _z, radius):
    reach, angle = radius * HEAD_SCALE, 2 * np.pi * turn
    return 0.5 + reach * np.cos(angle) / WIDTH, (HEAD_ROWS / 2 + reach * np.sin(angle)) / HEIGHT


def bands():
    """Yields smooth runs of (z, radius) from the head at -z to that at +z, with their mapping."""

    def curve(start, end, lift, points):
        return [(z, radius_at(z) + lift) for z in np.linspace(start, end, points)]

    half, at = [], 0
    for start, end in HOOPS:
        wood, iron = curve(at, start, 0, 4), curve(start, end, HOOP_THICKNESS, 2)
        half += [wood, [wood[-1], iron[0]], iron, [iron[-1], (end, radius_at(end))]]
        at = end
    half.append(curve(at, HALF_LENGTH, 0, 2))
    inner, floor = END - WALL, HALF_LENGTH - RECESS
    head = [
        [(HALF_LENGTH, END), (HALF_LENGTH, inner)],
        [(HALF_LENGTH, inner), (floor, inner)],
        [(floor, inner), (floor, 0)],
    ]
    for runs, mapping in ((half, side_uv), (head, head_uv)):
        for run in runs:
            yield run, mapping
            yield [(-z, radius) for z, radius in reversed(run)], mapping


def write_mesh():
    lines, count = ["mtllib barrel.mtl", "usemtl barrel"], 0
    for run, mapping in bands():
        for (z, radius), (along, outward) in zip(run, np.gradient(np.array(run), axis=0)):
            size = np.hypot(along, outward)
            for turn in np.linspace(0, 1, SEGMENTS + 1):
                x, y = np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)
                lines += [
                    f"v {radius * x:.4f} {radius * y:.4f} {z:.4f}",
                    "vt {:.4f} {:.4f}".format(*mapping(turn, z, radius)),
                    f"vn {x * along / size:.3f} {y * along / size:.3f} {-outward / size:.3f}",
                ]
        for ring in range(len(run) - 1):
            for segment in range(SEGMENTS):
                first = count + ring * (SEGMENTS + 1) + segment + 1
                corners = (first, first + 1, first + SEGMENTS + 2, first + SEGMENTS + 1)
                lines.append("f " + " ".join(f"{i}/{i}/{i}" for i in corners))
        count += len(run) * (SEGMENTS + 1)
    (HERE / "barrel.obj").write_text("\n".join(lines) + "\n")
    (HERE / "barrel.mtl").write_text(
        "newmtl barrel\nKd 1 1 1\nmap_Kd color.jpg\nnorm normal.jpg\n"
        "map_Pr roughness.jpg\nmap_Pm metallic.jpg\n"
    )


def noise(across, along):
    """Tiling noise of deviation 1, with features of about these sizes in texels."""
    rows, columns = np.fft.fftfreq(HEIGHT)[:, None], np.fft.rfftfreq(WIDTH)[None, :]
    falloff = 1 / (1 + (2 * columns * across) ** 2 + (2 * rows * along) ** 2) ** 1.3
    field = np.fft.irfft2(
        np.fft.rfft2(random.normal(size=(HEIGHT, WIDTH))) * falloff, (HEIGHT, WIDTH)
    )
    return (field - field.mean()) / field.std()


def ramp(x, low, high):
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def blend(a, b, share):
    return np.asarray(a) * (1 - share[..., None]) + np.asarray(b) * share[..., None]


def paint():
    """Returns sRGB color, height in texels, roughness and metalness."""
    row, column = np.mgrid[:HEIGHT, :WIDTH].astype(float)
    is_side = row < SIDE_ROWS
    z = np.abs(row / (SIDE_ROWS - 1) * 2 - 1) * HALF_LENGTH
    head_x, head_y = column - WIDTH / 2, row - SIDE_ROWS - HEAD_ROWS / 2
    head_radius = np.hypot(head_x, head_y) / HEAD_SCALE
    is_rim = ~is_side & (head_radius > END - WALL)

    # Boards: staves of uneven width on the side and the rim, and wider planks across the head.
    turn = np.where(is_side, column / WIDTH, np.arctan2(-head_y, head_x) / (2 * np.pi) % 1)
    board = np.where(
        is_side | is_rim, STAVES * turn + 0.16 * np.sin(14 * np.pi * turn), column / 62
    )
    index = board.astype(int)
    from_seam = np.minimum(board % 1, 1 - board % 1) * WIDTH / STAVES
    seam = 1 - ramp(from_seam + 0.35 * noise(3, 25), 0.3, 2.2)

    def of_board(field):
        return field[(row.astype(int) + 137 * index) % HEIGHT, column.astype(int)]

    rings = np.sin(column * 0.9 + 5 * of_board(noise(40, 170)))
    grain = 0.75 * of_board(noise(1.5, 70)) + 0.5 * rings
    crack = ramp(of_board(noise(2, 110)), 2.2, 2.9)
    wear = ramp(
        noise(45, 60) + 0.5 * noise(4, 14) + is_side * 1.3 * (1 - ramp(z, 0.02, 0.14)), 0.3, 2.4
    )
    tone = 0.5 + 0.13 * grain + 0.1 * noise(30, 90) + random.uniform(-0.2, 0.2, 64)[index]
    color = blend((0.42, 0.28, 0.16), (0.8, 0.62, 0.4), np.clip(tone, 0, 1))
    color = blend(color, (0.76, 0.7, 0.6), 0.5 * wear)
    height = 0.16 * grain - 2.5 * seam - 1.2 * crack + random.uniform(-0.4, 0.4, 64)[index]

    # Iron: dark, rusted in blooms, and rubbed bright along its edges. Its rust stains the wood.
    inside = np.max([np.minimum(z - start, end - z) for start, end in HOOPS], axis=0)
    iron = is_side * ramp(inside, -0.003, -0.001)
    stain = is_side * ramp(
        inside + 0.012 * noise(7, 40), -0.035, 0.005
    ) + ~is_side * ~is_rim * ramp(head_radius, 0.24, END - WALL)
    color *= (1 - 0.45 * stain - 0.2 * is_rim)[..., None] * (
        1 - 0.8 * np.maximum(seam, 0.7 * crack)
    )[..., None]
    rust = ramp(noise(26, 18) + 0.6 * noise(3, 3), 0.2, 1.5)
    rubbed = ramp(0.004 * noise(20, 4) - inside, -0.007, 0.001)
    rivet = 1 - ramp(
        np.hypot((column % 128 - 64) * 0.0025, np.minimum(inside - 0.027, 0)), 0.006, 0.011
    )
    metal = blend(
        blend((0.42, 0.4, 0.38), (0.42, 0.23, 0.12), rust),
        (0.62, 0.61, 0.6),
        np.maximum(rubbed, rivet) * 0.7,
    )
    return (
        blend(color, metal * (1 + 0.06 * noise(2, 2))[..., None], iron),
        height * (1 - iron) + iron * (0.35 * noise(9, 9) + 0.15 * rust * noise(2, 2) + 2.5 * rivet),
        (0.68 + 0.04 * grain + 0.14 * wear + 0.2 * seam) * (1 - iron)
        + iron * (0.48 + 0.4 * rust - 0.12 * rubbed),
        iron * (1 - 0.9 * rust * (1 - rubbed)),
    )


def save(name, values):
    Image.fromarray((np.clip(values, 0, 1) * 255).round().astype(np.uint8)).save(
        HERE / name, quality=90, subsampling=0
    )


def write_maps():
    color, height, roughness, metallic = paint()
    down, right = np.gradient(height)
    normal = np.dstack([-right, down, np.ones_like(height)])
    save("color.jpg", color)
    save("normal.jpg", normal / np.linalg.norm(normal, axis=2, keepdims=True) / 2 + 0.5)
    save("roughness.jpg", roughness)
    save("metallic.jpg", metallic)


if __name__ == "__main__":
    write_mesh()
    write_maps()
