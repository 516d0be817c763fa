#!/usr/bin/env python3
"""Writes deer.glb beside this file: a skinned stag with its clips. Needs NumPy and Pillow."""
import io
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from anatomy import BONES, FLESH, SIDES, Floats, Ints, Point, distance, measure, mirrored, sided
from motion import CLIPS
from surface import coarsen, gradient, neighbors_mean, relax, sheet, surface_net, unit

sys.path.append(str(Path(__file__).resolve().parents[1]))
from glb import Glb  # noqa: E402

NAMES = list(BONES)
FUR_SIZE, FUR_TILE = 256, 0.42  # Pixels and m.
BEAM = [(0.79, 1.485, 0.035), (0.76, 1.58, 0.10), (0.66, 1.72, 0.22), (0.60, 1.89, 0.27),
        (0.65, 2.06, 0.21)]
# Where each tine leaves the beam, and the way to its bend and to its tip.
TINES = [(0.08, (0.12, 0.0, 0.03), (0.19, 0.10, 0.04)),
         (0.2, (0.09, 0.0, 0.05), (0.14, 0.08, 0.08)),
         (0.48, (0.10, 0.0, 0.04), (0.16, 0.10, 0.05)),
         (0.76, (0.07, 0.03, 0.02), (0.13, 0.12, 0.01)),
         (0.8, (-0.05, 0.04, 0.03), (-0.09, 0.14, 0.04))]


class Part(NamedTuple):
    points: Floats
    normals: Floats
    faces: Ints
    colors: Floats  # In sRGB.
    weights: Floats  # For every bone.


def rgb(code: str) -> Floats:
    return np.array(list(bytes.fromhex(code))) / 255


