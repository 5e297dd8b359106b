"""Turns a diagram's shapes into the maps that the detector should draw."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from common.pgdp import Floats, Shape
from detector.vocabulary import FAMILIES, FINE_STRIDE, STRIDE, family_and_variant

POINT_SPREAD = 2.6
STROKE_SPREAD = 1.6
CENTRE_SPREAD = 3.4
EXTENT_UNIT = 8


@dataclass(frozen=True)
class Cell:
    """A cell near a symbol's centre, which must know the symbol's box and variant."""

    family: int
    row: int
    column: int
    variant: int
    weight: float
    extent: Floats


def cell_centres(darkness: Floats, stride: int) -> tuple[Floats, Floats]:
    height, width = darkness.shape[:2]
    xs, ys = (np.arange(stride / 2, side, stride, dtype=np.float32) for side in (width, height))
    return xs[None, :], ys[:, None]


def bell(squared_distance: Floats, spread: float) -> Floats:
    heat: Floats = np.exp(np.maximum(squared_distance * np.float32(-0.5 / spread**2), -30))
    return heat


def squared_distance_to_segment(xs: Floats, ys: Floats, start: Floats, end: Floats) -> Floats:
    dx, dy = end - start
    along = np.clip(((xs - start[0]) * dx + (ys - start[1]) * dy) / max(dx * dx + dy * dy, 1e-6), 0, 1)
    squared: Floats = (xs - start[0] - along * dx) ** 2 + (ys - start[1] - along * dy) ** 2
    return squared


def squared_distance_to_ellipse(xs: Floats, ys: Floats, outline: Floats) -> Floats:
    # The outline's last corner repeats its first; stretching has made the circle an ellipse.
    corners = np.array([corner for corner, _ in pairwise(outline)])
    centre, radii = corners.mean(axis=0), corners.std(axis=0) * np.float32(2**0.5) + np.float32(1e-3)
    ratio = np.hypot((xs - centre[0]) / radii[0], (ys - centre[1]) / radii[1])
    squared: Floats = ((ratio - 1) * radii.mean()) ** 2
    return squared


def near_an_edge(darkness: Floats) -> Floats:
    """An arc is labelled as its whole circle, so only the part with ink is a target."""
    contrast = cv2.morphologyEx(darkness, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8)).max(axis=2)
    near: Floats = (contrast[::FINE_STRIDE, ::FINE_STRIDE] > 0.12).astype(np.float32)
    return near


def fine_maps(darkness: Floats, shapes: list[Shape]) -> Floats:
    xs, ys = cell_centres(darkness, FINE_STRIDE)
    maps = np.zeros((3, ys.size, xs.size), np.float32)
    points, lines, circles = maps
    for shape in shapes:
        corners = shape.outline
        if shape.kind == "points":
            x, y = corners[:4].mean(axis=0)
            np.maximum(points, bell((xs - x) ** 2 + (ys - y) ** 2, POINT_SPREAD), out=points)
        elif shape.kind == "lines":
            squared = squared_distance_to_segment(xs, ys, corners[:2].mean(axis=0), corners[2:].mean(axis=0))
            np.maximum(lines, bell(squared, STROKE_SPREAD), out=lines)
        elif shape.kind == "circles":
            np.maximum(circles, bell(squared_distance_to_ellipse(xs, ys, corners), STROKE_SPREAD), out=circles)
    if circles.any():
        circles *= near_an_edge(darkness)
    return maps


def symbol_maps(darkness: Floats, shapes: list[Shape]) -> tuple[Floats, list[Cell]]:
    xs, ys = cell_centres(darkness, STRIDE)
    maps = np.zeros((len(FAMILIES), ys.size, xs.size), np.float32)
    cells = []
    for shape in shapes:
        if shape.kind in ("points", "lines", "circles"):
            continue
        name, variant = family_and_variant(shape.kind)
        family = FAMILIES.index(name)
        low, high = shape.outline.min(axis=0), shape.outline.max(axis=0)
        x, y = (low + high) / 2
        # The middle of a long text or arrow is less certain along its length.
        slack = np.maximum((high - low) / 32, 1)
        heat = bell(((xs - x) / slack[0]) ** 2 + ((ys - y) / slack[1]) ** 2, CENTRE_SPREAD)
        np.maximum(maps[family], heat, out=maps[family])
        near = np.argwhere(heat > 0.35)
        total = heat[heat > 0.35].sum()
        for row, column in near:
            at = np.array([xs[0, column], ys[row, 0]])
            extent = (np.concatenate([at - low, high - at]) / EXTENT_UNIT).astype(np.float32)
            cells.append(Cell(family, row, column, variant, heat[row, column] / total, extent))
    return maps, cells
