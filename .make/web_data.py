"""Lays the player's data out for a browser. Usage: web_data.py FONTS_FOLDER OUTPUT_FOLDER

The scenes, scripts and shaders go into shipped.json.gz, which every page fetches. Assets and fonts
are copied to data/ and listed in data.json, so that a page fetches only those that it needs.
"""

import gzip
import json
import sys
from pathlib import Path

# What made the assets, and what only an editor reads.
LEFT_OUT = (".py", ".pyc", ".schema.json", ".d.lua")
TEXTS = (".json", ".lua", ".glsl", ".vert", ".frag")


def files_under(folder: Path) -> dict[str, Path]:
    """By their paths from the folder above."""
    named = {path.relative_to(folder.parent).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {name: path for name, path in named.items()
            if path.is_file() and "/." not in name and not name.endswith(LEFT_OUT)}


def write_if_changed(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def main(fonts: Path, output: Path) -> None:
    texts = {name: path.read_bytes().decode() for folder in ("scenes", "scripts", "shaders")
             for name, path in files_under(Path(folder)).items() if name.endswith(TEXTS)}
    write_if_changed(output / "shipped.json.gz", gzip.compress(json.dumps(texts).encode(), mtime=0))
    data = files_under(Path("assets")) | files_under(fonts)
    for name, path in data.items():
        write_if_changed(output / "data" / name, path.read_bytes())
    for name, path in files_under(output / "data").items():
        if name.removeprefix("data/") not in data:
            path.unlink()
    sizes = {name: path.stat().st_size for name, path in data.items()}
    write_if_changed(output / "data.json", json.dumps(sizes).encode())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
