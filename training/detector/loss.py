"""How far the detector's maps are from the labels."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from common.layers import half_precision
from common.pgdp import Floats, Shape
from detector.network import Detector
from detector.targets import Cell, fine_maps, symbol_maps
from detector.vocabulary import FAMILIES, variants_of


def focal(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy weighted by the error, so that the empty paper does not drown the ink."""
    error = (logits.sigmoid() - target).abs()
    return (functional.binary_cross_entropy_with_logits(logits, target, reduction="none") * error).sum()


def symbol_losses(extents: Tensor, variants: Tensor, cells: list[tuple[int, Cell]]) -> dict[str, Tensor]:
    if not cells:
        return {"box": extents.sum() * 0, "variant": variants.sum() * 0}
    places = [(image, cell.family, cell.row, cell.column, cell.variant) for image, cell in cells]
    image, family, row, column, variant = torch.tensor(places).T
    weight = torch.tensor([cell.weight for _, cell in cells], dtype=torch.float32)
    wanted = torch.from_numpy(np.stack([cell.extent for _, cell in cells])).float()
    found = extents[image, :, row, column].view(-1, len(FAMILIES), 4)[torch.arange(len(cells)), family]
    box = (functional.smooth_l1_loss(found, wanted, reduction="none", beta=0.05).sum(dim=1) * weight).sum()
    logits = variants[image, :, row, column]
    confusion = logits.sum() * 0
    for index, name in enumerate(FAMILIES):
        if (channels := variants_of(name)) is not None:
            members = family == index
            each = functional.cross_entropy(logits[members][:, channels], variant[members], reduction="none")
            confusion = confusion + (each * weight[members]).sum() * (1 if name == "text" else 3)
    return {"box": box * 0.6, "variant": confusion * 0.8}


def losses(model: Detector, batch: list[tuple[Floats, list[Shape]]]) -> dict[str, Tensor]:
    images = torch.from_numpy(np.stack([darkness for darkness, _ in batch])).permute(0, 3, 1, 2)
    wanted_fine = torch.from_numpy(np.stack([fine_maps(*sample) for sample in batch]))
    symbols = [symbol_maps(*sample) for sample in batch]
    wanted_centres = torch.from_numpy(np.stack([maps for maps, _ in symbols]))
    with half_precision():
        outputs = model(images)
    fine, centres, extents, variants = (output.float() for output in outputs)
    cells = [(image, cell) for image, (_, own) in enumerate(symbols) for cell in own]
    sums = {
        "point": focal(fine[:, 0], wanted_fine[:, 0]) * 0.7,
        "line": focal(fine[:, 1], wanted_fine[:, 1]) * 0.06,
        "circle": focal(fine[:, 2], wanted_fine[:, 2]) * 0.08,
        "text": focal(centres[:, 0], wanted_centres[:, 0]) * 0.7,
        "mark": focal(centres[:, 1:], wanted_centres[:, 1:]) * 1.2,
        **symbol_losses(extents, variants, cells),
    }
    return {name: total / len(batch) for name, total in sums.items()}
