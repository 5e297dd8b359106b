"""PGDP5K's train split has text boxes but no transcriptions. A reader trained on rendered text supplies them."""

import csv
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from common.pgdp import Pixels, Shape, read_split
from reader.alphabet import FOREIGN, TURNED, UNIT, from_latex
from reader.crops import Box, cut
from reader.network import Reader, best_label, read, surprise_at_each

MOST_SURPRISE = 0.25
MOST_SURPRISE_WHEN_ANNOTATED = 7
ALIKE_IN_BOTH_CASES = "CKOPSUVWXYZ"
VALUE = re.compile(r"Equals\(\w+\(\w+\([^()]*\)\), (?:MeasureOf\(angle (\w+)\)|(.*))\)")


@dataclass(frozen=True)
class RealText:
    pixels: Pixels
    box: Box
    label: str


def box_of(shape: Shape) -> Box:
    (left, top), (right, bottom) = shape.outline.min(0).tolist(), shape.outline.max(0).tolist()
    return left, top, right, bottom


def annotated_texts(data: Path) -> dict[str, set[str]]:
    """For a diagram, the ways in which the names and values in IMP-Geometry3K might be printed."""
    annotations = json.loads((data / "imp-geometry3k" / "diagram_logic_forms.json").read_text())
    texts: dict[str, set[str]] = defaultdict(set)
    for row in csv.DictReader((data / "pgdp5k" / "geometry3k_ids.csv").read_text().splitlines()):
        if annotation := annotations.get(row["geometry3k"]):
            found = (VALUE.fullmatch(literal) for literal in annotation["diagram_logic_forms"])
            values = [from_latex(match[1] or match[2]) for match in found if match and "Of(" not in (match[2] or "")]
            forms = ("{}", "{}°", "({})°", "{}" + UNIT)
            texts[row["pgdp5k"]] |= {form.format(value) for value in values if value for form in forms}
            texts[row["pgdp5k"]] |= {name for name in annotation["point_instances"] if from_latex(name)}
    return texts


def suits(label: str, kind: str) -> bool:
    if kind == "text-point":
        return re.fullmatch(r"[A-Z]('|_\d)?", label) is not None
    return (
        label != ""
        and re.search(f"[A-Z{FOREIGN}{TURNED}]", label) is None
        and label.endswith("°") == (kind == "text-degree")
    )


def choose(frames: Tensor, kind: str, annotated: set[str]) -> str | None:
    own = best_label(frames)
    if len(own) == 1 and own.upper() in ALIKE_IN_BOTH_CASES:
        # The box's class tells what the shape cannot.
        sure = surprise_at_each(frames, [own.upper(), own.lower()]).neg().logsumexp(0).neg() < MOST_SURPRISE
        own = own.upper() if kind == "text-point" else own.lower()
    else:
        sure = surprise_at_each(frames, [own])[0] < MOST_SURPRISE
    if suits(own, kind) and (sure or own in annotated):
        return own
    candidates = sorted(label for label in annotated if suits(label, kind) and 2 * len(label) < len(frames))
    if not candidates or kind == "text-point":
        return None
    least, index = surprise_at_each(frames, candidates).min(dim=0)
    return candidates[int(index)] if least < MOST_SURPRISE_WHEN_ANNOTATED else None


@torch.no_grad()
def transcribe(model: Reader, data: Path) -> list[RealText]:
    annotated = annotated_texts(data)
    texts = []
    for diagram in read_split(data / "pgdp5k", "train"):
        shapes = [shape for shape in diagram.shapes if shape.kind.startswith("text-") and shape.kind != "text-area"]
        if not shapes:
            continue
        boxes = [box_of(shape) for shape in shapes]
        frames = read(model, [cut(diagram.pixels, box) for box in boxes])
        for shape, box, own in zip(shapes, boxes, frames, strict=True):
            if label := choose(own, shape.kind, annotated[diagram.name]):
                texts.append(RealText(diagram.pixels, box, label))
    print(f"{len(texts)} real texts transcribed", flush=True)
    return texts