def ramp(start: float, end: float, x: Floats) -> Floats:
    t = ((x - start) / (end - start)).clip(0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def painted(base: str, layers: list[tuple[str, Floats]]) -> Floats:
    colors = rgb(base)
    for code, cover in layers:
        colors = colors + (rgb(code) - colors) * cover.reshape(-1, 1)
    return colors


def coat(points: Floats, normals: Floats) -> Floats:
    x, y, z = points.T
    up = normals[:, 1]

    def near(center: Point, inner: float, outer: float) -> Floats:
        return ramp(outer, inner, np.linalg.norm(np.stack([x, y, abs(z)], 1) - center, axis=1))

    ways = np.random.default_rng(3).normal(size=(3, 24)) * [[12], [20], [12]]
    mottle = np.sin(points @ ways + np.arange(24)).mean(axis=1)
    trunk, inner = ramp(0.5, 0.3, x) * ramp(0.55, 0.68, y), -normals[:, 2] * np.sign(z)
    colors = painted("7a5034", [
        ("8f7050", ramp(0.95, 0.7, y) * 0.7),
        ("54412f", ramp(0.62, 0.3, y)),
        ("4a3020", trunk * ramp(0.55, 1, up) * ramp(0.1, 0.0, abs(z)) * 0.85),
        ("463528", ramp(0.36, 0.58, x + 0.05 * mottle) * ramp(0.75, 0.9, y) * (0.8 - 0.15 * up)),
        ("6c5743", near((0.88, 1.41, 0.04), 0.09, 0.17)),
        ("b5a080", trunk * ramp(-0.35, -0.85, up) * ramp(0.15, 0.09, abs(z))),
        ("a08a68", ramp(0.1, 0.8, inner) * ramp(0.35, 0.6, y) * ramp(0.9, 0.8, y)),
        ("5a3d28", near((-0.68, 0.92, 0.02), 0.15, 0.24) * 0.6),
        ("dfcca6", near((-0.68, 0.94, 0.02), 0.13, 0.18)),
        ("9a6c42", near((-0.67, 1.04, 0), 0.03, 0.09)),
        ("382d26", near((1.02, 1.39, 0), 0.03, 0.11)),
        ("cfc3ad", ramp(0.8, 0.9, x) * ramp(-0.3, -0.8, up) * ramp(1.25, 1.3, y)),
        ("cdbb9c", near((0.865, 1.436, 0.062), 0.016, 0.04) * 0.5),
        ("1e1814", near((0.862, 1.437, 0.064), 0.012, 0.022)),
        ("2a211b", near((0.888, 1.422, 0.054), 0.004, 0.019)),
        ("161312", near((1.075, 1.36, 0.008), 0.018, 0.036)),
        ("221d1a", ramp(0.062, 0.046, y))])
    return np.asarray(colors * (1 + 0.3 * mottle[:, None]))


def body() -> Part:
    points, faces = surface_net(distance, np.array([-0.74, -0.0121, -0.2516]),
                                np.array([1.11, 1.56, 0.26]), 0.008)
    points = relax(distance, points, faces)
    gaps, thickness = np.array([measure(part, points) for part in FLESH]).transpose(1, 0, 2)
    sizes = (0.0075 + 0.16 * thickness[gaps.argmin(axis=0), np.arange(len(points))]).clip(0, 0.025)
    points, faces = coarsen(points, faces, np.where(points[:, 0] > 0.82, 0.008, sizes))
    points = relax(distance, points, faces)
    weights = np.zeros((len(points), len(NAMES)))
    for part in FLESH:
        gap, thick = measure(part, points)
        bone = NAMES.index(part.bone)
        weights[:, bone] = np.maximum(weights[:, bone], np.exp(-gap / (0.002 + 0.12 * thick)))
    weights /= weights.sum(axis=1, keepdims=True)
    for _ in range(10):
        weights = (weights + neighbors_mean(weights, faces)) / 2
    normals = unit(gradient(distance, points, 0.005))
    return Part(points, normals, faces, coat(points, normals), weights)


def rigid(rings: Floats, colors: Floats, bone: str) -> Part:
    points, normals, faces = sheet(rings)
    return Part(points, normals, faces, np.broadcast_to(colors, points.shape),
                np.tile(np.eye(len(NAMES))[NAMES.index(bone)], (len(points), 1)))


def rings(rows: int, columns: int) -> list[Floats]:
    """The share of the way along, and the angle round."""
    return [each[..., None] for each in np.meshgrid(
        np.linspace(0, 1, rows), np.arange(columns) * 2 * np.pi / columns, indexing="ij")]


def bezier(controls: Floats, share: Floats) -> Floats:
    points = list(controls)
    while len(points) > 1:
        points = [a + (b - a) * share for a, b in zip(points, points[1:])]
    return np.asarray(points[0])


def horn(controls: Floats, radius: float, rows: int) -> Part:
    share, angle = rings(rows, 7)
    middle = bezier(controls, share)
    along = unit(np.gradient(middle, axis=0))
    across = unit(np.cross(along, (0.3, -0.5, np.sign(controls[0, 2]))))
    girth = radius * (1 - 0.35 * share) * (1.001 - share**5) ** 0.7
    outward = across * np.cos(angle) + np.cross(along, across) * np.sin(angle)
    colors = painted("403021", [("6c5940", ramp(0.1, 0.7, share)),
                                ("e0d6be", ramp(0.65, 1, share))])
    return rigid(middle + girth * outward, colors, "head")


def antler(side: str) -> list[Part]:
    beam = np.array([mirrored(point, side) for point in BEAM])
    return [horn(beam, 0.022, 18)] + [
        horn(bezier(beam, np.array(at)) + [(0, 0, 0), mirrored(bend, side), mirrored(tip, side)],
             0.0135 - 0.003 * at, 8) for at, bend, tip in TINES]


def ear(side: str) -> Part:
    share, angle = rings(11, 14)
    along = unit(np.array(mirrored((-0.35, 0.55, 0.8), side)))
    across = unit(np.cross(mirrored((1, 0, 0.55), side), along))
    hollow = np.cross(along, across)
    width = 0.045 * np.sin(np.pi * (0.12 + 0.879 * share)) ** 0.75
    depth = 0.22 * np.sin(angle) + 0.65 * (np.cos(angle) ** 2 - 0.6)
    colors = painted("584433", [("b8a68a", ramp(0, 0.6, np.sin(angle)) * ramp(0, 0.25, share)),
                                ("6a5246", ramp(0.85, 1, np.sin(angle)) * ramp(0.85, 0.4, share)),
                                ("33271f", ramp(0.75, 1, share))])
    return rigid(BONES[sided("ear", side)].at + along * (0.21 * share - 0.015)
                 + width * (across * np.cos(angle) + hollow * depth), colors, sided("ear", side))


def eye(side: str) -> Part:
    share, angle = rings(7, 8)
    latitude = np.pi * (0.01 + 0.98 * share)
    ball = np.concatenate([-1.45 * np.cos(latitude), np.sin(latitude) * np.cos(angle),
                           np.sin(latitude) * np.sin(angle)], axis=-1)
    return rigid(0.0125 * ball + mirrored((0.865, 1.435, 0.0575), side), rgb("0c0806"), "head")


def fur() -> list[bytes]:
    """The shade and the normals of hairs that lie along u. Both tile."""
    u, v = np.meshgrid(*[np.fft.fftfreq(FUR_SIZE, 1.0)] * 2)
    noise = np.fft.fft2(np.random.default_rng(5).normal(size=u.shape))
    hairs = np.fft.ifft2(noise * sum(gain * np.exp(-(u / a) ** 2 - (v / b) ** 2) for gain, a, b in (
        (1, 0.045, 0.3), (2, 0.025, 0.07)))).real
    hairs /= hairs.std()
    down, right = ((np.roll(hairs, -1, axis) - np.roll(hairs, 1, axis)) * 0.13 for axis in (0, 1))
    files = []
    for picture in (0.84 + 0.07 * hairs, unit(np.stack([-right, down, 1 + 0 * u], -1)) / 2 + 0.5):
        file = io.BytesIO()
        Image.fromarray((255 * picture.clip(0, 1)).astype(np.uint8)).save(file, "JPEG", quality=70)
        files.append(file.getvalue())
    return files


def primitive(glb: Glb, parts: list[Part], material: int) -> dict[str, Any]:
    points, normals, _, colors, weights = (np.concatenate(each) for each in zip(*parts))
    starts = np.cumsum([0] + [len(part.points) for part in parts])
    faces = np.concatenate([part.faces + start for part, start in zip(parts, starts)])
    joints = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    shares = np.take_along_axis(weights, joints, axis=1)
    shares = np.floor(255 * shares / shares.sum(axis=1, keepdims=True))
    shares[:, 0] += 255 - shares.sum(axis=1)
    linear = np.column_stack([((colors + 0.055) / 1.055) ** 2.4, np.ones(len(colors))])
    # Each side is seen from a little above, and the hair slopes down toward the tail.
    x, y = points[:, 0], points[:, 1] - 0.5 * abs(points[:, 2])
    uv = np.column_stack([0.85 * x + 0.5 * y, 0.5 * x - 0.85 * y]) / FUR_TILE
    return {"material": material, "indices": glb.add(faces.ravel(), "uint16"), "attributes": {
        "POSITION": glb.add(points), "NORMAL": glb.add(normals), "TEXCOORD_0": glb.add(uv),
        "COLOR_0": glb.add(np.round(255 * linear), "uint8", normalized=True),
        "JOINTS_0": glb.add(np.where(shares > 0, joints, 0), "uint8"),
        "WEIGHTS_0": glb.add(shares, "uint8", normalized=True)}}


def quaternions(turns: Floats) -> Floats:
    """About x, then z, then y."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(np.radians(turns.T) / 2), np.sin(np.radians(turns.T) / 2)
    return np.column_stack([sx * cy * cz + cx * sy * sz, cx * sy * cz + sx * cy * sz,
                            cx * cy * sz - sx * sy * cz, cx * cy * cz - sx * sy * sz])


def animation(glb: Glb, name: str) -> dict[str, Any]:
    pose_at, seconds, keys = CLIPS[name]
    poses = [pose_at(key % keys / keys) for key in range(keys + 1)]
    times = glb.add(np.linspace(0, seconds, keys + 1))
    shifts = np.array([(pose.shift.real, pose.shift.imag, 0) for pose in poses])
    tracks = [(0, "translation", glb.add(shifts + BONES["hips"].at))]
    for node, bone in enumerate(NAMES):
        turns = np.array([pose.turns.get(bone, (0, 0, 0)) for pose in poses])
        if turns.any():
            tracks.append((node, "rotation", glb.add(np.round(32767 * quaternions(turns)), "int16",
                                                     normalized=True)))
    return {"name": name, "samplers": [{"input": times, "output": track[2]} for track in tracks],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                         for i, (node, path, _) in enumerate(tracks)]}


def node(name: str) -> dict[str, Any]:
    parent, at = BONES[name]
    children = [i for i, other in enumerate(NAMES) if BONES[other].parent == name]
    return {"name": name, **({"children": children} if children else {}),
            "translation": np.subtract(at, BONES[parent].at if parent else 0).round(6).tolist()}


def material(name: str, roughness: float, **maps: dict[str, int]) -> dict[str, Any]:
    return {"name": name,
            "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": roughness, **maps}}


def main() -> None:
    glb = Glb()
    groups = [[body(), *map(ear, SIDES)], [*antler("left"), *antler("right")], [*map(eye, SIDES)]]
    unbind = np.tile(np.eye(4), (len(NAMES), 1, 1))
    unbind[:, 3, :3] = [np.negative(bone.at) for bone in BONES.values()]
    glb.write(Path(__file__).with_name("deer.glb"), {
        "scene": 0, "scenes": [{"nodes": [0, len(NAMES)]}],
        "nodes": [*map(node, NAMES), {"name": "deer", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [primitive(glb, parts, i) for i, parts in enumerate(groups)]}],
        "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": glb.add(unbind)}],
        "materials": [{**material("coat", 0.9, baseColorTexture={"index": 0}),
                       "normalTexture": {"index": 1}},
                      material("horn", 0.65), material("eye", 0.15)],
        "images": [{"bufferView": glb.view(file), "mimeType": "image/jpeg"} for file in fur()],
        "textures": [{"source": 0}, {"source": 1}],
        "animations": [animation(glb, name) for name in CLIPS]})


if __name__ == "__main__":
    main()
