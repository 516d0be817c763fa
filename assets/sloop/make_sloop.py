#!/usr/bin/env python3
"""Writes sloop.glb beside this file: a clinker-built boat of 8 m, with a gaff rig that is set for
a wind from its left quarter. Needs NumPy and Pillow."""
import sys
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import numpy as np

from lines import BOW, STERN, STRAKES, Floats, deck, deck_edge, hull, point, station
from paint import color_map, place_in, rgb

sys.path.append(str(Path(__file__).resolve().parents[1]))
from glb import Glb  # noqa: E402

DARK, SPAR, ROPE, TAR, IRON, BRASS = "5a3820", "b9813f", "b49a68", "382c22", "2a2a2e", "e0a83c"
TEAL, CREAM, RED = "22757e", "f0e4c6", "c8382a"
WELL_AFT, WELL_FORE, CABIN_FORE, SOLE = -3.0, -0.85, 0.95, 0.12
MAST_X, MAST_TOP = 1.45, 9.3
SPRIT_END = point(5.9, 1.98, 0)
LANTERN = point(STERN - 0.38, 2.0, -0.62)
NODES = {"lantern": LANTERN, "masthead": point(MAST_X, MAST_TOP, 0), "stem": point(3.6, 0.1, 0),
         "helm": point(-2.5, 1.45, -0.45)}
MIRROR = np.array([1, 1, -1])
STEP = 1 / 2048  # Of the stored positions, in m.


class Sheet(NamedTuple):
    """Rows of points. Its map lies with u down the rows and v along them, unless `uv` is given."""
    points: Floats
    tint: str = "ffffff"
    band: str = "wood"
    material: str = "wood"
    uv: Floats | None = None


def grid(rows: int, columns: int) -> list[Floats]:
    return list(np.meshgrid(np.linspace(0, 1, rows), np.linspace(0, 1, columns), indexing="ij"))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12))


def mix(a: Any, b: Any, share: Any) -> Floats:
    return np.asarray(a + (b - a) * np.asarray(share)[..., None])


def both(*sheets: Sheet) -> Iterator[Sheet]:
    for sheet in sheets:
        yield from (sheet, sheet._replace(points=sheet.points * MIRROR))


def strip(*edges: Floats, **look: Any) -> Sheet:
    return Sheet(np.stack(edges, axis=1), **look)


def tube(path: Any, radii: Any, tint: str, sides: int = 6, material: str = "wood") -> Sheet:
    middles = np.array(path, float)
    along = unit(np.gradient(middles, axis=0))
    across = unit(np.cross(along, np.eye(3)[np.abs(along).max(axis=0).argmin()]))
    angle = (np.arange(sides + 1)[:, None] + 0.5) * 2 * np.pi / sides
    outward = across[:, None] * np.cos(angle) + np.cross(along, across)[:, None] * np.sin(angle)
    return Sheet(middles[:, None] + np.reshape(radii, (-1, 1, 1)) * outward, tint, "wood", material)


def spar(start: Floats, end: Floats, radius: float, tip: float, tint: str = SPAR) -> Sheet:
    return tube(mix(start, end, [0, 0.001, 0.999, 1]), [0, radius, tip, 0], tint, 7)


def rope(start: Floats, end: Floats, sag: float = 0, tint: str = ROPE,
         radius: float = 0.013) -> Sheet:
    share = np.linspace(0, 1, 5 if sag else 2)
    hang = point(0, 4 * sag * share * (1 - share), 0)
    return tube(mix(start, end, share) - hang, radius, tint, 3)


def turned(foot: Floats, profile: list[tuple[float, float]], tint: str, sides: int = 8,
           material: str = "wood") -> Sheet:
    """The profile is heights over the foot, each with its radius."""
    heights, radii = np.transpose(profile)
    return tube(foot + point(0, heights, 0), radii, tint, sides, material)


def board(outline: Any, half: float, tint: str) -> Iterator[Sheet]:
    """On the center line. The outline is pairs of opposite points, as x and y."""
    pairs = np.array(outline, float)
    face = point(pairs[..., 0], pairs[..., 1], half)
    yield from both(Sheet(face, tint))
    for edge in (face[:, 0], face[:, 1], face[0], face[-1]):
        yield strip(edge, edge * MIRROR, tint=tint)


