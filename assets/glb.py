"""Writes binary glTF, for the scripts that make the assets."""
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Glb:
    TYPES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}
    SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def view(self, data: bytes) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def add(self, values: NDArray[Any], kind: str = "float32", **keys: bool) -> int:
        rows = values.reshape(len(values), -1).astype(kind)
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        is_padded = rows.shape[1] == 3 and rows.itemsize < 4  # A vertex starts at a multiple of 4.
        view = self.view(np.pad(rows, ((0, 0), (0, int(is_padded)))).tobytes())
        if is_padded:
            self.views[view]["byteStride"] = 4 * rows.itemsize
        self.accessors.append({
            "bufferView": view, "componentType": self.TYPES[kind],
            "count": len(rows), "type": self.SHAPES[rows.shape[1]], **keys,
            **(bounds if rows.shape[1] in (1, 3) else {})})
        return len(self.accessors) - 1

    def write(self, path: Path, document: dict[str, Any]) -> None:
        text = json.dumps({"asset": {"version": "2.0"}, **document, "accessors": self.accessors,
                           "bufferViews": self.views, "buffers": [{"byteLength": len(self.data)}]},
                          separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        path.write_bytes(
            struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON")
            + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data)
