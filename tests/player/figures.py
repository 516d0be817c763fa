"""Small glTF files of flat squares, and a stage on which to measure their light."""

import base64
import io
import json

import numpy as np
from PIL import Image

from harness import TINY, PlayerTest, read_light

SQUARE = np.float32([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) / 2
UVS = np.float32([[0, 1], [1, 1], [1, 0], [0, 0]])
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}
# The camera faces -z and sees 2 m each way, at 24 pixels to the metre, with the sun behind it.
STAGE = {"camera": {"position": [0, 0, 8], "target": [0, 0, 0], "fov": 28.0725, "bloom": 0,
                    "vignette": 0},
         "sky": {"type": "sky", "sun_elevation": 30, "sun_azimuth": 90, "clouds": 0, "haze": 0}}


def paint(color=(1, 1, 1, 1), maps=None, **material):
    """A material that is not metal. `maps` go beside its base color."""
    return {"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0, **(maps or {})},
            **material}


class Figure:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.data = b""

    def add(self, kind, item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def accessor(self, rows, kind=np.float32):
        rows = np.array(rows, kind).reshape(len(rows), -1)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes}
        self.data += rows.tobytes() + bytes(-rows.nbytes % 4)
        return self.add("accessors", {
            "bufferView": self.add("bufferViews", view), "count": len(rows),
            "componentType": 5126 if kind == np.float32 else 5123,
            "type": {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}"),
            "min": rows.min(0).tolist(), "max": rows.max(0).tolist()})

    def texture(self, pixels, **sampler):
        file = io.BytesIO()
        Image.fromarray(np.uint8(pixels)).save(file, "PNG")
        uri = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
        return {"index": self.add("textures", {"source": self.add("images", {"uri": uri}),
                                               "sampler": self.add("samplers", sampler)})}

    def node(self, is_root=True, **node):
        index = self.add("nodes", node)
        if is_root:
            self.json["scenes"][0]["nodes"].append(index)
        return index

    def square(self, material, at=(0, 0, 0), points=SQUARE, indices=(0, 1, 2, 0, 2, 3),
               streams=None, primitive=None, **node):
        """A square metre, unless `points` say otherwise. Returns its node."""
        streams = {"POSITION": points, "TEXCOORD_0": np.resize(UVS, (len(points), 2)),
                   **(streams or {})}
        mesh = self.add("meshes", {"primitives": [{
            "attributes": {name: self.accessor(rows, np.uint16 if "JOINTS" in name else np.float32)
                           for name, rows in streams.items()},
            "indices": self.accessor(indices, np.uint16),
            "material": self.add("materials", material), **(primitive or {})}]})
        return self.node(mesh=mesh, translation=at, **node)

    def clip(self, name, *channels):
        """Each channel is a node, a path, times and values, and may end with an interpolation."""
        self.add("animations", {
            "name": name,
            "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                         for i, (node, path, *_) in enumerate(channels)],
            "samplers": [{"input": self.accessor(times), "output": self.accessor(values),
                          "interpolation": kind[0] if kind else "LINEAR"}
                         for _, _, times, values, *kind in channels]})

    def text(self):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = {"buffers": [{"byteLength": len(self.data), "uri": uri}]} if self.data else {}
        return json.dumps({**self.json, **buffers})


def seen(picture, x=0, y=0):
    """The light at a point of the plane z = 0."""
    return picture[int(48 - 24 * y), int(48 + 24 * x)]


class FigureTest(PlayerTest):
    def thing(self, figure, name="figure.gltf", **parameters):
        self.write(name, figure.text())
        return {"type": "model", "file": name, **parameters}

    def light(self, objects, *arguments):
        """Renders the stage, and returns its linear light."""
        self.play(self.scene({**STAGE, **objects}), *TINY, "--size", "96x96", "--output",
                  "light.hdr", *arguments)
        return read_light(self.folder / "light.hdr")

    def shoot(self, figure, *arguments, **parameters):
        return self.light({"thing": self.thing(figure, **parameters)}, *arguments)
