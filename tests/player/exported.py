"""Reads what the player exports, with other programs wherever there is decoding to do."""

import json
import re
import struct
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
VALIDATOR = Path(__file__).resolve().parents[2] / "build/gltf-validator/node_modules/gltf-validator"
VALIDATE = """require(process.argv[1]).validateBytes(require("fs").readFileSync(process.argv[2]))
    .then(report => console.log(JSON.stringify(report.issues.messages)))"""


def run(*arguments: object) -> bytes:
    return subprocess.run(list(map(str, arguments)), stdout=subprocess.PIPE, check=True).stdout


def exr_header(path: Path) -> str:
    return run("exrheader", path).decode()


def read_exr(path: Path) -> dict[str, Floats]:
    """Each channel as rows from the top. OpenEXR's tool unpacks it into one plain tile."""
    header = exr_header(path)
    right, bottom = re.findall(r"dataWindow.* - \((\d+) (\d+)\)", header)[0]
    width, height = int(right) + 1, int(bottom) + 1
    row = np.dtype([(name, f"<f{int(bits) // 8}", width) for name, bits in
                    re.findall(r"^ +(\S+), (\d+)-bit floating", header, re.M)])
    plain = path.with_suffix(".plain")
    run("exrmaketiled", "-z", "none", "-t", width, height, path, plain)
    rows = np.frombuffer(plain.read_bytes()[-row.itemsize * height:], row)
    plain.unlink()
    return {name: rows[name].astype(float) for name in row.names or ()}


def stacked(channels: dict[str, Floats], names: str, layer: str = "") -> Floats:
    return np.stack([channels[layer + name] for name in names], -1)


def exr_objects(path: Path) -> dict[str, int]:
    return dict(json.loads(re.findall(r'^objects .*?: "(.*)"$', exr_header(path), re.M)[0]))


def read_map(path: Path, notes: dict[str, Any]) -> Floats:
    """A baked map's values, by row, column and channel."""
    if path.suffix == ".exr":
        return stacked(read_exr(path), "Y" if notes["channels"] == 1 else "RGB")
    width, height, depth = struct.unpack_from(">IIB", path.read_bytes(), 16)
    assert depth == 16
    raw = run("ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt",
              "gray16be" if notes["channels"] == 1 else "rgb48be", "-")
    low, high = notes["range"]
    levels = np.frombuffer(raw, ">u2").reshape(height, width, -1)
    return np.array(low + (high - low) / 65535 * levels)


def gltf_errors(path: Path) -> list[str]:
    """What Khronos's validator finds wrong."""
    return [f"{found['code']} at {found.get('pointer')}: {found['message']}"
            for found in json.loads(run("node", "-e", VALIDATE, VALIDATOR, path))
            if found["severity"] == 0]


