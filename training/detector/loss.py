"""How far the detector's maps are from the labels."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from common.layers import DEVICE, half_precision
from common.pgdp import Floats, Shape
from detector.network import Detector
from detector.targets import fine_maps, symbol_maps
from detector.vocabulary import FAMILIES, variants_of


def focal(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy weighted by the error, so that the empty paper does not drown the ink."""
    error = (logits.sigmoid() - target).abs()
    return (functional.binary_cross_entropy_with_logits(logits, target, reduction="none") * error).sum()


class Batch(NamedTuple):
    images: Tensor
    fine: Tensor
    centres: Tensor
    cells: Tensor
    """The image, family, row, column and variant of each cell near a symbol's centre."""
    weights: Tensor
    extents: Tensor


def batch_of(samples: list[tuple[Floats, list[Shape]]]) -> Batch:
    """The maps are in half precision, since they pass from one process to another."""
    symbols = [symbol_maps(*sample) for sample in samples]
    cells = [(image, cell) for image, (_, own) in enumerate(symbols) for cell in own]
    places = [(image, cell.family, cell.row, cell.column, cell.variant) for image, cell in cells]
    return Batch(
        torch.from_numpy(np.stack([darkness for darkness, _ in samples])).half(),
        torch.from_numpy(np.stack([fine_maps(*sample) for sample in samples])).half(),
        torch.from_numpy(np.stack([maps for maps, _ in symbols])).half(),
        torch.from_numpy(np.array(places, np.int64).reshape(-1, 5)),
        torch.from_numpy(np.array([cell.weight for _, cell in cells], np.float32)),
        torch.from_numpy(np.array([cell.extent for _, cell in cells], np.float32).reshape(-1, 4)),
    )


def symbol_losses(extents: Tensor, variants: Tensor, batch: Batch) -> dict[str, Tensor]:
    image, family, row, column, variant = batch.cells.T
    found = extents.unflatten(1, (len(FAMILIES), 4))[image, family, :, row, column]
    box = functional.smooth_l1_loss(found, batch.extents, reduction="none", beta=0.05).sum(dim=1)
    logits = variants[image, :, row, column]
    confusion = torch.zeros_like(box)
    for index, name in enumerate(FAMILIES):
        if (channels := variants_of(name)) is not None:
            members = family == index
            each = functional.cross_entropy(logits[:, channels], variant * members, reduction="none")
            confusion = confusion + each * members * (1 if name == "text" else 3)
    return {"box": (box * batch.weights).sum() * 0.6, "variant": (confusion * batch.weights).sum() * 0.8}


def losses(model: Detector, batch: Batch) -> dict[str, Tensor]:
    batch = Batch(*(each.to(DEVICE) for each in batch))
    wanted_fine, wanted_centres = batch.fine.float(), batch.centres.float()
    with half_precision():
        outputs = model(batch.images.float().permute(0, 3, 1, 2))
    fine, centres, extents, variants = (output.float() for output in outputs)
    sums = {
        "point": focal(fine[:, 0], wanted_fine[:, 0]) * 0.7,
        "line": focal(fine[:, 1], wanted_fine[:, 1]) * 0.06,
        "circle": focal(fine[:, 2], wanted_fine[:, 2]) * 0.08,
        "text": focal(centres[:, 0], wanted_centres[:, 0]) * 0.7,
        "mark": focal(centres[:, 1:], wanted_centres[:, 1:]) * 1.2,
        **symbol_losses(extents, variants, batch),
    }
    return {name: total / len(batch.images) for name, total in sums.items()}
