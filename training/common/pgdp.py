"""Reads PGDP5K in its YOLO conversion."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Shape:
    kind: str
    """The class's name in `class_to_index.yaml`, without `-others`."""
    outline: Floats
    """Corners in pixels, one row each."""
    label: str = ""
    """What a text says, where that is known."""


@dataclass(frozen=True)
class Diagram:
    name: str
    pixels: Pixels
    shapes: list[Shape]


def read_pixels(path: Path) -> Pixels:
    """RGB, with anything transparent laid on white."""
    with Image.open(path) as image:
        paper = Image.new("RGBA", image.size, "white")
        return np.asarray(Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB"))


def read_split(root: Path, split: str) -> list[Diagram]:
    index = root / "class_to_index.yaml"
    if not index.is_file():
        raise SystemExit(f"{root} is not PGDP5K: it has no {index.name}.")
    pairs = (line.rsplit(":", 1) for line in index.read_text().splitlines() if line.strip())
    kinds = {int(number): name.removesuffix("-others") for name, number in pairs}
    diagrams = []
    for path in sorted((root / "images" / split).glob("*.png")):
        pixels = read_pixels(path)
        size = np.array(pixels.shape[1::-1], np.float32)
        rows = (root / "labels" / split / f"{path.stem}.txt").read_text().splitlines()
        shapes = [
            Shape(kinds[int(kind)], np.array(corners, np.float32).reshape(-1, 2) * size)
            for kind, *corners in (row.split() for row in rows if row.strip())
        ]
        diagrams.append(Diagram(path.stem, pixels, shapes))
    return diagrams
