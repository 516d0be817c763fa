"""Has Blender import a glTF of a run and render it through its camera, and measures how well that
lines up with the player's EXR of the same frame.

Usage: check_blender.py PLAYER FOLDER        (with tests/player in PYTHONPATH)
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from exported import exr_objects, read_exr, stacked
from test_gltf_export import MOTION, PARADE

WIDTH, HEIGHT, FPS, FRAME = 480, 270, 24, 17


def main(player: Path, folder: Path) -> bool:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "motion.lua").write_text(MOTION)
    (folder / "scene.json").write_text(
        json.dumps({"version": 1, "objects": PARADE, "scripts": ["motion.lua"]}))
    for output in ("run.glb", "ours.exr"):
        subprocess.run([player, "scene.json", "--trust", "--size", f"{WIDTH}x{HEIGHT}", "--quality",
                        "medium", "--fps", str(FPS), "--frames", str(FRAME + 1), "--output",
                        output], cwd=folder, check=True)
    numbers = exr_objects(folder / "ours.exr")
    subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1",
                    "--python", Path(__file__).resolve().with_name("in_blender.py"), "--",
                    json.dumps([WIDTH, HEIGHT, FPS, FRAME, numbers])],
                   cwd=folder, check=True, stdout=subprocess.DEVNULL)
    ours, theirs, reread = (read_exr(folder / name)
                            for name in ("ours.exr", "theirs.exr", f"reread{FRAME:04}.exr"))
    holds = all(np.array_equal(ours[own], reread[other]) for own, other in (
        ("R", "Combined.R"), ("Z", "Depth.V"), ("Normal.Y", "Normal.G"),
        ("IndexOB.X", "IndexOB.V")))
    print(f"Blender's compositor finds our color, depth, normals and ids: {holds}")
    normals = stacked(theirs, "XZY", "ViewLayer.Normal.") * (1, 1, -1)
    turns = np.degrees(np.arccos((normals * stacked(ours, "XYZ", "Normal.")).sum(-1).clip(-1, 1)))
    print("object   pixels  overlap  median depth gap  median angle")
    for name in (name for name in PARADE if name not in ("camera", "lamp")):
        drawn, rendered = (layer == numbers[name]
                           for layer in (ours["IndexOB.X"], theirs["ViewLayer.IndexOB.X"]))
        overlap = (drawn & rendered).sum() / (drawn | rendered).sum()
        gap = np.median(np.abs(ours["Z"] - theirs["ViewLayer.Depth.Z"])[drawn])
        print(f"{name:8} {drawn.sum():6} {overlap:8.1%} {1000 * gap:14.1f} mm "
              f"{np.median(turns[drawn]):12.1f}°")
        holds &= overlap > (0.75 if PARADE[name]["type"] == "flock" else 0.97) and gap < 0.05
    return holds


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