def planks() -> Iterator[Sheet]:
    """Each strake laps over the one below."""
    s, across = grid(19, 2)
    s = 1 - (1 - s) ** 1.2
    for strake in range(STRAKES):
        t = (strake - 0.08 + 1.08 * across).clip(0) / STRAKES
        outward = unit(np.cross(hull(s + 1e-4, t) - hull(s, t), hull(s, t + 1e-4) - hull(s, t)))
        lap = 0.022 * (1 - across) * (s * (1 - s) * 20).clip(0, 1)
        yield from both(Sheet(hull(s, t) + outward * lap[..., None], band="hull",
                              uv=np.stack([s, (strake + across) / STRAKES], -1)))
    t = np.linspace(0, 1, STRAKES + 1)
    edge = hull(0 * t, t)
    yield strip(edge, edge * MIRROR, band="hull",
                uv=np.stack([np.stack([0 * t + u, t], -1) for u in (0, 0.12)], 1))


def backbone() -> Iterator[Sheet]:
    t, s = np.linspace(1, 0, 8), np.array([0.85, 0.6, 0.3, 0.06])
    stem, keel = hull(1 + 0 * t, t)[:, :2], hull(s, 0 * s)[:, :2]
    top = stem[0]
    yield from board([(top + (0.02, 0.34), top + (0.17, 0.3)),
                      *((at - (0.08, 0), at + (0.13, -0.1 * (1 - up))) for at, up in zip(stem, t))],
                     0.06, DARK)
    yield from board([(stem[-1], stem[-1] + (0.13, -0.1)),
                      *((at + (0, 0.05), (at[0], -0.95 + 0.4 * way)) for at, way in zip(keel, s))],
                     0.06, "6a2a1c")
    yield from board([((STERN - 0.06, 1.55), (STERN - 0.22, 1.55)), ((-3.5, 0.35), (-3.85, 0.3)),
                      ((-3.3, -0.2), (-4.0, -0.3)), ((-3.0, -0.92), (-3.7, -0.85))], 0.04, DARK)
    yield tube([(STERN - 0.2, 1.46, 0), (-3.2, 1.5, -0.06), (-2.7, 1.42, -0.13),
                (-2.25, 1.44, -0.2), (-2.24, 1.44, -0.2)], [0.05, 0.04, 0.03, 0.035, 0], SPAR, 5)


def rails() -> Iterator[Sheet]:
    s = 1 - np.linspace(1, 0, 17) ** 1.2
    rail, inside = hull(s, 1 + 0 * s), deck_edge(s)
    yield from both(tube(rail - point(0, 0, 0.02), 0.068, DARK, 4),
                    tube(hull(s, 0.8 + 0 * s), 0.048, DARK, 4),
                    strip(inside, rail - point(0, 0, 0.04), tint=CREAM))
    yield tube([rail[0], rail[0] * (1, 1.05, 0), rail[0] * MIRROR], 0.075, DARK, 4)


def well_side(x: Any) -> Floats:
    return deck(x, 0.62 * deck_edge(station(x))[..., 2])


def deck_of(points: Floats) -> Sheet:
    return Sheet(points, band="deck",
                 uv=np.stack([station(points[..., 0]), 0.5 + points[..., 2] / 3], -1))


def decks() -> Iterator[Sheet]:
    for first, last, rows in ((0, station(WELL_AFT), 3), (station(WELL_FORE), 1, 11)):
        s, across = grid(rows, 5)
        edge = deck_edge(first + (last - first) * (1 - (1 - s) ** 1.3))
        yield deck_of(deck(edge[..., 0], edge[..., 2] * (2 * across - 1)))
    outer = deck_edge(station(np.linspace(WELL_AFT, WELL_FORE, 5)))
    for side in (1, MIRROR):
        yield deck_of(np.stack([well_side(outer[:, 0]), outer], 1) * side)


