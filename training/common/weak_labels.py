"""Reads the labels that `npm run weak-labels` writes for FormalGeo7K's diagrams."""

import json
from pathlib import Path

import numpy as np

from common.pgdp import Diagram, Shape, read_pixels


def read_weak_labels(path: Path | None, only_whole: bool) -> list[Diagram]:
    """A diagram is whole if nothing in it should lack a label. The others still have texts to learn from."""
    rows = [json.loads(line) for line in path.read_text().splitlines()] if path else []
    return [
        Diagram(
            row["image"],
            read_pixels(Path(row["image"])),
            [Shape(each["kind"], np.array(each["outline"], np.float32), each["label"]) for each in row["shapes"]],
        )
        for row in rows
        if row["whole"] or not only_whole
    ]
