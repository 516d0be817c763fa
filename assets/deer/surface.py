"""Turns a distance field into a mesh whose triangles are as small as each place needs."""
import heapq
import itertools
from collections.abc import Callable

import numpy as np

from anatomy import Floats, Ints

Field = Callable[[Floats], Floats]


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12))


def gradient(field: Field, points: Floats, step: float) -> Floats:
    return np.stack([(field(points + way) - field(points - way)) / (2 * step)
                     for way in np.eye(3) * step], axis=1)


def surface_net(field: Field, low: Floats, high: Floats, cell: float) -> tuple[Floats, Ints]:
    """Gibson, "Constrained Elastic Surface Nets" (1998): a quad across each edge of a grid that
    leaves the body."""
    grid = np.stack(np.meshgrid(*(np.arange(a, b, cell) for a, b in zip(low, high)),
                                indexing="ij"), axis=-1)
    inside = np.array([field(slab.reshape(-1, 3)).reshape(slab.shape[:2]) < 0 for slab in grid])
    quads = []
    for axis in range(3):
        u, v = np.eye(3, dtype=int)[[(axis + 1) % 3, (axis + 2) % 3]]
        change = np.diff(inside.astype(int), axis=axis)
        for sign in (-1, 1):
            ring = np.array([-u - v, -v, 0 * u, -u])[::-sign]
            quads.append(np.argwhere(change == sign)[:, None] + ring)
    cells, corners = np.unique(np.concatenate(quads).reshape(-1, 3), axis=0, return_inverse=True)
    return low + (cells + 0.5) * cell, corners.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def neighbors_mean(values: Floats, faces: Ints) -> Floats:
    total = np.zeros_like(values)
    np.add.at(total, faces.ravel(), values[np.roll(faces, 1, axis=1).ravel()])
    return np.asarray(total / np.bincount(faces.ravel())[:, None])


def relax(field: Field, points: Floats, faces: Ints) -> Floats:
    """Evens the points out, and puts them on the surface."""
    for _ in range(4):
        points = (points + neighbors_mean(points, faces)) / 2
        for _ in range(2):
            slope = gradient(field, points, 0.001)
            points = points - slope * (field(points) / (slope**2).sum(1).clip(0.5))[:, None]
    return points


def coarsen(points: Floats, faces: Ints, sizes: Floats) -> tuple[Floats, Ints]:
    """Collapses the edges that are shorter than `sizes` asks, the shortest first."""
    points, owner = points.copy(), np.arange(len(points))
    around: list[set[int]] = [set() for _ in points]
    for face in faces.tolist():
        for a, b in itertools.permutations(face, 2):
            around[a].add(b)

    def length(a: int, b: int) -> float:
        gap = points[a] - points[b]
        return float((gap @ gap) ** 0.5 / min(sizes[a], sizes[b]))

    queue = [(length(a, b), a, b) for a, others in enumerate(around) for b in others if a < b]
    heapq.heapify(queue)
    while (edge := heapq.heappop(queue))[0] < 1:
        was, a, b = edge
        if b not in around[a] or len(around[a] & around[b]) != 2 or was != length(a, b):
            continue
        points[a], owner[b] = (points[a] + points[b]) / 2, a
        for other in around[b]:
            around[other] = around[other] - {b} | {a}
        around[a], around[b] = (around[a] | around[b]) - {a, b}, set()
        for other in sorted(around[a]):
            heapq.heappush(queue, (length(a, other), a, other))
    while (owner != owner[owner]).any():
        owner = owner[owner]
    faces = owner[faces]
    kept, corners = np.unique(faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)],
                              return_inverse=True)
    return points[kept], corners.reshape(-1, 3)


def sheet(points: Floats) -> tuple[Floats, Floats, Ints]:
    """Points, normals and faces from rings of points, each of which is closed."""
    index = np.arange(points[..., 0].size).reshape(points.shape[:2])
    beside = np.roll(index, -1, axis=1)
    faces = np.stack([index[:-1], beside[:-1], beside[1:], index[:-1], beside[1:], index[1:]], -1)
    normals = np.cross(np.roll(points, -1, axis=1) - np.roll(points, 1, axis=1),
                       np.gradient(points, axis=0))
    return points.reshape(-1, 3), unit(normals).reshape(-1, 3), faces.reshape(-1, 3)
