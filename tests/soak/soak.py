"""Plays each shipped scene for a long time, and checks that its state stays finite and its memory
flat. Usage, from the project's root: soak.py PLAYER MINUTES [SCENE]"""

import subprocess
import sys
from pathlib import Path

# From the first third's peak. A leak of 16 bytes a tick would pass this in the rest of an hour.
MOST_GROWTH = 2048  # KiB


def soak(player, scene, minutes):
    done = subprocess.run(
        [player, scene, "--no-render", "--start", str(60 * minutes), "--trust",
         "--script", "tests/soak/watch.lua"], stdout=subprocess.PIPE, text=True, check=False)
    rows = [line.split() for line in done.stdout.splitlines() if line.startswith("soak")]
    if done.returncode != 0 or len(rows) != minutes + 1:
        print(f"FAIL  {scene} stopped after {len(rows)} checks, with status {done.returncode}")
        return False
    sizes = [int(size) for _, _, size in rows]
    settled = max(sizes[:minutes // 3 + 1])
    flat = max(sizes) - settled <= MOST_GROWTH
    print(f"{'ok  ' if flat else 'FAIL'}  {scene}: {rows[-1][1]} numbers finite; {settled} KiB "
          f"by minute {minutes // 3}, and {max(sizes)} KiB by minute {minutes}", flush=True)
    return flat


def main(player, minutes, only=None):
    shipped = sorted(path.stem for path in Path("scenes").glob("*.json") if "." not in path.stem)
    return int(not all([soak(player, scene, int(minutes))
                        for scene in ([only] if only else shipped)]))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
