"""The deer's clips. Each gives a pose for a share of its length.

The trunk and the legs move in the plane of x and y, where a point is a complex number. Every leg is
solved for where its toe must be, so a hoof on the ground does not slide.
"""
import cmath
from collections.abc import Callable
from dataclasses import dataclass, field
from math import cos, degrees, pi, radians, sin

from anatomy import BONES, SIDES, TOES, Point, sided

STRIDE, PERIOD = 1.0, 1.25  # m and s, which makes 0.8 m/s.
STANCE = 0.64  # The share of a stride that a hoof is down.
LEGS = {"fore": ("shoulder", "arm", "forearm", "fore_cannon", "fore_hoof"),
        "hind": ("thigh", "shank", "hind_cannon", "hind_hoof")}
# How each joint below the first shares in folding the leg.
FOLDS = {"fore": (-1.0, 1.0, 0.0), "hind": (-1.0, 1.1)}
# A deer walks in a lateral sequence: a hind hoof lands, and then the fore hoof on that side.
LANDINGS = {("hind", "left"): 0.0, ("fore", "left"): 0.23, ("hind", "right"): 0.5,
            ("fore", "right"): 0.73}


@dataclass
class Pose:
    shift: complex = 0j  # Of the hips.
    # Degrees about x, y and z, from each bone's parent.
    turns: dict[str, Point] = field(default_factory=dict)

    def pitch(self, **angles: float) -> None:
        self.turns |= {bone: (0, 0, angle) for bone, angle in angles.items()}


def rest(bone: str) -> complex:
    return complex(*BONES[bone].at[:2])


def spin(angle: float) -> complex:
    return cmath.rect(1, radians(angle))


def posed(pose: Pose, bone: str) -> tuple[complex, float]:
    """Where a bone is, and the angle of its parent."""
    parent = BONES[bone].parent
    if parent is None:
        return rest(bone) + pose.shift, 0
    at, angle = posed(pose, parent)
    angle += pose.turns.get(parent, (0, 0, 0))[2]
    return at + (rest(bone) - rest(parent)) * spin(angle), angle


def plant(pose: Pose, leg: str, side: str, step: complex, tilt: float = 0, knee: float = 0) -> None:
    """Puts a toe `step` from its place at rest, with the hoof at `tilt`."""
    bones = [sided(name, side) for name in LEGS[leg]]
    top, above = posed(pose, bones[0])
    toe = complex(*TOES[LEGS[leg][-1]])
    wanted = toe + step + (rest(bones[-1]) - toe) * spin(tilt) - top

    def bends(fold: float) -> list[float]:
        return [0, *(fold * share if share else -knee for share in FOLDS[leg])]

    def reach(fold: float) -> complex:
        return sum((rest(bones[i + 1]) - rest(bones[i])) * spin(sum(bends(fold)[:i + 1]))
                   for i in range(len(bones) - 1))

    low, high = max(map(float, range(-80, 0)), key=lambda fold: abs(reach(fold))), 70.0
    assert abs(reach(high)) < abs(wanted) < abs(reach(low)), f"the {leg} leg cannot reach {step}"
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if abs(reach(middle)) > abs(wanted) else (low, middle)
    swing = degrees(cmath.phase(wanted / reach(low)))
    angles = [swing - above, *bends(low)[1:], tilt - swing - sum(bends(low))]
    pose.pitch(**dict(zip(bones, angles)))


def wave(share: float, cycles: int, lag: float = 0) -> float:
    return sin(2 * pi * (cycles * share - lag))


def ease(start: float, end: float, x: float) -> float:
    t = min(max((x - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def pulse(start: float, end: float, x: float) -> float:
    return ease(start, (start + end) / 2, x) * ease(end, (start + end) / 2, x)


def stride(pose: Pose, leg: str, side: str, phase: float) -> None:
    """The hoof lands at phase 0. Against the ground it moves only while it is in the air."""
    air = max(phase - STANCE, 0) / (1 - STANCE)
    ahead = STRIDE * (STANCE / 2 - phase + (1 - cos(pi * air)) / 2) + (leg == "hind") * 0.03
    lift = sin(pi * air) ** 1.3 * (0.15 if leg == "fore" else 0.085)
    curl = 50 if leg == "fore" else 25
    tilt = (-32 * ease(0.42, STANCE + 0.04, phase) - curl * ease(0, 0.35, air)) * ease(1, 0.4, air)
    plant(pose, leg, side, complex(ahead, lift), tilt, 62 * pulse(0.6, 1, phase))


def flick(pose: Pose, share: float, starts: tuple[float, float, float]) -> None:
    """Twitches each ear and the tail once."""
    for side, sign, start in zip(SIDES, (1, -1), starts):
        pose.turns[sided("ear", side)] = (0, 40 * sign * pulse(start, start + 0.09, share), 0)
    wag = pulse(starts[2], starts[2] + 0.16, share)
    pose.turns["tail"] = (25 * wag * wave(share, 14), 0, -25 * wag)


def walk(share: float) -> Pose:
    pose = Pose(complex(0, -0.022 + 0.009 * wave(share, 2, 0.39)))
    nod = wave(share, 2, 0.85)
    pose.pitch(hips=-0.9 * wave(share, 2, 0.39), chest=-0.3 * wave(share, 2, 0.39),
               neck=-9 + 2.5 * nod, throat=-4 + nod, head=7 - 2.5 * wave(share, 2, 0.95))
    pose.turns["nape"] = (0, 2 * wave(share, 1, 0.2), 0)
    pose.turns["tail"] = (7 * wave(share, 1, 0.1), 0, -6)
    for (leg, side), landing in LANDINGS.items():
        stride(pose, leg, side, (share - landing) % 1)
    return pose


def stand_square(pose: Pose) -> Pose:
    """Each hoof is near its place half a stride into the walk, so that a fade moves it little."""
    for (leg, side), ahead in zip(LANDINGS, (-0.12, 0.05, 0.1, -0.1)):
        plant(pose, leg, side, complex(ahead, 0))
    return pose


def stand(share: float) -> Pose:
    pose = Pose(complex(0.004 * wave(share, 1), -0.006 + 0.002 * wave(share, 2)))
    look = (ease(0.05, 0.2, share) * ease(0.6, 0.45, share)
            - 0.6 * ease(0.55, 0.68, share) * ease(0.98, 0.85, share))
    pose.turns |= {"neck": (0, -6 * look, 3), "throat": (0, -12 * look, 2),
                   "nape": (0, -16 * look, 0), "head": (0, -20 * look, -2)}
    flick(pose, share, (0.3, 0.72, 0.42))
    return stand_square(pose)


def graze(share: float) -> Pose:
    pose = Pose(complex(0.015, -0.012))
    tug, sweep = wave(share, 5) * (0.6 + 0.4 * wave(share, 2)), wave(share, 1)
    pose.pitch(hips=-4, chest=-4, jaw=-2.5 - 2.5 * wave(share, 10))
    pose.turns |= {"neck": (0, 4 * sweep, -54), "throat": (0, 4 * sweep, -34 + tug),
                   "nape": (0, 0, -14 + tug), "head": (4 * sweep, 0, 62 + 4 * tug)}
    flick(pose, share, (0.2, 0.62, 0.75))
    return stand_square(pose)


# The poses, the seconds and the number of keys.
CLIPS: dict[str, tuple[Callable[[float], Pose], float, int]] = {
    "walk": (walk, PERIOD, 50), "stand": (stand, 6, 72), "graze": (graze, 6, 72)}
