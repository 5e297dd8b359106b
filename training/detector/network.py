"""A small U-Net. Nothing is convolved at the finest stride, where a CPU is slowest."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from common.layers import Residual, layer
from detector.vocabulary import FAMILIES, FINE_MAPS, FINE_STRIDE, STRIDE, VARIANTS

SUBPIXELS = STRIDE // FINE_STRIDE
SIZES = [len(FINE_MAPS) * SUBPIXELS**2, len(FAMILIES), len(FAMILIES) * 4, VARIANTS]
OUTPUTS = ("fine", "centres", "extents", "variants")


class Detector(nn.Module):
    """Takes darkness (0 is white) in RGB, with sides that are multiples of 16. Gives logits."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = layer(3, 16, size=4, stride=2)
        self.down4 = nn.Sequential(layer(16, 48, size=4, stride=2), Residual(48), Residual(48))
        self.down8 = nn.Sequential(layer(48, 80, stride=2), Residual(80), Residual(80))
        self.down16 = nn.Sequential(layer(80, 112, stride=2), *(Residual(112, gap) for gap in (1, 2, 3, 1)))
        self.lift8 = layer(112, 80, size=1)
        self.up8 = Residual(80)
        self.lift4 = layer(80, 48, size=1)
        self.up4 = nn.Sequential(Residual(48), layer(48, 64))
        self.head = nn.Conv2d(64, sum(SIZES), 1)
        assert self.head.bias is not None
        with torch.no_grad():
            self.head.weight.mul_(0.2)
            self.head.bias[: sum(SIZES[:2])] = -4

    def forward(self, darkness: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        at4 = self.down4(self.stem(darkness))
        at8 = self.down8(at4)
        at8 = self.up8(at8 + functional.interpolate(self.lift8(self.down16(at8)), scale_factor=2))
        at4 = self.up4(at4 + functional.interpolate(self.lift4(at8), scale_factor=2))
        fine, centres, extents, variants = self.head(at4).split(SIZES, dim=1)
        return functional.pixel_shuffle(fine, SUBPIXELS), centres, extents, variants