def cockpit() -> Iterator[Sheet]:
    x = np.linspace(WELL_AFT, WELL_FORE, 4)
    side = well_side(x)
    top, sole = side + point(0, 0.13, 0), point(x, SOLE, 0.5 * side[:, 2])
    seat, back = point(x, 0.46, 0.5 * side[:, 2]), point(x, 0.46, side[:, 2])
    yield from both(strip(back, top, tint=CREAM), strip(sole, seat, tint=DARK),
                    deck_of(np.stack([seat, back], 1)), tube(top, 0.04, SPAR, 4))
    yield deck_of(np.stack([sole, sole * MIRROR], 1))._replace(tint="b0a090")
    for end in (0, -1):
        for edge in (np.array([sole[end], seat[end]]), np.array([back[end], top[end]])):
            yield strip(edge, edge * MIRROR, tint=CREAM)
    yield tube([top[0], top[0] * MIRROR], 0.04, SPAR, 4)


def cabin() -> Iterator[Sheet]:
    x = np.linspace(WELL_FORE, CABIN_FORE, 4)
    foot = well_side(x)
    eave = point(x - 0.06 * (x - WELL_FORE), 1.3, 0.92 * foot[:, 2])
    across = np.linspace(-1, 1, 7)
    roof = eave[:, None] * point(1, 1, across) + point(0, 0.15 * (1 - across**2), 0)
    yield from both(strip(foot, eave, tint=CREAM), tube(eave, 0.04, DARK, 4))
    yield Sheet(roof, TEAL)
    for end in (0, -1):
        yield strip(foot[end] * point(1, 1, across), roof[end], tint=CREAM)
        yield tube(roof[end, [0, 2, 4, 6]], 0.04, DARK, 4)
    yield from board([((WELL_FORE - 0.03, y), (WELL_FORE + 0.75, y)) for y in (0.3, 1.52)],
                     0.28, DARK)
    for along in (1, 2):
        at = mix(foot[along], eave[along], 0.62)
        yield from both(*(
            tube([at + point(0, 0, z) for z in depths], radii, tint, 8, material)
            for depths, radii, tint, material in (
                ((-0.02, 0.04, 0.041), (0.125, 0.115, 0.08), BRASS, "metal"),
                ((0.03, 0.035), (0.09, 0), DARK, "flame"))))


def cargo() -> Iterator[Sheet]:
    foot = deck(2.25, -0.42)
    yield turned(foot, [(0, 0.2), (0.2, 0.255), (0.42, 0.255), (0.62, 0.2), (0.621, 0)], "a06c38")
    for height in (0.11, 0.47):
        yield turned(foot, [(height, 0.25), (height + 0.05, 0.25)], IRON, material="metal")
    yield turned(deck(2.7, 0.3), [(0, 0.24), (0.08, 0.23), (0.1, 0.15), (0.02, 0.1)], ROPE)
    yield turned(deck(3.2, 0), [(0, 0.08), (0.55, 0.08), (0.6, 0)], DARK, 4)


def lantern() -> Iterator[Sheet]:
    post = hull(0, 1) * (1, 1, 0) + LANTERN * (0, 0, 1)
    yield tube([post, post + (0.04, 0.8, 0), post + (-0.04, 1.1, 0), post + (-0.22, 1.19, 0),
                LANTERN + (0, 0.42, 0), LANTERN + (0, 0.3, 0)], 0.02, IRON, 4, "metal")
    glass = turned(LANTERN, [(-0.16, 0.09), (0.15, 0.14)], DARK, 6, "flame")
    yield glass
    for low, high in zip(*glass.points[:, :6]):
        yield tube([low, high], 0.014, IRON, 3, "metal")
    yield turned(LANTERN, [(0.14, 0.18), (0.24, 0.06), (0.33, 0.02)], IRON, 6, "metal")
    yield turned(LANTERN, [(-0.26, 0), (-0.19, 0.1), (-0.15, 0.115)], IRON, 6, "metal")


def swung(foot: Floats, length: float, angle: float, rise: float) -> Floats:
    """The end of a spar that points aft, and is let out to the right."""
    return foot + point(-length * np.cos(np.radians(angle)), rise,
                        length * np.sin(np.radians(angle)))


