"""The building blocks of both networks."""

import torch
from torch import Tensor, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

Pair = int | tuple[int, int]


def layer(inputs: int, outputs: int, size: Pair = 3, stride: Pair = 1, dilation: int = 1) -> nn.Sequential:
    height, width = (size, size) if isinstance(size, int) else size
    padding = (dilation * (height - 1) // 2, dilation * (width - 1) // 2)
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1, size: Pair = 3) -> None:
        super().__init__()
        self.body = layer(width, width, size, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.body(features)
        return features + change


def half_precision() -> torch.autocast:
    """Three times as fast on a processor that has bfloat16 instructions, and far slower on any other."""
    return torch.autocast(DEVICE.type, torch.bfloat16, DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported())
