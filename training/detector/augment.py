"""Varies a diagram's size, place and colours."""

import cv2
import numpy as np

from common.colour import darkness_of, recolour
from common.pgdp import Diagram, Floats, Shape

MIRRORED_SHARE = 0.3


def place(diagram: Diagram, width: int, height: int, random: np.random.Generator) -> tuple[Floats, list[Shape]]:
    """The diagram's darkness on a canvas of the given size, and its shapes moved with it."""
    pixels = diagram.pixels
    source, canvas = np.array(pixels.shape[1::-1]), np.array([width, height])
    scale = (canvas / source).min() * random.uniform(0.8, 1.12) * random.uniform(0.94, 1.06, 2)
    size = np.maximum((source * scale).round().astype(int), 8)
    if random.random() < 0.1:
        coarse = np.maximum(size * random.uniform(0.55, 0.9), 4).astype(int)
        pixels = cv2.resize(pixels, coarse.tolist(), interpolation=cv2.INTER_AREA).astype(np.uint8)
    shrinks = size[0] < pixels.shape[1]
    resized = cv2.resize(pixels, size.tolist(), interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)
    shift = ((canvas - size) * random.random(2)).round()
    matrix = np.array([[1, 0, shift[0]], [0, 1, shift[1]]])
    paper = np.median(resized[[0, -1]], axis=(0, 1)).tolist()
    placed = cv2.warpAffine(resized, matrix, (width, height), flags=cv2.INTER_NEAREST, borderValue=paper)
    outlines = [shape.outline * (size / source) + shift for shape in diagram.shapes]
    if random.random() < MIRRORED_SHARE:
        placed = placed[:, ::-1]
        outlines = [outline * [-1, 1] + [width, 0] for outline in outlines]
    shapes = [
        Shape(shape.kind, outline.astype(np.float32)) for shape, outline in zip(diagram.shapes, outlines, strict=True)
    ]
    return recolour(darkness_of(placed), random), shapes
