"""The pictures in tests/pictures. Usage: stored_pictures.py PLAYER [SCENE] renders them anew."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "tests/pictures"
QUALITIES = ("low", "high")
BLOCK = 6  # Pixels a side.
# Levels of 255, for the mean of any one block, and for the mean over all blocks.
WORST_BLOCK, MEAN_BLOCK = 18, 0.8
# A moment that shows what the scene is for, in seconds.
MOMENTS = {"underwater": 10, "grass-field": 8, "lake": 6, "shore": 8, "boids": 9, "feeding": 4,
           "writing": 9, "storm": 22, "film": 3.5, "lantern": 6, "forest-pond": 3,
           "ocean": 50, "beach": 8}


def shipped_scenes():
    """Each scene's file, by its name."""
    paths = [path for path in sorted((ROOT / "scenes").rglob("*.json"))
             if not path.name.endswith(".schema.json")
             and not any(part.startswith(".") for part in path.relative_to(ROOT).parts)]
    return {path.parent.name if path.stem == "scene" else path.stem: path for path in paths}


def lighter(name):
    return ("--set", "fish.count=2000") if name == "multitude" else ()


def arguments(name, quality):
    return (shipped_scenes()[name], "--start", str(MOMENTS.get(name, 1)), "--size", "192x108",
            "--quality", quality, *lighter(name))


def path_of(name, quality):
    return FOLDER / f"{name}-{quality}.png"


def departure(picture, stored):
    """How far apart two pictures are, as a share of the tolerance. Blocks are compared rather than
    pixels, because drivers differ at the edges of blades and in single sparks."""
    rows, columns = (side // BLOCK for side in picture.shape[:2])
    blocks = np.abs((picture - stored).reshape(rows, BLOCK, columns, BLOCK, 3).mean(axis=(1, 3)))
    return max(blocks.max() / WORST_BLOCK, blocks.mean() / MEAN_BLOCK)


def renew(player, only=None):
    for name in [only] if only else shipped_scenes():
        for quality in QUALITIES:
            path = path_of(name, quality)
            subprocess.run([player, *arguments(name, quality), "--output", path], check=True,
                           stdout=subprocess.DEVNULL)
            Image.open(path).convert("RGB").save(path, optimize=True)


if __name__ == "__main__":
    renew(*sys.argv[1:])
