"""Trains the reader on rendered text, then on that together with real crops."""

from collections import Counter
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from common.colour import recolour
from common.loop import Schedule, train
from common.muon import Optimizer
from common.pgdp import Floats
from reader.crops import WIDEST, cut, rendered
from reader.labels import random_label
from reader.network import GAP, Reader, read, surprise
from reader.weak_labels import RealText, transcribe

STRIP = 2048
REAL_SHARE = 0.45


def train_stage(model: Reader, real: list[RealText], schedule: Schedule, checkpoint: Path) -> None:
    # "A" and "x" are thousands of times as common as a root.
    counts = Counter(text.label for text in real)
    weights = list(accumulate(counts[text.label] ** -0.5 for text in real))

    def sample(random: Random) -> tuple[Floats, str]:
        if real and random.random() < REAL_SHARE:
            text = random.choices(real, cum_weights=weights)[0]
            return cut(text.pixels, text.box, random), text.label
        label = random_label(random)
        return rendered(label, random), label

    def losses_at(_step: int, generator: np.random.Generator) -> dict[str, Tensor]:
        random = Random(generator.random())
        crops: list[Floats] = []
        labels = []
        while sum(crop.shape[1] + GAP for crop in crops) < STRIP - WIDEST - GAP:
            crop, label = sample(random)
            crops.append(recolour(crop, generator))
            labels.append(label)
        return {"text": surprise(read(model, crops, STRIP), labels).mean()}

    train(model, Optimizer(model, ("stem", "head")), schedule, checkpoint, losses_at)


def train_reader(data: Path, folder: Path, steps: int, seed: int) -> Reader:
    torch.manual_seed(seed)
    model = Reader()
    first = steps * 2 // 5
    train_stage(model, [], Schedule(first, seed, 0.02, 0.004, 0.02), folder / "reader-rendered.pt")
    second = Schedule(steps - first, seed + 1, 0.012, 0.002, 0.02)
    train_stage(model, transcribe(model, data), second, folder / "reader.pt")
    return model
