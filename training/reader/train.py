"""Trains the reader on rendered text, then on that together with real crops."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from common.colour import recolour
from common.loop import Schedule, train
from common.muon import Optimizer
from common.pgdp import Diagram, Floats
from common.restore import restore
from common.sources import Sources
from common.weak_labels import read_weak_labels
from reader.crops import WIDEST, cut, rendered
from reader.labels import random_label
from reader.network import GAP, Reader, read, strip_of, surprise
from reader.weak_labels import RealText, box_of, transcribe
from rendering.diagram import render

STRIP = 2048
RENDERED_DIAGRAMS = 6000

Sampler = Callable[[Random], tuple[Floats, str]]


def typeset_text(random: Random) -> tuple[Floats, str]:
    label = random_label(random)
    return rendered(label, random), label


def sampler_of(texts: list[RealText]) -> Sampler:
    # "A" and "x" are thousands of times as common as a root.
    counts = Counter(text.label for text in texts)
    weights = list(accumulate(counts[text.label] ** -0.5 for text in texts))

    def sample(random: Random) -> tuple[Floats, str]:
        text = random.choices(texts, cum_weights=weights)[0]
        return cut(text.pixels, text.box, random), text.label

    return sample


def texts_in(diagrams: list[Diagram]) -> list[RealText]:
    return [
        RealText(each.pixels, box_of(shape), shape.label) for each in diagrams for shape in each.shapes if shape.label
    ]


def train_stage(model: Reader, samplers: list[Sampler], schedule: Schedule, checkpoint: Path) -> None:
    def losses_at(_step: int, generator: np.random.Generator) -> dict[str, Tensor]:
        random = Random(generator.random())
        crops: list[Floats] = []
        labels = []
        while sum(crop.shape[1] + GAP for crop in crops) < STRIP - WIDEST - GAP:
            crop, label = random.choice(samplers)(random)
            crops.append(recolour(crop, generator))
            labels.append(label)
        return {"text": surprise(read(model, crops, STRIP), labels).mean()}

    train(model, Optimizer(model, ("stem", "head")), schedule, checkpoint, losses_at)


def train_reader(sources: Sources, folder: Path, steps: int, seed: int) -> Reader:
    torch.manual_seed(seed)
    model, random = Reader(), Random(seed)
    samplers = [typeset_text, sampler_of(texts_in([render(random) for _ in range(RENDERED_DIAGRAMS)]))]
    first = 0 if sources.models else steps * 2 // 5
    if sources.models:
        usual, _ = strip_of([typeset_text(random)[0] for _ in range(200)])
        restore(model, sources.models / "reader.onnx", usual)
        # The running means must settle before the reader transcribes anything.
        with torch.no_grad():
            for _ in range(60):
                model(usual)
    train_stage(model, samplers, Schedule(first, seed, 0.02, 0.004, 0.02), folder / "reader-rendered.pt")
    real = [transcribe(model, sources.data), texts_in(read_weak_labels(sources.weak_labels, only_whole=False))]
    samplers += [sampler_of(texts) for texts in real if texts]
    train_stage(model, samplers, Schedule(steps - first, seed + 1, 0.01, 0.002, 0.02), folder / "reader.pt")
    return model