def sail(tack: Floats, clew: Floats, throat: Floats, peak: Floats, belly: float, size: int,
         is_laced: bool) -> Sheet:
    """One that is not laced to spars has a hollow foot, and none of the cloth's stripes."""
    u, v = grid(size, size + 1)
    flat = mix(mix(tack, clew, u), mix(throat, peak, u), v)
    leeward = unit(np.cross(clew - tack, throat - tack))
    leeward *= np.sign(leeward[2])
    arch = np.sin(np.pi * v).clip(0)
    fullness = 0.25 * (1 - v) + arch ** 0.7 if is_laced else (1 - v) ** 0.7 * (0.7 + 1.2 * v)
    creases = 0.035 * np.sin(9 * np.arctan2(v, 1.05 - u)) * np.sin(np.pi * u) * (1 - v)
    out = belly * (np.sin(np.pi * u ** 0.8) * fullness + 0.4 * u * arch) + creases
    hollow = point(0.16 * u * arch, (not is_laced) * 0.2 * np.sin(np.pi * u) * (1 - v), 0)
    return Sheet(flat + leeward * out[..., None] + hollow, band="sail", material="cloth",
                 uv=np.stack([u, v] if is_laced else [0.555 * u, 1 - 0.31 * (1 - v)], -1))


def on_mast(y: float) -> Floats:
    return point(MAST_X - 0.025 * y, y, 0)


def rig() -> Iterator[Sheet]:
    tack, throat, hounds, top = on_mast(2.05), on_mast(6.3), on_mast(7.2), on_mast(MAST_TOP)
    clew, peak = swung(tack, 5.1, 27, 0.4), swung(throat, 2.9, 41, 2.3)
    stem, rail = hull(1, 1) + (0.05, 0.25, 0), hull(0.03, 1)
    yield spar(on_mast(0.7), top, 0.115, 0.05)
    yield spar(tack, mix(tack, clew, 1.05), 0.065, 0.055)
    yield spar(throat, mix(throat, peak, 1.06), 0.055, 0.04)
    yield spar(point(3.1, 1.38, 0), SPRIT_END, 0.085, 0.05)
    yield tube([hounds - (0, 0, 0.55), hounds + (0, 0, 0.55)], 0.04, DARK, 4)
    for y in (2.05, 3.1, 4.2, 5.3, 6.3, 7.15):
        yield turned(on_mast(y), [(-0.04, 0.135 - 0.007 * y), (0.04, 0.135 - 0.007 * y)], TAR, 6)
    yield sail(tack + (-0.1, 0.07, 0), clew + (0, 0.07, 0), throat - (0.1, 0.03, 0), peak, 0.62, 14,
               True)
    for foot, head, corner, lead in ((stem, hounds, point(1.75, 2.0, 1.05), hull(0.5, 1)),
                                     (SPRIT_END, on_mast(8.8), point(3.45, 2.75, 1.15),
                                      hull(0.62, 1))):
        high = mix(foot, head, 0.88)
        yield rope(foot, head, tint=TAR, radius=0.016)
        yield sail(mix(foot, head, 0.04), corner, high, high - (0.04, 0, 0), 0.42, 8, False)
        yield rope(corner, lead, 0.06)
    yield from shrouds(hounds)
    yield from both(rope(top - (0, 0.3, 0), hounds + (0, 0, 0.55), tint=TAR),
                    rope(hounds + (0, 0, 0.55), hull(0.69, 1), tint=TAR),
                    rope(SPRIT_END, hull(0.88, 0.82), tint=TAR))
    yield rope(SPRIT_END, point(BOW - 0.3, 0.2, 0), tint=TAR, radius=0.018)
    yield rope(hounds, rail * MIRROR, 0.12, TAR)
    yield rope(on_mast(7.6), clew, 0.25)
    for share, y in ((0.5, 8.0), (0.9, 8.6)):
        yield rope(on_mast(y), mix(throat, peak, share))
    for share in (0.86, 0.92, 0.98):
        yield rope(mix(tack, clew, share), rail)
    u, v = grid(10, 2)
    fly = mix(top, swung(top, 1.7, 75, -0.15), u)
    yield Sheet(fly + point(0.16 * u ** 0.5 * np.sin(10 * u), (0.5 - v) * 0.34 * (1.03 - u) - 0.18,
                            0), RED, material="cloth")


