"""Renders the pictures in docs/images. Usage: gallery.py PLAYER SCRATCH_FOLDER [NAME]"""

import subprocess
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
# Each scene's moment, in seconds.
SCENES = {"underwater": 23, "grass-field": 17, "lake": 6}


def main(player, scratch, only=None):
    (ROOT / "docs/images").mkdir(exist_ok=True)
    for name, start in SCENES.items():
        if only in (None, name):
            picture = Path(scratch) / f"{name}.png"
            subprocess.run([player, name, "--start", str(start), "--output", picture], check=True)
            Image.open(picture).save(ROOT / f"docs/images/{name}.jpg", quality=88)


if __name__ == "__main__":
    main(*sys.argv[1:])
