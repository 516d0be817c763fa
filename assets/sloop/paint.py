"""The sloop's one color map, which is a band for each kind of surface."""
import io

import numpy as np
from PIL import Image

from lines import STRAKES, Floats, hull

WIDTH = 512
ROWS = {"hull": 160, "deck": 128, "sail": 192, "wood": 32}
HEIGHT = sum(ROWS.values())
MARGIN = 4  # Rows that keep one band out of the next one's mipmaps.
random = np.random.default_rng(8)


def rgb(code: str) -> Floats:
    return np.array(list(bytes.fromhex(code))) / 255


def place_in(band: str, uv: Floats) -> Floats:
    names = list(ROWS)
    top = sum(ROWS[name] for name in names[:names.index(band)]) + MARGIN
    return np.asarray(uv.clip(0, 1) * (0.99, (ROWS[band] - 2 * MARGIN) / HEIGHT)
                      + (0.005, top / HEIGHT))


def noise(like: Floats, rows: int, columns: int) -> Floats:
    small = Image.fromarray(random.normal(size=(rows, columns)).astype(np.float32))
    return np.array(small.resize((like.shape[1], like.shape[0]), Image.Resampling.BICUBIC), float)


def over(under: Floats, code: str, cover: Floats) -> Floats:
    return np.asarray(under + (rgb(code) - under) * cover.clip(0, 1)[..., None])


def line(x: Floats, width: float) -> Floats:
    """1 where x is whole."""
    return np.asarray(np.exp(-(((x + 0.5) % 1 - 0.5) / width) ** 2))


def planking(u: Floats, v: Floats, count: int, seam: float) -> Floats:
    """The shade of planks that lie along u, each with its own tone, and with staggered butts."""
    row = (v * count).astype(int).clip(0, count - 1)
    along = 3 * u + 0.38 * row
    tones = random.normal(size=(count, count + 4))[row, along.astype(int)]
    return np.asarray((1 + 0.07 * tones + 0.05 * noise(u, 90, 14) + 0.03 * noise(u, 8, 12))
                      * (1 - seam * line(v * count, 0.13)) * (1 - 0.45 * line(along, 0.007)))


def paint_hull(u: Floats, v: Floats) -> Floats:
    y, strake = hull(u, v)[..., 1], v * STRAKES
    worn = (noise(u, 50, 40) + 1.2 * noise(u, 7, 9) - 1.7).clip(0, 0.7)
    color = over(rgb("94602f") + 0 * u[..., None], "1d6a72", (strake > STRAKES - 2) - worn)
    color = over(color, "e2b045", (abs(strake - STRAKES + 0.5) < 0.13) - worn)
    color = over(color, "e6dcc0", (0.2 - y) * 60 - 60 * worn)
    color = over(color, "7c2a1c", (0.08 - y) * 60)
    color = over(color, "39402a", np.exp(-((y + 0.03) / 0.13) ** 2) * (0.4 + 0.2 * noise(u, 9, 60)))
    nails = line(u * 46, 0.1) * line(strake - 0.3, 0.08)
    under_lap = 1 - 0.4 * (strake % 1) ** 6
    stains = 1 + 0.035 * noise(u, 3, 110)
    return np.asarray(
        color * (planking(u, v, STRAKES, 0.1) * under_lap * stains * (1 - 0.4 * nails))[..., None])


def paint_deck(u: Floats, v: Floats) -> Floats:
    return np.asarray(rgb("c9a36e") * planking(u, v, 16, 0.55)[..., None])


def paint_sail(u: Floats, v: Floats) -> Floats:
    """u runs from the luff to the leech, and v from the foot to the head."""
    edge = np.minimum(np.minimum(u, 1 - u), np.minimum(v, 1 - v))
    cloth = (u * 9).astype(int)
    color = over(rgb("f6ecd2") + 0 * u[..., None], "b9382a", 1.0 * (abs(v - 0.56) < 0.065))
    color = over(color, "b9382a", 1.0 * (abs(abs(v - 0.56) - 0.1) < 0.012))
    color = over(color, "cfb98c", 0.8 * ((abs(u - 0.7) < 0.06) & (abs(v - 0.33) < 0.04)))
    color = over(color, "b09668", 0.45 * np.exp(-edge / 0.07) + 0.06 * noise(u, 9, 14))
    corners = np.hypot(np.minimum(u, 1 - u), 1.3 * np.minimum(v, 1 - v)) < 0.11
    reefs = sum(np.exp(-((v - at) / 0.005) ** 2) * 0.12
                + (abs(v - at + 0.018) < 0.018) * line(u * 9 + 0.5, 0.035) * 0.4
                for at in (0.13, 0.25))
    shade = (1 + 0.02 * random.normal(size=10)[cloth] - 0.17 * line(u * 9, 0.035) - reefs
             - 0.1 * corners - 0.25 * (edge < 0.008))
    return np.asarray(color * shade[..., None])


def paint_wood(u: Floats, _: Floats) -> Floats:
    """Nearly white, to take a vertex's color."""
    return np.asarray(np.ones(3) * (0.9 + 0.05 * noise(u, 20, 9))[..., None])


def color_map() -> bytes:
    bands = []
    for rows, paint in zip(ROWS.values(), (paint_hull, paint_deck, paint_sail, paint_wood)):
        u, v = np.meshgrid(np.linspace(0, 1, WIDTH), np.linspace(0, 1, rows - 2 * MARGIN))
        bands.append(np.pad(paint(u, v), ((MARGIN, MARGIN), (0, 0), (0, 0)), "edge"))
    file = io.BytesIO()
    Image.fromarray((255 * np.vstack(bands).clip(0, 1)).round().astype(np.uint8)).save(
        file, "JPEG", quality=74, optimize=True)
    return file.getvalue()