def shrouds(hounds: Floats) -> Iterator[Sheet]:
    feet = [hull(s, 1) + (0, 0, 0.05) for s in (0.55, 0.6, 0.65)]
    for foot in feet:
        yield from both(rope(foot, hounds, tint=TAR, radius=0.017),
                        tube(mix(foot, hounds, [0.035, 0.048, 0.061]), [0, 0.075, 0], DARK, 4))
    for share in np.arange(0.1, 0.8, 0.068):
        yield from both(rope(mix(feet[0], hounds, share), mix(feet[-1], hounds, share), tint=TAR,
                             radius=0.011))


def primitive(glb: Glb, sheets: list[Sheet], material: int) -> dict[str, Any]:
    columns: list[list[Any]] = []
    count = 0
    for sheet in sheets:
        points = sheet.points
        is_closed = np.allclose(points[:, 0], points[:, -1])
        wrapped = np.concatenate([points[:, -2:-1], points, points[:, 1:2]], axis=1)
        across = np.gradient(wrapped, axis=1)[:, 1:-1] if is_closed else np.gradient(points, axis=1)
        across += 1e-3 * across.mean(axis=0)  # Where a row shrinks to a point, it has no direction.
        normals = unit(np.cross(np.gradient(points, axis=0), across))
        uv = np.stack(grid(*points.shape[:2]), -1) if sheet.uv is None else sheet.uv
        at = count + np.arange(points[..., 0].size).reshape(points.shape[:2])
        faces = np.stack([at[:-1, :-1], at[1:, :-1], at[1:, 1:],
                          at[:-1, :-1], at[1:, 1:], at[:-1, 1:]], -1)
        tint = np.append(((rgb(sheet.tint) + 0.055) / 1.055) ** 2.4, 1)
        columns.append([points.reshape(-1, 3), normals.reshape(-1, 3),
                        place_in(sheet.band, uv).reshape(-1, 2), np.tile(tint, (at.size, 1)),
                        faces.ravel()])
        count += at.size
    points, normals, uv, tints, indices = (np.concatenate(each) for each in zip(*columns))
    return {"material": material, "indices": glb.add(indices, "uint16"), "attributes": {
        "POSITION": glb.add(np.round(points / STEP), "int16"),
        "NORMAL": glb.add(np.round(127 * normals), "int8", normalized=True),
        "TEXCOORD_0": glb.add(np.round(65535 * uv), "uint16", normalized=True),
        "COLOR_0": glb.add(np.round(255 * tints), "uint8", normalized=True)}}


def material(name: str, roughness: float, metal: float = 0, **more: Any) -> dict[str, Any]:
    return {"name": name, "doubleSided": True, **more, "pbrMetallicRoughness": {
        "baseColorTexture": {"index": 0}, "metallicFactor": metal, "roughnessFactor": roughness}}


def main() -> None:
    glb = Glb()
    parts = (planks, backbone, rails, decks, cockpit, cabin, cargo, lantern, rig)
    sheets = [sheet for part in parts for sheet in part()]
    materials = [material("wood", 0.6), material("cloth", 0.95), material("metal", 0.4, 0.8),
                 material("flame", 0.3, emissiveFactor=[1, 0.36, 0.05], extensions={
                     "KHR_materials_emissive_strength": {"emissiveStrength": 1.5}})]
    glb.write(Path(__file__).with_name("sloop.glb"), {
        "extensionsUsed": ["KHR_mesh_quantization", "KHR_materials_emissive_strength"],
        "extensionsRequired": ["KHR_mesh_quantization"],
        "scene": 0, "scenes": [{"nodes": list(range(1 + len(NODES)))}],
        "nodes": [{"name": "sloop", "mesh": 0, "scale": [STEP] * 3},
                  *({"name": name, "translation": at.tolist()} for name, at in NODES.items())],
        "meshes": [{"primitives": [
            primitive(glb, [sheet for sheet in sheets if sheet.material == each["name"]], i)
            for i, each in enumerate(materials)]}],
        "materials": materials, "textures": [{"source": 0}],
        "images": [{"bufferView": glb.view(color_map()), "mimeType": "image/jpeg"}]})


if __name__ == "__main__":
    main()
