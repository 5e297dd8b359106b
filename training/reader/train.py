"""Trains the reader on rendered text, then on that together with real crops."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from common.colour import recolour
from common.layers import DEVICE
from common.loop import Batches, Schedule, train
from common.muon import Optimizer
from common.pgdp import Diagram, Floats
from common.restore import restore
from common.sources import Effort, Sources
from common.weak_labels import read_weak_labels
from reader.crops import WIDEST, cut, rendered
from reader.labels import caption, length, random_label
from reader.network import GAP, Reader, frames_of, strip_of, surprise
from reader.typeset import read_as
from reader.weak_labels import RealText, box_of, transcribe
from rendering.diagram import Gallery

STRIP = 2048
TURNED_SHARE = 0.1
TILTED_SHARE = 0.12
TEXTS_PER_RENEWAL = 3

Sampler = Callable[[Random], tuple[Floats, str]]


def typeset_text(random: Random) -> tuple[Floats, str]:
    label, turn = random_label(random), random.uniform(-0.2, 0.2) if random.random() < TILTED_SHARE else 0
    if random.random() < TURNED_SHARE:
        label = random.choice([length(random)] * 4 + [f"{random.randrange(10, 180)}°", caption(random)])
        turn = random.choice([random.uniform(-1, 1) * math.pi, random.uniform(-1.6, 1.6), random.choice([-1.57, 1.57])])
    wanted = read_as(label, turn)
    return (rendered(label, turn, random), wanted) if wanted else typeset_text(random)


def sampler_of_diagrams() -> Sampler:
    gallery = Gallery()

    def sample(random: Random) -> tuple[Floats, str]:
        diagrams = gallery.diagrams
        if not diagrams or random.randrange(TEXTS_PER_RENEWAL) == 0:
            diagrams = gallery.renewed(random)
        texts = texts_in([random.choice(diagrams)])
        if not texts:
            return typeset_text(random)
        text = random.choice(texts)
        return cut(text.pixels, text.box, random), text.label

    return sample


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


def train_stage(model: Reader, samplers: list[Sampler], effort: Effort, rate: float, checkpoint: Path) -> None:
    width = STRIP * effort.batch_factor

    def batch_at(_step: int, generator: np.random.Generator) -> tuple[Tensor, list[int], list[str]]:
        random, filled = Random(generator.random()), 0
        crops: list[Floats] = []
        labels = []
        while filled < width - WIDEST - GAP:
            crop, label = random.choice(samplers)(random)
            crops.append(recolour(crop, generator))
            labels.append(label)
            filled += crop.shape[1] + GAP
        return *strip_of(crops, width), labels

    def losses_of(batch: tuple[Tensor, list[int], list[str]]) -> dict[str, Tensor]:
        strip, widths, labels = batch
        return {"text": surprise(frames_of(model, strip), widths, labels).mean()}

    schedule = Schedule(effort.steps, muon_rate=0.02 * rate, adam_rate=0.004 * rate, decay=0.02)
    batches = Batches(batch_at, effort.seed, effort.workers)
    train(model, Optimizer(model, ("stem", "head")), schedule, checkpoint, batches, losses_of)


def train_reader(sources: Sources, folder: Path, effort: Effort) -> Reader:
    torch.manual_seed(effort.seed)
    model, random = Reader(), Random(effort.seed)
    samplers = [typeset_text, typeset_text, sampler_of_diagrams()]
    first = 0 if sources.models else effort.steps * 2 // 5
    if sources.models:
        usual, _ = strip_of([typeset_text(random)[0] for _ in range(200)])
        restore(model, sources.models / "reader.onnx", usual)
    model.to(DEVICE)
    if sources.models:
        # The running means must settle before the reader transcribes anything.
        with torch.no_grad():
            for _ in range(60):
                frames_of(model, usual)
    train_stage(model, samplers, replace(effort, steps=first), 1, folder / "reader-rendered.pt")
    real = [transcribe(model, sources.data), texts_in(read_weak_labels(sources.weak_labels, only_whole=False))]
    samplers += [sampler_of(texts) for texts in real if texts]
    second = replace(effort, steps=effort.steps - first, seed=effort.seed + 1)
    train_stage(model, samplers, second, 0.5, folder / "reader.pt")
    return model
