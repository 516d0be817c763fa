"""Renders the pictures in docs/images. Usage: gallery.py PLAYER SCRATCH_FOLDER [NAME]"""

import subprocess
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
# Each scene's moment, in seconds.
SCENES = {"underwater": 10, "grass-field": 8, "lake": 6, "shore": 33, "forest-pond": 3,
          "ocean": 72, "beach": 12}
EXAMPLES = {"boids": 9, "pool": 0, "feeding": 4, "writing": 9, "storm": 22, "film": 3.5,
            "shader": 1, "lantern": 6, "multitude": 12, "deer": 6.5, "jellyfish": 2,
            "snowfall": 3}


def main(player, scratch, only=None):
    (ROOT / "docs/images").mkdir(exist_ok=True)
    for name, start in {**SCENES, **EXAMPLES}.items():
        if only in (None, name):
            picture = Path(scratch) / f"{name}.png"
            size = "1280x720" if name in SCENES else "480x270"
            subprocess.run([player, name, "--start", str(start), "--size", size,
                            "--output", picture], check=True)
            Image.open(picture).save(ROOT / f"docs/images/{name}.jpg", quality=88)


if __name__ == "__main__":
    main(*sys.argv[1:])