class Glb:
    """Plays a .glb by the rules of glTF, at the times of its keys."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        length, = struct.unpack_from("<I", data, 12)
        self.json, self.data = json.loads(data[20:20 + length]), data[28 + length:]
        self.nodes = self.json["nodes"]
        self.curves = {(channel["target"].get("node"), channel["target"]["path"]):
                       clip["samplers"][channel["sampler"]]
                       for clip in self.json.get("animations", []) for channel in clip["channels"]}
        self.parents = {child: index for index, node in enumerate(self.nodes)
                        for child in node.get("children", [])}

    def named(self, name: str) -> list[int]:
        return [index for index, node in enumerate(self.nodes) if node["name"] == name]

    def read(self, index: int) -> Floats:
        accessor = self.json["accessors"][index]
        shape = accessor["count"], {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[
            accessor["type"]]
        if "bufferView" not in accessor:
            return np.zeros(shape)
        start = self.json["bufferViews"][accessor["bufferView"]]["byteOffset"]
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(self.data, kind, shape[0] * shape[1],
                             start + accessor.get("byteOffset", 0)).reshape(shape).astype(float)

    def value(self, node: int | None, path: str, time: float, usual: object = ()) -> Floats:
        if (node, path) not in self.curves:
            return np.array(self.nodes[node].get(path, usual), float)
        curve = self.curves[node, path]
        times = self.read(curve["input"])[:, 0]
        return np.array(self.read(curve["output"]).reshape(len(times), -1)[
            np.abs(times - time).argmin()])

    def matrix(self, node: int, time: float) -> Floats:
        *axis, real = self.value(node, "rotation", time, (0, 0, 0, 1))
        cross = np.cross(np.eye(3), axis)
        local = np.eye(4)
        local[:3, :3] = (np.eye(3) + 2 * real * cross + 2 * cross @ cross) * self.value(
            node, "scale", time, (1, 1, 1))
        local[:3, 3] = self.value(node, "translation", time, (0, 0, 0))
        return self.matrix(self.parents[node], time) @ local if node in self.parents else local

    def triangles(self, node: int, time: float) -> Floats:
        """By triangle, corner and axis, in the world, with its morph targets and skin."""
        found = []
        for part in self.json["meshes"][self.nodes[node]["mesh"]]["primitives"]:
            streams = {name: self.read(index) for name, index in part["attributes"].items()}
            points = streams["POSITION"]
            for weight, target in zip(self.value(node, "weights", time), part.get("targets", [])):
                points = points + weight * self.read(target["POSITION"])
            matrices = self.matrix(node, time)[None]
            if "skin" in self.nodes[node]:
                skin = self.json["skins"][self.nodes[node]["skin"]]
                binds = self.read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
                joints = np.array([self.matrix(joint, time) for joint in skin["joints"]]) @ binds
                matrices = (joints[streams["JOINTS_0"].astype(int)]
                            * streams["WEIGHTS_0"][..., None, None]).sum(1)
            placed = (matrices[:, :3, :3] @ points[..., None])[..., 0] + matrices[:, :3, 3]
            if part["mode"] == 4:
                found.append(placed[self.read(part["indices"]).astype(int).reshape(-1, 3)])
        return np.concatenate(found)

    def depths(self, nodes: list[int], time: float, width: int, height: int) -> Floats:
        """How far ahead of the first camera these nodes are in each pixel, or infinity."""
        eye = next(index for index, node in enumerate(self.nodes) if node.get("camera") == 0)
        lens, view = self.json["cameras"][0]["perspective"], np.linalg.inv(self.matrix(eye, time))
        seen = np.concatenate([self.triangles(node, time) for node in nodes]) @ view[:3, :3].T
        seen += view[:3, 3]
        seen = seen[(seen[..., 2] < -lens["znear"]).all(1)]
        focal = height / 2 / np.tan(lens["yfov"] / 2)
        middle = (width - 1) / 2, (height - 1) / 2
        corners = seen[..., :2] / seen[..., 2:] * (-focal, focal) + middle
        lows = np.ceil(corners.min(1)).clip(0).astype(int)
        highs = np.minimum(np.floor(corners.max(1)), (width - 1, height - 1)).astype(int)
        nearness = np.zeros((height, width))
        sides = np.concatenate([corners, np.ones((len(corners), 3, 1))], -1)
        shown = (lows <= highs).all(1) & (np.abs(np.linalg.det(sides)) > 1e-9)
        spans = (highs - lows + 1)[shown]
        # Each pixel of each triangle's box, and the triangle that it belongs to.
        areas = spans.prod(1)
        owners = np.repeat(np.arange(len(spans)), areas)
        down, across = np.divmod(np.arange(areas.sum()) - (areas.cumsum() - areas)[owners],
                                 spans[owners, 0])
        pixels = np.stack([*(lows[shown][owners].T + (across, down)), np.ones_like(owners)], -1)
        shares = (pixels[:, None] @ np.linalg.inv(sides[shown])[owners])[:, 0]
        np.maximum.at(nearness, (pixels[:, 1], pixels[:, 0]),
                      (shares >= -1e-9).all(1) * (shares / -seen[shown][owners, :, 2]).sum(1))
        with np.errstate(divide="ignore"):
            return 1 / nearness
