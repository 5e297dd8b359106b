"""A convolutional reader trained with CTC. Many crops share one strip, so nothing is spent on padding."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from common.layers import DEVICE, Residual, half_precision, layer
from common.pgdp import Floats
from reader.alphabet import ALPHABET, encode
from reader.crops import HEIGHT

GAP = 16
PIXELS_PER_FRAME = 2
WIDTH = 144


class Reader(nn.Module):
    """Takes darkness in RGB, `HEIGHT` high. Gives each frame's log-probabilities over the alphabet."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = layer(3, 24, size=4, stride=2)
        self.shapes = nn.Sequential(layer(24, 48, stride=2), Residual(48), layer(48, 72, stride=(2, 1)), Residual(72))
        self.fold = layer(72 * HEIGHT // 8, WIDTH, size=1)
        self.context = nn.Sequential(*(Residual(WIDTH, size=(1, 3)) for _ in range(3)))
        # Two frames a column leave room for the five signs of a narrow fraction.
        self.head = nn.Conv2d(WIDTH, 2 * len(ALPHABET), 1)

    def forward(self, strip: Tensor) -> Tensor:
        columns = self.shapes(self.stem(strip)).flatten(1, 2).unsqueeze(2)
        logits: Tensor = self.head(self.context(self.fold(columns)))
        return logits[0, :, 0].float().T.reshape(-1, len(ALPHABET)).log_softmax(dim=1)


def strip_of(crops: list[Floats], least_width: int = 0) -> tuple[Tensor, list[int]]:
    """The crops side by side, and how many frames each has."""
    starts = np.cumsum([0] + [(crop.shape[1] + GAP) // 2 * 2 for crop in crops])
    strip = np.zeros((3, HEIGHT, max(least_width, -(-starts[-1] // 256) * 256)), np.float32)
    for start, crop in zip(starts + GAP // 2, crops, strict=False):
        strip[:, :, start : start + crop.shape[1]] = crop.transpose(2, 0, 1)
    return torch.from_numpy(strip)[None], (np.diff(starts) // PIXELS_PER_FRAME).tolist()


def frames_of(model: Reader, strip: Tensor) -> Tensor:
    with half_precision():
        frames: Tensor = model(strip.to(DEVICE).contiguous(memory_format=torch.channels_last))
    return frames


def read(model: Reader, crops: list[Floats]) -> list[Tensor]:
    """Each crop's frames."""
    strip, lengths = strip_of(crops)
    return list(frames_of(model, strip).cpu()[: sum(lengths)].split(lengths))


def surprise(frames: Tensor, widths: list[int], labels: list[str]) -> Tensor:
    """Each label's negative log-likelihood. The labels' frames follow one another, `widths` of them each."""
    signs = torch.tensor([sign for label in labels for sign in encode(label)], dtype=torch.long, device=frames.device)
    places = np.minimum(np.arange(max(widths))[:, None] + np.cumsum([0, *widths[:-1]]), len(frames) - 1)
    padded = frames[torch.from_numpy(places).to(frames.device)]
    lengths = [len(label) for label in labels]
    return functional.ctc_loss(
        padded, signs, torch.tensor(widths), torch.tensor(lengths), reduction="none", zero_infinity=True
    )


def surprise_at_each(frames: Tensor, labels: list[str]) -> Tensor:
    """The same for several readings of one crop."""
    return surprise(frames.repeat(len(labels), 1), [len(frames)] * len(labels), labels)


def best_label(frames: Tensor) -> str:
    return "".join(ALPHABET[sign] for sign in frames.argmax(dim=1).unique_consecutive().tolist() if sign)
